name: hex
about: Squares are hexagons with six neighbours; even rows sit half a square to the right.
clue:
  over: hex
  say: Squares are hexagons with six neighbours; even rows sit half a square to the right.
