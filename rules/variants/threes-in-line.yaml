name: threes-in-line
code: 1T'
about: Each mine lies in a line of three adjacent mines.
# Diagonal lines count too.
rules:
  - each: mine
    turned: any
    holds: >
      mines(at(1, 0) | at(2, 0)) == 2 or mines(at(-1, 0) | at(1, 0)) == 2
      or mines(at(1, 1) | at(2, 2)) == 2 or mines(at(-1, -1) | at(1, 1)) == 2
    say: Each mine lies in a line of three adjacent mines, which may be diagonal.
examples:
  - about: Only the diagonal is left.
    board: |
      *_#
      _#_
      __#
    mines: [B2, C3]
    safe: [C1]
    fires: [threes-in-line]
  - about: A line may be longer than three.
    board: |
      ***#
    undecided: [D1]
    never: [threes-in-line]
