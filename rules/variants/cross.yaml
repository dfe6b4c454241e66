name: cross
code: 1X
about: A clue counts the squares 1 or 2 away along its row and column.
clue:
  over: [[-2, 0], [-1, 0], [1, 0], [2, 0], [0, -2], [0, -1], [0, 1], [0, 2]]
  say: A clue counts the squares 1 or 2 away along its row and column.
examples:
  - about: A clue sees two squares along, and not the corner.
    board: |
      2##
      _#_
    mines: [B1, C1]
    undecided: [B2]
    fires: [cross]
  - about: The classic 1-2-1 does not hold.
    board: |
      #####
      _121_
      #####
    undecided: [A1, B1]
    never: ["1-2-1"]
