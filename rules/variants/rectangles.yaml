name: rectangles
code: 2C
about: Each group of mines is a filled rectangle, and corners join all the groups into one.
rules:
  # A group is a rectangle just if it has no inside corner.
  - count: {window: [[0, 0], [1, 0], [0, 1], [1, 1]], is: [0, 1, 2, 4]}
    say: Each group of mines is a filled rectangle, so no 2x2 block holds just three mines.
  - connect: {what: mines, by: king}
    say: The mines form one group; corners join them.
examples:
  - board: |
      **_#
      *#__
    mines: [B2]
    safe: [D1]
    fires: [rectangles]
  - about: Two groups may touch at a corner.
    board: |
      *_
      _#
    undecided: [B2]
