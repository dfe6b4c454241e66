name: ships
code: 1D'
about: The mines form straight ships of 1 to 4 squares, which do not touch, even at a corner.
rules:
  - groups: {shapes: [1, 2, 3, 4], by: king}
    say: The mines form straight ships of 1 to 4 squares, which do not touch, even at a corner.
examples:
  - about: A ship does not bend, and has at most four squares.
    board: |
      ****#
      #####
    safe: [E1, A2, B2, C2, D2, E2]
    fires: [ships]
  - about: It may grow along its line.
    board: |
      **#
    undecided: [C1]
