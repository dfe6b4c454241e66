name: mosaic
about: A clue counts its own 3x3 block; its square is covered and may be a mine.
clue:
  over: block
  covered: true
  say: A clue counts the mines in its 3x3 block, its own square included.
examples:
  - about: A 4 in a corner fills its block, its own square too.
    board: |
      4##
      ###
    mines: [A1, B1, A2, B2]
    undecided: [C1, C2]
    fires: [mosaic]
  - about: The clue's own square is as open as the others.
    board: |
      1#
    undecided: [A1, B1]
    never: [mosaic]
