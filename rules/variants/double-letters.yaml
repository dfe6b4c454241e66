name: double-letters
code: 2E^
about: Clues are letters. Each letter stands for two counts, and each count has two letters.
unknowns:
  low:
    each: letter
    values: range(8)
    say: Each letter has a smaller count.
    words:
      is: the smaller count of {place} is {value}
      is_not: the smaller count of {place} is not {value}
  high:
    each: letter
    values: range(1, 9)
    say: Each letter has a larger count.
    words:
      is: the larger count of {place} is {value}
      is_not: the larger count of {place} is not {value}
clue:
  symbols: ABCDEFGHI
  # The first rule says that the counts are in order too, but a player reads each clue knowing it.
  fits: low(shown) < high(shown) and (value == low(shown) or value == high(shown))
  say: A clue is a letter that stands for either of two counts.
rules:
  - each: board
    holds: all(low(letter) < high(letter) for letter in range(9))
    say: A letter's two counts differ.
  - each: board
    holds: all(count(each == n for each in low) + count(each == n for each in high) == 2 for n in range(9))
    say: Each count from 0 to 8 has just two letters.
examples:
  - about: A and B both stand for 0, so C cannot.
    board: |
      (A) ~ (B) ~ (C) #
    mines: [F1]
    fires: [double-letters]
  - about: One letter may be either of two counts.
    board: |
      (A) ~ (A) #
    undecided: [D1]
