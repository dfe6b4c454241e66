name: liar
about: Each clue is off by exactly 1.
clue:
  off_by: [-1, 1]
  say: Each clue is off by exactly 1.
