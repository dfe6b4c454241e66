name: liar
code: 1L
about: Each clue is off by exactly 1.
# A 0 does not flood.
clue:
  off_by: [-1, 1]
  say: Each clue is off by exactly 1.
examples:
  - about: A shown 0 means 1.
    board: |
      0#
    mines: [B1]
    fires: [liar]
  - about: A shown 1 means 0 or 2.
    board: |
      #1#
    undecided: [A1, C1]
    never: [liar]
