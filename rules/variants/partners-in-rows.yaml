name: partners-in-rows
code: 2H
about: Each mine has a mine beside it in its row.
rules:
  - count: {around_mine: [[-1, 0], [1, 0]], is: [1, 2]}
    say: Each mine has a mine beside it in its row.
examples:
  - board: |
      *#_#
    mines: [B1]
    safe: [D1]
    fires: [partners-in-rows]
  - about: One partner is enough.
    board: |
      **#
    undecided: [C1]
