name: negation
code: 1N
about: A clue is the difference between its mines on odd and on even squares (A1 is even).
clue:
  weight: {even: 1, odd: -1}
  unsigned: true
  say: A clue is the difference between its mines on odd and on even squares (A1 is even).
examples:
  - about: A 2 needs both odd squares and not the even one.
    board: |
      2#
      ##
    mines: [B1, A2]
    safe: [B2]
    fires: [negation]
  - about: A 0 may hide two mines that cancel.
    board: |
      0#
      _#
    undecided: [B1, B2]
    never: [satisfied]
