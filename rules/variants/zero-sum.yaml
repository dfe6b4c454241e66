name: zero-sum
code: 2Z
about: Each row holds as many mines on shaded squares as on unshaded ones.
# Columns are free.
rules:
  - each: row
    holds: mines(row & odd) == mines(row & even)
    say: Each row holds as many mines on shaded squares as on unshaded ones.
examples:
  - about: The one shaded square must match the mine at A1, and then cannot match another.
    board: |
      *##
    mines: [B1]
    safe: [C1]
    fires: [zero-sum]
  - about: Columns are free.
    board: |
      **
      ##
    undecided: [A2, B2]
    never: [zero-sum]
