name: wall
code: 1W
about: A clue gives the lengths of the runs of mines round it.
# Write a clue as in `1,3`, with spaces between the squares.
clue:
  read: run_lengths
  say: A clue gives the lengths of the runs of mines round it.
examples:
  - about: Two runs of one need a gap between them.
    board: |
      1,1 #
      # #
    mines: [B1, A2]
    safe: [B2]
    fires: [wall]
  - about: A run of one can be anywhere.
    board: |
      1#
      ##
    undecided: [B1, A2, B2]
    never: [wall]
