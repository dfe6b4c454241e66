name: torus
about: Opposite edges of the board join.
board:
  wrap: true
  say: Opposite edges of the board join.
