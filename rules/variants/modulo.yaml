name: modulo
code: 2M
about: A clue is the usual count, modulo 3.
# A 0 does not flood.
clue:
  value: mines(around) % 3
  say: A clue is the count of its mines, modulo 3.
examples:
  - about: A 0 beside a mine means 3.
    board: |
      0*
      ##
    mines: [A2, B2]
    fires: [modulo]
  - about: So a 0 does not clear its neighbours.
    board: |
      0#
      ##
    undecided: [B1, A2, B2]
    never: [modulo]
