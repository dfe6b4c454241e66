name: battleships
about: Battleships on a small sea. The mines are the ships.
clues:
  region: {say: A number in the margin counts the squares of ships in its line.}
rules:
  - groups: {fleet: [3, 2, 2, 1, 1, 1], by: king}
    say: The fleet is one ship of 3, two of 2 and three of 1, all straight, and no two touch, even at a corner.
examples:
  - about: With the other ships found, the last is a single square, and the margin says where.
    board: |
      ***_**
      ______
      **_*_*
      ______
      ######
    clues: {column C: 2}
    mines: [C5]
    safe: [A5, B5, D5, E5, F5]
    fires: [battleships]
