name: check-wording
about: What `check` and `bot` say round the findings, whose own sentences are in rules/checks/.
wording:
  # Verdicts. Here and below, {line} is a line of a game's log.
  check.sound.position: This position is possible.
  check.sound.layout: This layout is in order.
  check.sound.game: An honest game could have reported all of this.
  check.sound.so_far: No fault was found, but not everything was checked.
  check.faulty.position: "This position is impossible: the game is at fault, unless the board was copied wrongly."
  check.faulty.with_flags: This position is impossible if every flag is a mine.
  check.faulty.layout: "This layout contradicts itself: whatever made it is at fault."
  check.faulty.game: "The game is at fault: it cannot be honest from line {line} on."
  check.fails_own_check: This position is possible, but it fails a check of yours.
  check.fails_own_check_so_far: This position fails a check of yours.
  check.player_at_fault.one: "The player is at fault, with {count} mistake."
  check.player_at_fault.several: "The player is at fault, with {count} mistakes."
  check.nothing_checked: Nothing was checked.
  check.tally.all: "Of {count} checked: {outcomes}."
  check.tally.at_fault: "{count} at fault"
  check.tally.in_order: "{count} in order"
  check.tally.incomplete: "{count} not wholly checked"
  check.tally.one_solution: "{count} with one solution"
  check.tally.several_solutions: "{count} with several solutions"
  check.tally.needs_guess: "{count} in need of a guess"

  # Notes. "shown" is a key of the log, and is not translated.
  check.note.no_total: There is no total of mines, so only the numbers were checked.
  check.note.unknowns_filled_in: "The layout does not give all its unknowns, so these were assumed: {options}."
  check.note.needs_mines.one: "Your check {checks} was not run, as it needs to know where the mines are."
  check.note.needs_mines.several: "Your checks {checks} were not run, as they need to know where the mines are."
  check.note.needs_a_log.one: "Your check {checks} was not run, as it needs the log of a game."
  check.note.needs_a_log.several: "Your checks {checks} were not run, as they need the log of a game."
  check.note.findings_cut: "Only the first {count} findings are listed."
  check.note.conflict_too_large: The conflict is too large to cut down, so it may hold clues that it does not need.
  check.note.position_undecided: "Whether a layout fits is undecided: the work ran out."
  check.note.line_undecided: "Whether a layout fits the reports up to line {line} is undecided."
  check.note.pieces_undecided: "Whether the mines split into the variant's pieces is undecided: the work ran out."
  check.note.move_unanswered: "The move on line {line} has no \"shown\", so it was not checked."
  check.note.line_unreadable: "Line {line} could not be read, so the rest of this game was not checked."

  # What fills the gaps in the sentences of checks.
  check.conflict_not_found: >-
    No layout fits these numbers. Finding the few that conflict would take more work than is allowed.
  check.after_earlier_steps.one: "After {count} earlier step: {proof}"
  check.after_earlier_steps.several: "After {count} earlier steps: {proof}"
  check.no_clue_of_this_kind: no clue of this kind
  check.in_lines: "in {lines}"
  check.in_whole_board: in the board
  check.at_squares: "at {squares}"
  check.term.probe: probe
  check.term.chord: chord
  check.term.flag: flag
  check.term.unflag: unflag
  check.term.won: won
  check.term.lost: lost
  check.term.unfinished: unfinished
  check.term.yes: "yes"
  check.term.no: "no"

  # Repairs. Each is one or more of the clauses below, and `or_if` stands between one repair and the next.
  repair.fits: "It fits if {repairs}."
  repair.fits_or_others: "It fits if {repairs}, or with one of {count} other changes."
  repair.or_if: ", or if "
  repair.shows: "{place} shows {values}"
  repair.total: "the total is {total}"
  repair.flag_off: "the flag at {square} is taken off"
  repair.not_a_mine: "{square} is not a mine"
  repair.no_clue_at: "the clue at {place} is left out"
  repair.no_clue_for: "the clue for {place} is left out"

  # The report in a terminal. {rest} is one of the two clauses that say where the rest can be seen.
  check.progress: Checking
  check.rest.with_option: "--all prints them."
  check.rest.in_python: the report's attributes hold them.
  check.more_reports: "Also see {titles}; {rest}"
  check.more_findings: '{count} more of the kind "{kind}"; {rest}'
  check.more_steps.one: "{count} other step not shown; {rest}"
  check.more_steps.several: "{count} other steps not shown; {rest}"
  check.more_single_clue_steps.one: "{count} single-clue step not shown; {rest}"
  check.more_single_clue_steps.several: "{count} single-clue steps not shown; {rest}"
  check.on_line: "Line {line}: {finding}"
  check.title_with_line: "{name} (from line {line})"
  check.untitled.position: A position
  check.untitled.layout: A layout
  check.untitled.game: A game
  check.suspects: "The likeliest to be wrong: {suspects}."
  check.suspects_if_total_is_right: "The likeliest to be wrong, if the total is right: {suspects}."
  check.suspect: "{square} ({chance})"
  check.kind_with_count: "{kind} ({count})"
  check.legend.in_conflict: "[ ] in conflict"
  check.legend.wrong: "( ) wrong"
  check.legend.mine: M mine
  check.legend.layouts_differ: "[ ] where two layouts differ"

  # The kinds of finding. English shows the names that JSON and the manual use.
  finding.kind.conflict: conflict
  finding.kind.wrong_flag: wrong flag
  finding.kind.wrong_total: wrong total
  finding.kind.wrong_layout: wrong layout
  finding.kind.first_probe: first probe
  finding.kind.wrong_number: wrong number
  finding.kind.broken_rule: broken rule
  finding.kind.changed_number: changed number
  finding.kind.covered_again: covered again
  finding.kind.safe_square_exploded: safe square exploded
  finding.kind.mine_did_not_explode: mine did not explode
  finding.kind.flood: flood
  finding.kind.result: result
  finding.kind.unfair: unfair

  # The built-in checks.
  finding.check.conflict: conflict
  finding.check.flag_on_safe_square: flag on safe square
  finding.check.flag_off_layout: flag off layout
  finding.check.flags_clash: flags clash
  finding.check.wrong_total: wrong total
  finding.check.mine_listed_twice: mine listed twice
  finding.check.mine_under_number: mine under number
  finding.check.shown_mine_missing: shown mine missing
  finding.check.mine_in_first_probe: mine in first probe
  finding.check.wrong_number: wrong number
  finding.check.wrong_variant_number: wrong variant number
  finding.check.broken_rule: broken rule
  finding.check.too_many_mines: too many mines
  finding.check.changed_number: changed number
  finding.check.covered_again: covered again
  finding.check.number_out_of_range: number out of range
  finding.check.fatal_first_probe: fatal first probe
  finding.check.first_probe_not_zero: first probe not zero
  finding.check.safe_square_exploded: safe square exploded
  finding.check.mine_did_not_explode: mine did not explode
  finding.check.probe_ignored: probe ignored
  finding.check.short_flood: short flood
  finding.check.overreaching_flood: overreaching flood
  finding.check.stray_explosion: stray explosion
  finding.check.play_after_loss: play after loss
  finding.check.passed_over: passed over
  finding.check.passed_over_to_the_end: passed over to the end
  finding.check.play_after_win: play after win
  finding.check.win_after_explosion: win after explosion
  finding.check.loss_without_explosion: loss without explosion
  finding.check.early_win: early win
  finding.check.missed_win: missed win
  finding.check.unfair: unfair

  # The bot, and `check_engine`. {games} is a count with its noun, such as "20 games".
  bot.progress: Playing
  bot.hunch: "The numbers cannot be trusted, so {square} is only a hunch."
  bot.other_start: "{square} is as good a start as any, and tries another part of the board."
  bot.last_flags: Every safe square is uncovered, so the rest are mines, and this game wants them flagged.
  bot.gives_up: The game leaves no move that is worth trying, so the bot gives it up.
  bot.exercise.chord: "All the mines round {square} are known, so a chord there opens the rest."
  bot.exercise.short_chord: "A test: with too few flags, a chord at {square} should open nothing."
  bot.exercise.spare_flag: "A test: with a flag too many, a chord at {square} must not open a flagged square."
  bot.exercise.wrong_chord: "A test: with one flag in the wrong place, a chord at {square} should lose the game."
  bot.exercise.flag_on_number: "A test: a flag on the uncovered {square} should not count for a chord beside it."
  bot.exercise.probe_on_flag: "A test: a probe should not open {square} while it is flagged."
  bot.exercise.flag_in_flood: "A test: the flag at {square} stands where a flood may come."
  bot.exercise.flag_off: "{square} is safe, so its flag comes off again."
  bot.exercise.probe_again: "A test: probing {square} again should change nothing."
  bot.exercise.too_many_flags: "A test: no number of flags should win the game while the one at {square} is wrong."
  bot.exercise.flags_first: "A test: every mine is flagged, {square} last, while safe squares are still covered."
  bot.exercise.probes_first: "A test: the mine at {square} has no flag while the last safe squares are probed."
  bot.exercise.before_chords: "No chord can open {square} yet, so it is probed, and the game is left for a chord to end."
  bot.exercise.mine_last: "A test: the mine at {square} should lose the game, though only one safe square is left."
  bot.result.won: The game is won.
  bot.result.lost: The game is lost.
  bot.result.unfinished: The game is unfinished.
  bot.no_fault: No fault found.
  bot.at_fault: It is at fault.
  bot.input_ended: The input ended in the middle of a game, which was checked up to there.
  bot.game_title: "Game {number}"
  bot.faulty_games: "The game is at fault: it broke its own rules in {count} of {games}."
  bot.no_fault_in_games: "No fault was found in {games}."
  bot.how_lines_count: "Lines count as in a log of each game: line 1 is its start, and line 2 its first probe."
