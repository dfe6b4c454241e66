name: tapa
about: Tapa. The mines are the wall.
use: [wall]
rules:
  - connect: {what: mines, by: sides}
    say: The wall is all in one piece, joined by sides.
  - count: {window: [[0, 0], [1, 0], [0, 1], [1, 1]], is: [0, 1, 2, 3]}
    say: The wall never fills a 2x2 block.
examples:
  - about: A ? is a run of any length, so these are two runs, and B2 parts them.
    board: |
      ?,? # #
      # # #
      # # #
    mines: [B1, A2, C1, C2, C3, B3, A3]
    safe: [B2]
    fires: [tapa]
