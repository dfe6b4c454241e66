name: wall
about: A clue gives the lengths of the runs of mines round it.
clue:
  read: run_lengths
  say: A clue gives the lengths of the runs of mines round it.
