name: sight-difference
code: 1E'
about: A clue gives the safe squares that it sees up and down, less those that it sees left and right.
# Write a minus sign where the game draws an arrow.
clue:
  value: sight(up, down) - sight(left, right)
  say: A clue gives the safe squares that it sees up and down, less those that it sees left and right.
examples:
  - board: |
      2 #
      # #
      # #
    mines: [B1]
    safe: [A2, A3]
    fires: [sight-difference]
  - about: It is negative where it sees further along its row.
    board: |
      -1 #
      # #
    mines: [A2]
    safe: [B1]
  - about: A 0 may see equally far both ways, or nothing at all.
    board: |
      0 #
      # #
    undecided: [B1, A2]
