name: cross
about: A clue counts the squares 1 or 2 away along its row and column.
clue:
  over: [[-2, 0], [-1, 0], [1, 0], [2, 0], [0, -2], [0, -1], [0, 1], [0, 2]]
  say: A clue counts the squares 1 or 2 away along its row and column.
