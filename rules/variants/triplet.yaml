name: triplet
code: 1T
about: No three adjacent mines stand in a line, diagonals included.
rules:
  - count: {window: [[0, 0], [1, 0], [2, 0]], is: [0, 1, 2]}
    say: No three adjacent mines stand in a line.
  - count: {window: [[0, 0], [1, 1], [2, 2]], is: [0, 1, 2]}
    say: No three adjacent mines stand in a line.
examples:
  - about: Two in a line bar the third, on a diagonal too.
    board: |
      *__
      _*_
      __#
    safe: [C3]
    fires: [triplet]
  - about: A gap breaks the line.
    board: |
      **_#
    undecided: [D1]
    never: [triplet]
