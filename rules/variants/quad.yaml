name: quad
code: 1Q
about: Each 2x2 block holds a mine.
# Only blocks that lie wholly on the board count.
rules:
  - count: {window: [[0, 0], [1, 0], [0, 1], [1, 1]], is: [1, 2, 3, 4]}
    say: Each 2x2 block holds a mine.
examples:
  - about: The last covered square of a block is its mine.
    board: |
      __
      _#
    mines: [B2]
    fires: [quad]
  - about: A block with a hole in it is not on the board.
    board: |
      _~
      _#
    undecided: [B2]
    never: [quad]
