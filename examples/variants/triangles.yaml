name: triangles
about: Triangles, on a board of any size. A1 points up, and a clue counts the 12 that share a corner with it.
board:
  repeat: [2, 3.464]
  squares:
    A1:
      touches: &up [[-1, -1], [0, -1], [1, -1], [1, 0], [2, 0], [2, 1], [1, 1], [0, 1], [-1, 1], [-2, 1], [-2, 0], [-1, 0]]
      outline: [[1, 0], [2, 1.732], [0, 1.732]]
    B1:
      touches: &down [[-2, -1], [-1, -1], [0, -1], [1, -1], [2, -1], [2, 0], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-2, 0]]
      outline: [[1, 0], [3, 0], [2, 1.732]]
    A2: {touches: *down, outline: [[0, 1.732], [2, 1.732], [1, 3.464]]}
    B2: {touches: *up, outline: [[2, 1.732], [3, 3.464], [1, 3.464]]}
  say: A clue counts the triangles that share a corner with it, and A1 points up.
examples:
  - about: D2 points up, so above it only C1 to E1 touch it.
    board: |
      #####
      ###0#
    safe: [C1, D1, E1, B2, C2, E2]
    undecided: [B1, A2]
    fires: [triangles]
