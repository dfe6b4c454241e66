name: knight
code: 1K
about: A clue counts the squares a knight's move away.
clue:
  over: [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]]
  say: A clue counts the squares a knight's move away.
examples:
  - about: A clue ignores the squares next to it.
    board: |
      0##
      ###
      ###
    safe: [C2, B3]
    undecided: [B1, B2]
    fires: [knight]
  - about: One mine in two knight's moves stays open.
    board: |
      1##
      ###
      ###
    undecided: [C2, B3]
    never: [knight]
