name: bridges
code: 2B
about: The mines form paths from the left edge to the right, one square a column.
# Paths neither meet nor cross.
rules:
  - count: {window: column, is: share}
    say: Each path has one mine in each column, so all columns hold equally many.
  # The last rule says all of this, but a player sees it one mine at a time.
  - each: mine
    holds: all(mines(at(dx, -1) | at(dx, 0) | at(dx, 1)) > 0 for dx in [-1, 1] if size(column(x + dx)) > 0)
    say: Each mine's path goes on to both sides, straight or by a corner.
  - each: square
    holds: >
      all(mines(here | up) <= mines(at(dx, 0).up | at(dx, 0) | at(dx, 1)) for dx in [-1, 1] if size(at(dx, 0)) > 0)
    say: >-
      Paths never meet, so down to any square a column has no more mines than the column
      beside it has down to the next row.
examples:
  - board: |
      *##
      ###
      ##*
    total: 3
    mines: [B2]
    safe: [B1, B3, C1, A3]
    fires: [bridges]
  - about: Two paths cannot share a square.
    board: |
      *_
      _*
      *#
    mines: [B3]
  - about: A path may go straight on, or turn.
    board: |
      *#
      ##
    total: 2
    undecided: [B1, B2]
