name: longest-wall
code: 1W'
about: A clue gives the longest run of mines round it.
clue:
  value: longest(around)
  say: A clue gives the length of the longest run of mines round it.
examples:
  - about: Any run of two among three squares has the middle one.
    board: |
      2#
      ##
    mines: [B2]
    undecided: [B1, A2]
    fires: [longest-wall]
  - about: A 1 may have several runs of one.
    board: |
      1*
      #_
    undecided: [A2]
    never: [longest-wall]
