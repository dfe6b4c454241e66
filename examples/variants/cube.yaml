name: cube
about: A board in three dimensions, as layers of 3x3 side by side. A clue counts up to 26 neighbours.
board:
  layer: [3, 3]
  say: The board is layers of 3x3, and a clue counts the squares round it in its own layer and the next on each side.
examples:
  - about: C1 touches F1 in the next layer, but not D1, which is only written beside it.
    board: |
      ##0######
      #########
      #########
    safe: [B1, B2, C2, E1, F1, E2, F2]
    undecided: [D1, I1]
    fires: [cube]
