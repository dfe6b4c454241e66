name: review-terminal
about: The headings, labels and prompts of reviews in the terminal.
wording:
  review.heading.game_bug: Game bug
  review.heading.decider: Decider
  review.heading.luck: Luck
  review.heading.skill: Skill
  review.heading.lessons: Lessons
  review.heading.pace: Pace
  review.heading.clicks: Clicks
  review.heading.pauses: Pauses
  review.heading.note: Note
  review.heading.moves: Moves
  review.heading.notable_moves: Guesses and mistakes
  review.heading.wasted_clicks: Wasted clicks
  review.heading.causes: What loses games
  review.heading.patterns: Patterns
  review.heading.trend: Trend
  review.heading.impossible_games: Games whose own reports cannot all be true
  review.heading.notes: Notes
  review.heading.moves_behind: The moves behind them

  review.column.by_move: By move
  review.column.time: Time
  review.column.square: Square
  review.column.cost: Cost
  review.column.times: Times
  review.column.fatal: Fatal
  review.column.costliest: "Costliest (file #move)"
  review.column.met: Met
  review.column.missed: Missed
  review.column.usual_time: Usual time
  review.column.slowest: Slowest
  review.column.found_at: Found at
  review.column.won: Won
  review.column.expected: Expected
  review.column.cost_a_game: Cost a game
  review.column.pace: 3BV/s
  review.column.ioe: IOE
  review.column.course: Course
  review.column.pattern: Pattern
  review.column.solved: Solved
  review.column.due: Due

  review.action.probe: "probe {square}"
  review.action.chord: "chord {square}"
  review.action.flag: "flag {square}"
  review.action.unflag: "unflag {square}"

  review.verdict.first: first probe
  review.verdict.proven: proven
  review.verdict.forced_guess: forced guess
  review.verdict.poor_guess: poor guess
  review.verdict.needless_guess: needless guess
  review.verdict.proven_mine: provable mine
  review.verdict.unproven_flag: unproven flag
  review.verdict.wrong_flag: wrong flag
  review.verdict.unflag: flag removed
  review.verdict.undecided: undecided

  review.wasted_click.idle_probe: idle probe
  review.wasted_click.idle_flag: idle flag
  review.wasted_click.idle_chord: idle chord
  review.wasted_click.flag_removed: flag removed
  review.wasted_click.wrong_flag: wrong flag
  review.wasted_click.flag_put_back: flag put back
  review.wasted_click.mine_hit: mine hit

  # {action} is one of `review.action`, and {text} is one or more whole sentences.
  review.show.move: "Move {move} of {moves}: {action}"
  review.show.move.timed: "Move {move} of {moves} at {seconds} s: {action}"
  review.show.finding: "Move {move}: {text}"
  review.show.finding.with_line: "Move {move}, line {line}: {text}"
  review.show.more_findings: "And {count} more: `check` lists them."
  review.show.more_moves: "and {count} more; --all lists every move"
  review.show.pause: "{seconds} s before move {move}. {text}"
  review.show.paused_here: "The player paused for {seconds} s here. {text}"
  review.show.agent: "The agent: "
  review.show.game_bug: "Game bug: "
  review.show.off_the_board: off the board

  # What can be asked for next.
  review.next.page: "The page is in {file}."
  review.next.move: "--move N shows a move and its proof; with --again, you play on from there."
  review.next.all: "--all lists every move, and --html FILE writes a page."
  review.next.report_options: "--all lists each mistake; --html FILE writes a page."
  review.next.report_commands: "`replay FILE --move N` shows a move. `train` on these games drills the misses."

  # Stepping through the moves. The keys that are typed are the same in every language.
  review.step.keys: "Enter next, b back, m next mistake, d deciding move, a move's number,\nt try again from here, s summary, q quit: "
  review.step.no_later_mistake: "There is no later mistake or guess."
  review.step.no_deciding_move: "No one move decided this game."
  review.step.no_such_key: "{key} is not one of the keys."
  review.step.no_such_move: "The moves run from 1 to {moves}."
  review.step.again.same_mines: "Trying again from just before move {move}, with the same mines. Type help for commands."
  review.step.again.fitting_mines: >-
    Trying again from just before move {move}, with mines that fit all that the game showed. Type help for commands.
