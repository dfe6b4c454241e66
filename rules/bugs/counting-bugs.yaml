name: counting-bugs
about: Engines that count the wrong squares, or deal the wrong number of mines.
bugs:
  - name: no-diagonals
    clue: {over: sides}
    say: numbers count only the four squares at their sides

  - name: transposed
    clue: {transposed: true}
    flood: [spared, affected]
    say: each number is the one for the square with x and y swapped

  - name: fewer-mines
    total: fewer
    say: fewer mines were dealt than the total says, as when two land on one square

  - name: more-mines
    total: more
    rare: true
    say: more mines were dealt than the total says, as when a loop runs once too often

check_examples:
  - layout: |
      010
      1*1
      010
    fires: [no-diagonals]
    never: [transposed, fewer-mines, more-mines]
  - layout: |
      00*
      110
      010
    fires: [transposed]
    never: [no-diagonals]
  - board: |
      1#
      11
    total: 2
    fires: [fewer-mines]
    never: [more-mines]
  - board: |
      2#
      2#
    total: 1
    fires: [more-mines]
    never: [fewer-mines]
