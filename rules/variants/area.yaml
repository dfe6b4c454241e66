name: area
code: 2A
about: A clue gives the total size of the groups of mines that touch its sides.
# Groups are joined by sides, and each counts once.
clue:
  over: sides
  value: group(around)
  say: A clue gives the total size of the groups of mines, joined by sides, that touch its sides.
examples:
  - about: The group reaches past the clue's neighbour.
    board: |
      2####
    mines: [B1, C1]
    safe: [D1]
    undecided: [E1]
    fires: [area]
  - about: A group that touches two sides counts once.
    board: |
      3#
      ##
    mines: [B1, A2, B2]
