name: eyesight
code: 1E
about: A clue counts the safe squares that it sees in the four straight directions, itself included.
# Mines, holes and the edge stop the view.
clue:
  read: sight
  say: A clue counts the safe squares that it sees in the four straight directions, itself included.
examples:
  - about: A 2 sees one more square, and then a mine.
    board: |
      2###
    safe: [B1]
    mines: [C1]
    undecided: [D1]
    fires: [eyesight]
  - about: That square could be on either side.
    board: |
      #2#
    undecided: [A1, C1]
    never: [eyesight]
