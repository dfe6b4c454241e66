name: counting-bugs
about: Engines that count the wrong squares, flood the wrong ones, or deal the wrong number of mines.
bugs:
  - name: no-diagonals
    clue: {over: sides}
    say: numbers count only the four squares at their sides

  - name: transposed
    clue: {transposed: true}
    flood: [spared, affected]
    say: each number is the one for the square with x and y swapped

  - name: floods-to-sides
    floods_over: sides
    rare: true
    say: a 0 opens only the four squares at its sides, and not those at its corners

  - name: fewer-mines
    total: fewer
    say: >-
      fewer mines were dealt than the total says, as when two land on one square or one under the first probe is removed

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
    never: [transposed, floods-to-sides, fewer-mines, more-mines]
  - layout: |
      00*
      110
      010
    fires: [transposed]
    never: [no-diagonals]
  - about: The 0 at A1 leaves B2 covered.
    log: |
      {"type": "game", "width": 3, "height": 3, "mines": 2}
      {"type": "probe", "square": "A1", "shown": {"A1": 0, "B1": 1, "A2": 1}}
      {"type": "end", "result": "unfinished", "mines": ["C2", "A3"]}
    fires: [floods-to-sides]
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
