name: partition
about: A clue gives the number of runs of mines round it.
clue:
  read: run_count
  say: A clue gives the number of runs of mines round it.
