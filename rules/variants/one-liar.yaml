name: one-liar
code: 2L
about: One safe square in each row and column is a liar, whose number is off by 1.
# The board must be square. A liar may still be covered.
unknowns:
  liar:
    each: safe
    say: A liar is a safe square, and may still be covered.
    words:
      is: there is a liar at {place}
      is_not: there is no liar at {place}
clue:
  # A lie stays within 0 to 8 where the truth does.
  fits: abs(shown - value) == (1 if liar(here) else 0) and [shown, value] != [9, 8] and [shown, value] != [-1, 0]
  say: A liar's number is off by 1, and all other numbers are true.
rules:
  - each: line
    holds: count(liar(square) for square in line) == 1
    say: Each row and column has just one liar.
examples:
  - about: The 0 sees a mine, so it lies, and the other numbers in its row and column are true.
    board: |
      01#
      1*#
      ###
    safe: [C1, C2, A3, B3]
    unknowns: [liar(A1)]
    fires: [one-liar]
  - about: The liar of a row may be a square that is still covered.
    board: |
      1##
      ###
      ###
    undecided: [B1, A2, B2]
