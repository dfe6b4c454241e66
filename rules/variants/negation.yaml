name: negation
code: 1N
about: A clue is the difference between its mines on shaded and on unshaded squares.
# A 0 does not flood.
clue:
  weight: {even: 1, odd: -1}
  unsigned: true
  say: A clue is the difference between its mines on shaded and on unshaded squares.
examples:
  - about: A 2 needs both shaded squares and not the unshaded one.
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
