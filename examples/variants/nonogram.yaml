name: nonogram
about: A nonogram. The mines are the filled squares.
clues:
  region:
    value: runs(line)
    say: A clue in the margin gives the lengths of the runs of mines in its line, in order.
examples:
  - about: Two runs that just fit.
    board: "####"
    clues: {row 1: "1,2"}
    mines: [A1, C1, D1]
    safe: [B1]
    fires: [nonogram]
