name: knight
about: A clue counts the squares a knight's move away.
clue:
  over: [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]]
  say: A clue counts the squares a knight's move away.
