name: mixed
about: A letter after a number tells its kind.
clues:
  L: liar
  M: multiple
  P: partition
  W: wall
  X: cross
examples:
  - about: A liar's 0 is really a 1, and the cross looks two squares along its row.
    board: |
      0:L # # 1:X
    mines: [B1]
    safe: [C1]
    fires: [mixed]
