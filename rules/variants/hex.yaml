name: hex
about: Squares are hexagons with six neighbours; even rows sit half a square to the right.
clue:
  over: hex
  say: Squares are hexagons with six neighbours; even rows sit half a square to the right.
examples:
  - about: The top left hexagon touches two others.
    board: |
      2#
      ##
    mines: [B1, A2]
    undecided: [B2]
    fires: [hex]
  - about: One mine in those two stays open.
    board: |
      1#
      ##
    undecided: [B1, A2]
    never: [hex]
