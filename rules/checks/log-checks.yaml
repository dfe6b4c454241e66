name: log-checks
about: What can be wrong with each line of a game log.
checks:
  - name: too_many_mines
    kind: wrong_total
    each: game
    when: total > mines_a_square * (size(board) - (0 if promise == 'any' else 1))
    say: "A board of {counted(size(board), 'square')} has no room for {counted(total, 'mine')}."
    say_instead:
      - when: total <= mines_a_square * size(board)
        say: >-
          A board of {counted(size(board), 'square')} has no room for {counted(total, 'mine')} and a safe first probe.

  - name: changed_number
    each: report
    when: was_open and shows != '#' and shows != showed
    squares: square
    say: "{square} showed {showed} on line {since}, and now shows {shows}."

  - name: covered_again
    each: report
    when: was_open and shows == '#'
    squares: square
    say: "{square} was uncovered on line {since}, and is now covered again."

  - name: number_out_of_range
    kind: conflict
    each: report
    when: is_number and not was_open and (number > most or number < least)
    squares: square
    say: "{square} shows {shows}, but whatever the layout it can show no less than {least}."
    say_instead:
      # Many engines store a mine as -1 or as 9.
      - when: number > most and number in [-1, 9]
        say: >-
          {square} shows {shows}, but whatever the layout it can show at most {most}.
          If that stands for a mine, report * in its place.
      - when: number > most
        say: "{square} shows {shows}, but whatever the layout it can show at most {most}."
      - when: number in [-1, 9]
        say: >-
          {square} shows {shows}, but whatever the layout it can show no less than {least}.
          If that stands for a mine, report * in its place.

  - name: fatal_first_probe
    kind: first_probe
    each: move
    when: first and size(exploded & square & promised) > 0
    squares: square
    say: "The first probe hit a mine at {square}, though the game promised that it would be safe."

  - name: first_probe_not_zero
    kind: first_probe
    each: move
    when: first and promise == 'zero' and size(opened & square) > 0 and not shows_clear and around(square) in promised
    squares: square
    say: "The first probe shows {shows} at {square}, though the game promised no mine round it."

  - name: safe_square_exploded
    each: move
    when: not fits and size(proven_safe(exploded)) > 0
    squares: proven_safe(exploded)
    say: >-
      {proven_safe(exploded)} exploded, though the game's own numbers prove it safe. {proof(proven_safe(exploded))}
    say_instead:
      - when: size(proven_safe(exploded)) > 1
        say: >-
          {proven_safe(exploded)} exploded, though the game's own numbers prove them safe.
          {proof(proven_safe(exploded))}

  - name: mine_did_not_explode
    each: move
    when: not fits and size(proven_mines(opened)) > 0
    squares: proven_mines(opened)
    say: >-
      {proven_mines(opened)} did not explode, though the game's own numbers prove it a mine.
      {proof(proven_mines(opened))}
    say_instead:
      - when: size(proven_mines(opened)) > 1
        say: >-
          {proven_mines(opened)} did not explode, though the game's own numbers prove them mines.
          {proof(proven_mines(opened))}

  - name: probe_ignored
    kind: flood
    each: move
    when: state == 'unfinished' and size(aimed - opened - shown_mines) > 0
    squares: aimed - opened - shown_mines
    say: >-
      The {in_words(type)} at {square} should have uncovered {aimed - opened - shown_mines}, but the game did not report
      it.

  - name: short_flood
    kind: flood
    each: move
    when: state != 'lost' and size(due - opened - shown_mines) > 0
    squares: due - opened - shown_mines
    say: >-
      The flood from {square} stopped short: {due - opened - shown_mines} is next to a 0 that it opened, yet still
      covered.
    say_instead:
      - when: not usual_floods
        say: "The flood from {square} stopped short: by the game's own rule it also opens {due - opened - shown_mines}."
      - when: size(due - opened - shown_mines) > 1
        say: >-
          The flood from {square} stopped short: {due - opened - shown_mines} are next to a 0 that it opened, yet still
          covered.

  # Whether a move had to open a square can depend on what lies under it, which only a later line tells.
  - name: passed_over
    kind: flood
    each: move
    when: size(passed_over) > 0
    squares: passed_over
    say: "As it turns out, an earlier flood or chord should have uncovered {passed_over}."

  - name: passed_over_to_the_end
    kind: flood
    each: end
    when: size(passed_over) > 0
    squares: passed_over
    say: "As it turns out, an earlier flood or chord should have uncovered {passed_over}."

  # A game that is lost may show whatever it likes.
  - name: overreaching_flood
    kind: flood
    each: move
    when: state != 'lost' and size(opened - allowed) > 0
    squares: opened - allowed
    say: "The {in_words(type)} at {square} also uncovered {opened - allowed}, which no flood from there can reach."
    say_instead:
      - when: type == 'probe' and on_flag and size(allowed) == 0
        say: "The probe at {square} uncovered it, though a flag stood there."
      - when: size(allowed) == 0
        say: "The {in_words(type)} at {square} uncovered {opened}, where it should have opened nothing."
      - when: not floods
        say: "The {in_words(type)} at {square} also uncovered {opened - allowed}, though this game does not flood."

  - name: stray_explosion
    kind: flood
    each: move
    when: state_before == 'unfinished' and state == 'lost' and size(exploded) == 0
    squares: shown_mines
    say: "The {in_words(type)} at {square} set off {shown_mines}, which it had no right to open."
    say_instead:
      - when: type == 'chord'
        say: >-
          The chord at {square} set off {shown_mines}, which it had no right to open: a chord opens only the unflagged
          neighbours of a number that has all its flags.

  - name: play_after_loss
    kind: result
    each: move
    when: state_before == 'lost' and size(opened) > 0
    squares: square
    say: "The game answered a {in_words(type)} at {square} after a mine had ended it."

  - name: play_after_win
    kind: result
    each: move
    # A game may well flag its mines once it is won, so a flag counts only where it must be a player's.
    when: >-
      state_before == 'won' and ((size(opened) > 0 and mines_a_square * (size(covered) + size(opened)) > total)
      or (type == 'flag' and takes_flags and won_by == 'rules'))
    squares: square
    say: "The game answered a {in_words(type)} at {square}, though by its own rule it was won already."

  - name: win_after_explosion
    kind: result
    each: end
    when: state == 'lost' and result != 'lost'
    squares: exploded
    say: "The game calls itself {in_words(result)}, but a mine exploded at {exploded}."

  - name: loss_without_explosion
    kind: result
    each: end
    when: result == 'lost' and state != 'lost'
    say: The game calls itself lost, but no mine exploded.
    say_instead:
      - when: size(exploded) > 0
        say: "The game calls itself lost, but by its own rule the mine at {exploded} does not end it."
      - when: state == 'won' and won_by == 'uncovering'
        say: The game calls itself lost, but every safe square was uncovered first.

  - name: early_win
    kind: result
    each: end
    when: result == 'won' and state == 'unfinished'
    say: >-
      The game calls itself won, but it has {counted(size(covered), 'covered square')} left
      and only {counted(total, 'mine')}.
    say_instead:
      - when: won_by != 'uncovering'
        say: >-
          The game calls itself won, but by its own rule it is not: it has {counted(total, 'mine')},
          {counted(size(covered), 'covered square')} and {counted(size(flags), 'flag')}.
      - when: mines_a_square > 1
        say: The game calls itself won, but not all of its covered squares hold mines.
      - when: size(flags) > 0
        say: >-
          The game calls itself won, but it has {counted(size(covered), 'covered square')} left and only
          {counted(total, 'mine')}. If flags can win it, say so with "won_by" in its first line.

  - name: missed_win
    kind: result
    each: end
    when: result == 'unfinished' and state == 'won'
    say: "The game calls itself unfinished, but with {counted(total, 'mine')} on the board no safe square is left."
    say_instead:
      - when: won_by != 'uncovering'
        say: >-
          The game calls itself unfinished, but by its own rule it is won: it has {counted(total, 'mine')},
          {counted(size(covered), 'covered square')} and {counted(size(flags), 'flag')}.
      - when: size(flags) < total
        say: >-
          The game calls itself unfinished, but with {counted(total, 'mine')} on the board no safe square is left.
          If a win needs flags, say so with "won_by" in its first line.

  - name: unfair
    each: test
    when: p <= level
    say: "{about}: {observed}, where a fair game gives about {expected}. The chance of that is {chance}."
    say_instead:
      - when: band != '' and observed == '0'
        say: "No mine ever lay in {band}, where a fair game gives about {expected}. The chance of that is {chance}."

