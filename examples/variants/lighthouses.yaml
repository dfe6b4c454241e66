name: lighthouses
about: Clues look along the diagonals, and the mines never cut the safe water in two.
clue:
  read: sight
  over: corners
  say: A clue counts the safe squares that it sees along the diagonals, itself included.
rules:
  - connect: {what: safe, by: sides}
    say: All the safe squares are joined by their sides.
examples:
  - about: A 2 in the corner sees one square, and then a mine.
    board: |
      2##
      ###
      ###
    safe: [B2]
    mines: [C3]
    undecided: [B1, A2]
    fires: [lighthouses]
