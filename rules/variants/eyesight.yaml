name: eyesight
about: A clue counts the safe squares that it sees in the four straight directions, itself included.
clue:
  read: sight
  say: A clue counts the safe squares that it sees in the four straight directions, itself included.
