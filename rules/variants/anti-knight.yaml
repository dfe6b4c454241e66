name: anti-knight
code: 1A
about: No two mines are a knight's move apart.
rules:
  - count:
      around_mine: [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]]
      is: 0
    say: No two mines are a knight's move apart.
examples:
  - board: |
      *##
      ###
    safe: [C2]
    undecided: [B1, C1, A2, B2]
    fires: [anti-knight]