check_examples:
  - about: An honest game.
    log: |
      {"type": "game", "width": 5, "height": 1, "mines": 1, "first_probe": "zero"}
      {"type": "probe", "square": "A1", "shown": {"A1": 0, "B1": 0, "C1": 1}}
      {"type": "probe", "square": "E1", "shown": {"E1": 1, "C1": 1, "D1": "#"}}
      {"type": "end", "result": "won", "mines": ["D1"]}
    never:
      [too_many_mines, changed_number, covered_again, number_out_of_range, fatal_first_probe, first_probe_not_zero,
       mine_did_not_explode, probe_ignored, short_flood, overreaching_flood, early_win, missed_win]
  - about: An honest loss, which shows the other mine too.
    log: |
      {"type": "game", "width": 5, "height": 1, "mines": 2}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "probe", "square": "A1", "shown": {"A1": "*", "E1": "*"}}
      {"type": "end", "result": "lost"}
    never: [safe_square_exploded, stray_explosion, play_after_loss, win_after_explosion, loss_without_explosion]
  - log: |
      {"type": "game", "width": 2, "height": 1, "mines": 2}
    fires: [too_many_mines]
  - log: |
      {"type": "game", "width": 7, "height": 1, "mines": 2, "first_probe": "zero"}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "probe", "square": "D1", "shown": {"D1": 1, "B1": 2}}
      {"type": "probe", "square": "G1", "shown": {"G1": 2, "D1": "#"}}
      {"type": "end", "result": "won"}
    fires: [first_probe_not_zero, changed_number, covered_again, number_out_of_range, early_win]
  - log: |
      {"type": "game", "width": 4, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": "*"}}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "end", "result": "won"}
    fires: [fatal_first_probe, play_after_loss, win_after_explosion]
  - log: |
      {"type": "game", "width": 4, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": 1}}
      {"type": "probe", "square": "D1", "shown": {"D1": "*"}}
    fires: [safe_square_exploded]
    never: [conflict]
  - log: |
      {"type": "game", "width": 4, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": 1}}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
    fires: [mine_did_not_explode]
  - log: |
      {"type": "game", "width": 7, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": 0, "B1": 0}}
      {"type": "probe", "square": "C1", "shown": {}}
      {"type": "probe", "square": "E1", "shown": {"E1": 1, "G1": 1}}
      {"type": "end", "result": "lost"}
    fires: [short_flood, probe_ignored, overreaching_flood, loss_without_explosion]
  - log: |
      {"type": "game", "width": 5, "height": 1, "mines": 2}
      {"type": "probe", "square": "B1", "shown": {"B1": 1, "E1": "*"}}
    fires: [stray_explosion]
  - about: A flood may stop at a flag.
    log: |
      {"type": "game", "width": 5, "height": 1, "mines": 1}
      {"type": "flag", "square": "C1"}
      {"type": "probe", "square": "A1", "shown": {"A1": 0, "B1": 0}}
    never: [short_flood]
  - log: |
      {"type": "game", "width": 2, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": 1}}
      {"type": "end", "result": "unfinished"}
    fires: [missed_win]
  - about: Flags win this game, so it is over before the probe.
    log: |
      {"type": "game", "width": 5, "height": 1, "mines": 1, "won_by": "flagging"}
      {"type": "probe", "square": "A1", "shown": {"A1": 1}}
      {"type": "flag", "square": "B1"}
      {"type": "probe", "square": "C1", "shown": {"C1": 1}}
    fires: [play_after_win]
  - about: Here the 1 at B1 is to open its safe neighbours, and C1 turns out to be one.
    engine: &floods_from_numbers {flood: {spreads: usually or depth == 0}}
    log: |
      {"type": "game", "width": 5, "height": 1, "mines": 2}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "probe", "square": "C1", "shown": {"C1": 1}}
    fires: [passed_over]
  - engine: *floods_from_numbers
    log: |
      {"type": "game", "width": 5, "height": 1, "mines": 2}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "end", "result": "unfinished", "mines": ["A1", "D1"]}
    fires: [passed_over_to_the_end]
  - engine: *floods_from_numbers
    log: |
      {"type": "game", "width": 5, "height": 1, "mines": 2}
      {"type": "probe", "square": "B1", "shown": {"B1": 1, "C1": 1}}
      {"type": "probe", "square": "E1", "shown": {"E1": 1}}
      {"type": "end", "result": "won", "mines": ["A1", "D1"]}
    never: [passed_over, passed_over_to_the_end, overreaching_flood, play_after_win]
  - about: The same deal again and again.
    log: &deal |
      {"type": "game", "width": 5, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": 1}}
      {"type": "end", "result": "unfinished", "mines": ["B1"]}
    copies: 40
    fires: [unfair]
  - log: *deal
    copies: 2
    never: [unfair]
