name: l-shapes
about: The mines split into L-shaped pieces of three squares.
rules:
  - tile: [[0, 0], [1, 0], [0, 1]]
    say: Mines come in L-shaped pieces of three.
examples:
  - about: A mine with room for only one L fixes the other two squares.
    board: |
      *#_
      _#_
    mines: [B1, B2]
    fires: [l-shapes]
  - about: In a full 2x2 block, the L can lie three ways.
    board: |
      *#
      ##
    undecided: [B1, A2, B2]
