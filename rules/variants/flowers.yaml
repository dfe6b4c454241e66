name: flowers
code: 2F
about: A mine on a shaded square has exactly one mine at its sides.
# Mines on unshaded squares are free.
rules:
  - each: mine
    where: here in odd
    holds: mines(sides) == 1
    say: A mine on a shaded square has exactly one mine at its sides.
examples:
  - about: B1 is shaded, so it needs its last side.
    board: |
      _*#
    mines: [C1]
    fires: [flowers]
  - about: Mines on unshaded squares are free.
    board: |
      *#
    undecided: [B1]
    never: [flowers]
