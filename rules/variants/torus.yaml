name: torus
about: Opposite edges of the board join.
# Windows, pieces and paths wrap too.
board:
  wrap: true
  say: Opposite edges of the board join.
examples:
  - about: A clue sees across the edge.
    board: |
      0###
      ____
      ____
    safe: [B1, D1]
    undecided: [C1]
    fires: [torus]
  - about: So a 1 in the corner is no longer cornered.
    board: |
      1#_#
      ____
      ____
    undecided: [B1, D1]
    never: [full]
