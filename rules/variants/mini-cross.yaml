name: mini-cross
code: 1X'
about: A clue counts the mines at its four sides.
clue:
  over: sides
  say: A clue counts the mines at its four sides.
examples:
  - board: |
      2#
      ##
    mines: [B1, A2]
    undecided: [B2]
    fires: [mini-cross]
