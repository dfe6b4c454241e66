name: blind-spot
code: 2I
about: All clues ignore one and the same of their eight directions, and which one is not told.
unknowns:
  ignored:
    values: directions
    say: Just one direction is ignored.
    words:
      is: the ignored direction is {value}
      is_not: the ignored direction is not {value}
clue:
  value: mines(around - ignored)
  say: All clues ignore one and the same of their eight directions, and which one is not told.
examples:
  - about: The 0 has a mine to its right, so that is what all clues ignore.
    board: |
      0*#1#
    mines: [C1]
    undecided: [E1]
    unknowns: [ignored=right]
    fires: [blind-spot]
