name: no-three-alike
code: 2T
about: No three mines, and no three safe squares, are next to each other in a row or column.
# Diagonals are free.
rules:
  - count: {window: [[0, 0], [1, 0], [2, 0]], is: [1, 2]}
    say: No three mines, and no three safe squares, are next to each other in a row or column.
examples:
  - board: |
      **#_#
    safe: [C1]
    mines: [E1]
    fires: [no-three-alike]
  - about: Diagonals are free.
    board: |
      *##
      #*#
      ###
    undecided: [C3]
