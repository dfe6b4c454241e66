name: pages
about: The labels of pages, notebook views, pictures and puzzle sheets.
wording:
  page.kind.explanation: Explanation
  page.kind.check: Check
  page.kind.review: Game review
  page.kind.report: Report

  # What a note calls an option of the command line. {name} is one of the names that follow.
  page.named_setting: "the setting '{name}'"
  page.setting.crop: cropped
  page.setting.density: density
  page.setting.dialect: dialect
  page.setting.fairness: fairness
  page.setting.first: first probe
  page.setting.mines: mines in all
  page.setting.move: move
  page.setting.symbols: symbols

  # The line under a title. {width} and {height} are in squares.
  page.about.size: "{width}x{height}"
  page.about.nodes.one: "{count} node"
  page.about.nodes.several: "{count} nodes"
  page.about.no_total: no total of mines
  page.about.line: "line {line}"
  page.about.file_and_line: "{file}, line {line}"

  # Titles, which have no full stop. {squares} is a list of names, or a count with its noun.
  page.title.impossible: No layout fits this board
  page.title.impossible_as_read: No layout fits this board, as it was read
  page.title.unconfirmed: No square is certainly safe until the reading is confirmed
  page.title.piece_finished: No safe square is left in this piece
  page.title.solved: The board is solved
  page.title.none_safe: No square is proven safe
  page.title.safe.one: "{squares} is safe"
  page.title.safe.several: "{squares} are safe"
  page.title.mines.one: "{squares} is a mine"
  page.title.mines.several: "{squares} are mines"
  page.title.confirmed.one: "{squares} is settled, whatever it shows"
  page.title.confirmed.several: "{squares} are settled, whatever they show"
  page.title.if_read_rightly: "If the board was read rightly, {conclusion}"
  page.title.guess: "Best guess: {square}"
  page.title.guess_with_odds: "Best guess: {square}, {chance} safe"
  page.title.guess_if_read_rightly: "Best guess: {square}, {chance} safe, if the board was read rightly"
  page.title.blind_guess: "Blind guess: {square}"

  page.heading.why_safe: "Why {square} is safe"
  page.heading.reasons: Reasons
  page.heading.what_is_wrong: What is wrong
  page.heading.findings: Findings

  page.notice.wrong_flags: "Wrong flags, on safe squares: {flags}."
  page.notice.unproven_flags: "Flags that nothing proves: {flags}."
  page.notice.incomplete: The work ran out, so there may be certain squares that are not marked.
  page.notice.suspects: "The numbers most likely to be wrong: {suspects}."
  page.notice.boards_left_out: "Only the first {drawn} of {count} boards are drawn."
  # {test} says what a test of fairness counted.
  page.notice.too_few_games: "{test}: {observed} against {expected}, too few games to tell."
  page.notice.within_chance: "{test}: {observed} against {expected}, within chance."
  page.notice.part_drawn: "The board is too large for a page, so only {first} to {last} is drawn."
  page.notice.no_edges: "The graph is too large to lay out, so {count} nodes are listed without their edges."
  # {label} is a name or a place, and {text} is what is said of it.
  page.labelled: "{label}: {text}"
  page.comma: ", "

  page.fault.conflict: Conflict
  page.fault.wrong_flag: Wrong flag
  page.fault.wrong_total: Wrong total
  page.fault.wrong_layout: Wrong layout
  page.fault.first_probe: First probe
  page.fault.wrong_number: Wrong number
  page.fault.broken_rule: Broken rule
  page.fault.changed_number: Changed number
  page.fault.covered_again: Covered again
  page.fault.safe_square_exploded: Safe square exploded
  page.fault.mine_did_not_explode: Mine did not explode
  page.fault.flood: Flood
  page.fault.result: Result
  page.fault.unfair: Unfair
  page.layout.heading: A layout that fits
  page.layout.text: "This layout fits every number, and unlike the other it has {squares} mined."

  page.steps.all: All the certain moves, step by step
  page.steps.none: There is nothing to list.
  page.steps.folded: "Steps {first} to {last}: mines that one clue shows"
  page.steps.folded_unknowns: "Steps {first} to {last}: what one clue or rule rules out"
  page.steps.more.one: "{count} more step"
  page.steps.more.several: "{count} more steps"
  page.steps.in_json: The JSON output has them all.
  page.steps.hard: Hard step
  page.steps.show_hard: Show it

  page.reading.back: Previous sentence
  page.reading.on: Read on
  page.reading.on_in_full: Read on, one sentence
  page.reading.done: Done
  page.reading.done_in_full: Done reading
  page.reading.place: "{number} of {count}"
  page.odds_switch: Odds

  # What each key of the keyboard does.
  page.keys.read_on: read on
  page.keys.odds: odds
  page.keys.done: done
  page.keys.moves: moves
  page.keys.read: read
  page.keys.mistakes: mistakes

  page.board: Board
  page.key: Key
  page.key.played: this move
  page.key.safe: safe
  page.key.mine: mine
  page.key.safe-if: safe if read rightly
  page.key.mine-if: mine if read rightly
  page.key.doubted: may be misread
  page.key.doubted-side: the board may go on
  page.key.best: recommended
  page.key.odds: "% risk"
  page.key.flag: wrong flag
  page.key.wrong: in question
  page.key.clue: clue
  page.key.shaded: shaded square
  page.key.shared: shared
  page.key.named: named
  page.key.badge: value of an unknown
  page.key.note: your note

  # What is said of the square under the pointer. Several of these are joined by commas, after its name.
  page.square.covered: covered
  page.square.flagged: flagged
  page.square.question: question mark
  page.square.uncovered: uncovered
  page.square.exploded: a mine
  page.square.hole: no square
  page.square.shows: "shows {clue}"
  page.square.bears: "bears {clue}"
  page.square.safe: proven safe
  page.square.mine: a proven mine
  page.square.safe-if: safe if the board was read rightly
  page.square.mine-if: a mine if the board was read rightly
  page.square.laid: holds a mine
  page.square.wrong: in question
  page.square.wrong_flag: "wrongly: it is safe"
  page.square.noted: "your note: {note}"
  page.square.chance: "{chance} chance of a mine"
  page.square.estimate: "about {chance} chance of a mine (±{error})"

  # The review of one game.
  page.game.impossible: The game's own reports cannot all be true. The last frame says why.
  page.game.bug: "The game's own reports fit this bug: {cause}."
  page.game.result.won: won
  page.game.result.lost: lost
  page.game.result.unfinished: unfinished
  page.game.grade.inaccuracy: Inaccuracy
  page.game.grade.mistake: Mistake
  page.game.grade.blunder: Blunder
  page.game.mine_hit: mine hit
  page.game.move: Move
  page.game.move_title: "Move {move}: {text}"
  page.game.show_move: "Show move {move}"
  page.game.show: "Show {move}"
  page.game.previous_move: Previous move
  page.game.next_move: Next move
  page.game.next_mistake: Next mistake
  page.game.try_again: Try again from here
  page.game.saved: "The game up to here is saved. To play on: {command}"
  page.game.needs_script: Stepping through the moves needs JavaScript.
  page.game.end: "The end, after {moves}"
  page.game.agents_guess: "The agent's guess: {square}"
  page.game.bayes: Bayes' rule
  page.game.pause: "A pause of {time}"
  page.game.pause_before: "{time} before move {move}"
  page.game.longest_pauses: Longest pauses
  page.game.wasted.one: "{count} wasted click"
  page.game.wasted.several: "{count} wasted clicks"
  page.game.wasted_at: "{click} at {square}"
  page.game.wasted_off_board: "{click} at the edge"
  page.game.wasted_map: Where on the board clicks were wasted
  page.game.wasted_map_help: Where on the board clicks were wasted. Pick a dot to go to that moment.

  page.figure.result: Result
  page.figure.proven: Proven moves
  page.figure.mistakes: Mistakes
  page.figure.forced_guesses: Forced guesses
  page.figure.survival: Odds to survive the guesses
  page.figure.bbbv: 3BV
  page.figure.clicks: Clicks (wasted)
  page.figure.expected_wins: Wins with average luck
  page.figure.cost_in_games: Cost of mistakes, in games

  # The report on many games.
  page.games.move: "{game}, move {move}"
  page.games.after_pause: "{move}, after {time}"
  page.games.open_move: Open in its game
  page.games.open: Open
  page.games.more: "And {count} more."
  page.games.unreadable: "{games} could not be read"
  page.games.passed_over.one: "Passed over {count} file with no game"
  page.games.passed_over.several: "Passed over {count} files with no game"
  page.games.impossible: "In {game}, the game's own reports cannot all be true."
  page.games.about_causes: >-
    Cost is the winning chances given up, in games, and at most 1 in any game. A risk counts even if it came off. Open a
    line for the moves behind it.
  page.games.no_mistake: No mistake was found.
  page.games.about_patterns: >-
    The time is the usual pause before the move that found it. Open a line for what it is, its misses and its longest
    pauses.
  page.games.found: found
  page.games.missed: missed
  page.games.no_bar: Single clues are too common for the same scale, and have no bar.
  page.games.drill: Drill this
  page.games.drilled_by: "To drill it:"
  page.games.drawn_by: "To see it drawn:"
  page.games.missed_in: "Missed in {moves}: see “{cause}” above."
  page.games.heading: The games
  page.games.file: File
  page.plot.wins: Games won
  page.plot.won: won
  page.plot.expected: with average luck
  page.plot.costs: Cost of mistakes in a game
  page.plot.cost: cost
  page.plot.pace: Pace, in 3BV/s
  page.plot.point: "{period}: {series} {figure}"
  page.plot.described: "{title}, from the first games to the last"

  picture.other_steps: "Other steps settle {squares}, as the small marks show."
  picture.hard_step: "The hard step:"
  picture.too_long: The rest is too long for a picture.
  picture.not_proven: "{square} is not proven"
  picture.no_move: No move to show
  picture.chance: "Its chance of a mine is {chance}."
  picture.doubted_sides: The board may go on beyond a dashed edge.

  sheet.title.one: "{count} puzzle"
  sheet.title.several: "{count} puzzles"
  sheet.only_puzzle: Puzzle
  sheet.puzzle: "Puzzle {number}"
  sheet.solution: "{puzzle}: the solution"
  sheet.board: The puzzle
  sheet.solved_board: The solution
  sheet.seed: "seed {seed}"
  sheet.new_page: The solutions start on a new page in print.
  sheet.grade.easy: easy
  sheet.grade.medium: medium
  sheet.grade.hard: hard
  sheet.grade.expert: expert
  # {kind} is a size with the names of any rules, as in "8x8/20 quad".
  sheet.about.no_guess: "Seed {seed}: {kind}, {grade}, with no guess needed from {first}."
  sheet.about.paper.one: "Seed {seed}: {kind}, {grade}, with {count} clue and one solution."
  sheet.about.paper.several: "Seed {seed}: {kind}, {grade}, with {count} clues and one solution."
  sheet.about.played.one: "Seed {seed}: {kind}, {grade}, with {count} clue open at the start."
  sheet.about.played.several: "Seed {seed}: {kind}, {grade}, with {count} clues open at the start."
  sheet.task.find_all: Find the mines.
  sheet.task.find: "Find the {mines}."
  sheet.task.numbers: A number counts the mines in the squares that touch it.
  sheet.task.unmarked_numbers: A number with no mark counts the mines in the squares that touch it.
  sheet.task.true_numbers: A clue is about the mines in the squares that touch it.
  sheet.task.unmarked_true_numbers: A clue with no mark is about the mines in the squares that touch it.
  sheet.task.numbers_are_safe: A square with a clue is safe.
  sheet.task.crosses_are_safe: A square with a cross is safe.
  sheet.task.played: "This one is for playing: most squares show a number once they are proven safe."
  sheet.task.margin: A number for a row, a column or a region counts the mines in it.
  sheet.task.region_clue: "The clue for {place} ({squares}) is {clue}."
