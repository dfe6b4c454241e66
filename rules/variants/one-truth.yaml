name: one-truth
code: 2L'
about: One safe square in each row and column tells the truth, and all other numbers are off by 1.
# The board must be square. The true square may still be covered.
unknowns:
  honest:
    each: safe
    say: A true number is on a safe square, which may still be covered.
    words:
      is: there is a true number at {place}
      is_not: there is no true number at {place}
clue:
  # A lie stays within 0 to 8 where the truth does.
  fits: abs(shown - value) == (0 if honest(here) else 1) and [shown, value] != [9, 8] and [shown, value] != [-1, 0]
  say: A number that is not true is off by 1.
rules:
  - each: line
    holds: count(honest(square) for square in line) == 1
    say: Each row and column has just one true number.
examples:
  - about: The 1 is alone in its row, so it is true, and the other true number must be at B2.
    board: |
      1*
      ##
    safe: [A2, B2]
    unknowns: [honest(A1), honest(B2)]
    fires: [one-truth]
  - about: The true number of a row may still be covered.
    board: |
      1##
      ###
      ###
    undecided: [B1, A2, B2]
