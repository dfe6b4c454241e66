name: colours
code: 2X
about: A clue gives the mines at its sides and those at its corners, the smaller number first.
# Write a clue as in `1,2`. With no mine it is `0,0`.
clue:
  value: sorted([mines(sides), mines(corners)])
  say: A clue gives the mines at its sides and those at its corners, without saying which is which.
examples:
  - about: With one corner, the 2 must be the sides.
    board: |
      0,2 #
      # #
    mines: [B1, A2]
    safe: [B2]
    fires: [colours]
  - about: A single mine could be either.
    board: |
      0,1 #
      # #
    undecided: [B1, A2, B2]
    never: [colours]
