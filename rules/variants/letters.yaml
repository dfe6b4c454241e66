name: letters
code: 2E
about: Clues are letters. Equal letters are equal counts, and different letters different ones.
# Write the letters as `(A)` to `(I)`.
unknowns:
  number:
    each: letter
    values: range(9)
    say: Each letter stands for one number from 0 to 8.
    words:
      is: "{place} stands for {value}"
      is_not: "{place} does not stand for {value}"
clue:
  symbols: ABCDEFGHI
  fits: value == number(shown)
  say: A clue is a letter that stands for its number.
rules:
  - each: board
    holds: distinct(number)
    say: Each number from 0 to 8 has just one letter.
examples:
  - about: The first A shows what A stands for, and B is the only other count that its square allows.
    board: |
      (A) * ~ (A) # ~ (B) #
    mines: [E1]
    safe: [H1]
    unknowns: [number(A)=1, number(B)=0]
    fires: [letters]
  - about: A letter alone tells nothing.
    board: |
      (A) #
    undecided: [B1]
