name: either-colour
code: 2X'
about: A clue counts either the mines at its sides or those at its corners.
# A 0 does not flood.
clue:
  value:
    - mines(sides)
    - mines(corners)
  say: A clue counts either the mines at its sides or those at its corners.
examples:
  - about: With one corner, a 2 counts the sides, and says nothing of the corner.
    board: |
      2#
      ##
    mines: [B1, A2]
    undecided: [B2]
    fires: [either-colour]
  - about: A 0 does not clear its neighbours.
    board: |
      0#
      ##
    undecided: [B1, A2, B2]
    never: [either-colour]
