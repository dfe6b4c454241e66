name: double
about: A mined square holds one mine or two. Clues and the total count every mine.
# In moves and odds, "a mine" means at least one. One flag is enough for a square.
unknowns:
  second:
    each: mine
    in_total: true
    say: Only a square with a mine can have a second one.
    words:
      is: there is a second mine at {place}
      is_not: there is no second mine at {place}
clue:
  say: A mined square holds one mine or two. Clues and the total count every mine.
examples:
  - about: Two squares cannot hold three mines unless both have one.
    board: |
      #3#
    mines: [A1, C1]
    fires: [double]
  - board: |
      2##
    total: 2
    mines: [B1]
    safe: [C1]
    unknowns: [second(B1)]
  - about: A 2 may be two mined squares, or one that holds two.
    board: |
      #2#
    undecided: [A1, C1]
