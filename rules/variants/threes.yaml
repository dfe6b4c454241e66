name: threes
code: 2G'
about: Each group of mines, joined by sides, has exactly 3 squares.
rules:
  - groups: {size: 3, by: sides}
    say: Each group of mines, joined by sides, has exactly 3 squares.
examples:
  - board: |
      *###
    mines: [B1, C1]
    safe: [D1]
    fires: [threes]
  - about: A group may be straight or bent.
    board: |
      **#
      ###
    undecided: [C1, A2, B2]
