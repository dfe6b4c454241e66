name: shifted-up
code: 2D
about: A clue counts the 3x3 block that is centred one square above it.
clue:
  over: [[-1, -2], [0, -2], [1, -2], [-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0]]
  say: A clue counts the 3x3 block that is centred one square above it.
examples:
  - about: It sees nothing below itself.
    board: |
      ##
      ##
      0#
      ##
    safe: [A1, B1, A2, B2, B3]
    undecided: [A4, B4]
    fires: [shifted-up]
