name: fours
code: 2G
about: Each group of mines has exactly 4 squares.
# Groups are joined by sides, and may touch at corners.
rules:
  - groups: {size: 4, by: sides}
    say: Each group of mines, joined by sides, has exactly 4 squares.
examples:
  - about: A group grows to four, and stops there.
    board: |
      *####
    mines: [B1, C1, D1]
    safe: [E1]
    fires: [fours]
  - about: It may take any shape.
    board: |
      ***
      ###
    undecided: [A2, B2, C2]
    never: [fours]
