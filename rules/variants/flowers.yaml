name: flowers
code: 2F
about: A mine on an odd square has exactly one mine at its sides.
rules:
  - each: mine
    where: here in odd
    holds: mines(sides) == 1
    say: A mine on a dark square has exactly one mine at its sides.
examples:
  - about: B1 is odd, so it needs its last side.
    board: |
      _*#
    mines: [C1]
    fires: [flowers]
  - about: Mines on even squares are free.
    board: |
      *#
    undecided: [B1]
    never: [flowers]
