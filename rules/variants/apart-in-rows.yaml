name: apart-in-rows
code: 1H
about: No two mines are side by side in a row.
rules:
  - count: {around_mine: [[-1, 0], [1, 0]], is: 0}
    say: No two mines are side by side in a row.
examples:
  - about: One may still be above another.
    board: |
      *#
      ##
    safe: [B1]
    undecided: [A2, B2]
    fires: [apart-in-rows]
