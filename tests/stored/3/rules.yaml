name: stored
about: Mines come in straight or bent threes, and one clue in each row is off by 1.
unknowns:
  liar:
    each: safe
    say: A liar is a safe square, and may still be covered.
    words:
      is: there is a liar at {place}
      is_not: there is no liar at {place}
clue:
  fits: abs(shown - value) == (1 if liar(here) else 0)
  say: A liar's number is off by 1, and all other numbers are true.
rules:
  - each: row
    holds: count(liar(square) for square in row) == 1
    say: Each row has just one liar.
  - groups: {size: 3, by: sides}
    say: Each group of mines has exactly 3 squares.
examples:
  - board: |
      *###0
    mines: [B1, C1]
    safe: [D1]
