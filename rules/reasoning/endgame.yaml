name: endgame
about: The balance of mines against the total.
# SETS is several numbers taken together: their squares, with their needs added up.
deductions:
  - name: none-left
    pattern: Mine counting
    given: [TOTAL]
    when: need(TOTAL) == 0
    safe: TOTAL
    say: "Every mine is accounted for, so {are_safe(TOTAL)}."

  - name: all-mines
    pattern: Mine counting
    given: [TOTAL]
    when: need(TOTAL) == size(TOTAL)
    mines: TOTAL
    say: "{left(TOTAL)}, with only {squares(TOTAL)} still covered, so {are_mines(TOTAL)}."

  - name: used-up
    pattern: Mine counting
    given: [SETS, TOTAL]
    when: repeats(SETS) == 0 and need(SETS) == need(TOTAL)
    safe: TOTAL - SETS
    say: "{left(TOTAL)}. {holdings(SETS)}. That uses up the total, so {others(TOTAL - SETS)} must be safe."

  - name: shared-mines
    pattern: Combinations
    given: [SETS, TOTAL]
    when: repeats(SETS) > 0 and need(SETS) - repeats(SETS) == need(TOTAL)
    mines: shared(SETS)
    safe: TOTAL - SETS
    say: >-
      {left(TOTAL)}. {holdings(SETS)}. That adds up to {need(SETS)}, which comes down to {need(TOTAL)} only if
      every square that they share ({shared(SETS)}) is a mine and none lies outside them. So {conclusion}.

  - name: no-room
    pattern: Mine counting
    given: [SETS, TOTAL]
    when: repeats(SETS) == 0 and need(SETS) + size(TOTAL - SETS) == need(TOTAL)
    mines: TOTAL - SETS
    say: >-
      {left(TOTAL)}. {holdings(SETS)}. That leaves {mines(need(TOTAL) - need(SETS))} for
      the {squares(TOTAL - SETS)} outside, so {are_mines(TOTAL - SETS)}.

  - name: no-room-to-share
    pattern: Combinations
    given: [SETS, TOTAL]
    when: repeats(SETS) > 0 and need(SETS) + size(TOTAL - SETS) == need(TOTAL)
    mines: TOTAL - SETS
    safe: shared(SETS)
    say: >-
      {left(TOTAL)}. {holdings(SETS)}. With {squares(TOTAL - SETS)} outside them, that only just reaches the total,
      so no mine can serve two of them: {conclusion}.
examples:
  - about: Disjoint sets use up the total.
    board: |
      1##
      _##
    total: 1
    safe: [C1, C2]
    fires: [used-up]
  - about: With one more mine, the balance settles nothing.
    board: |
      1##
      _##
    total: 2
    undecided: [B1, B2, C1, C2]
    never: [used-up, no-room]
  - about: The squares that no clue touches must take what is left.
    board: |
      1##
      _##
    total: 3
    mines: [C1, C2]
    fires: [no-room]
  - about: Two mines for two 1s leave too little room if they share one.
    board: "#1#1#"
    total: 2
    safe: [C1]
    mines: [A1, E1]
  - board: "*1_##"
    total: 1
    safe: [D1, E1]
    fires: [none-left]
  - board: "*1_##"
    total: 3
    mines: [D1, E1]
    fires: [all-mines]
