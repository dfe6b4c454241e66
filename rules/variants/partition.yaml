name: partition
code: 1P
about: A clue gives the number of runs of mines round it.
clue:
  read: run_count
  say: A clue gives the number of runs of mines round it.
examples:
  - about: Two runs need a gap between them.
    board: |
      2#
      ##
    mines: [B1, A2]
    safe: [B2]
    fires: [partition]
  - about: One run can have any length.
    board: |
      1*
      ##
    undecided: [A2, B2]
    never: [satisfied]
