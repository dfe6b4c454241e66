name: column-letters
code: 2E'
about: A clue is a column's letter. If it counts n mines, that column has a mine n rows below the top one.
# In a game, a safe square shows no clue if no column suits its count.
clue:
  symbols: ABCDEFGHIJKLMNOPQRSTUVWXYZ
  fits: any(value == n and mine(square(shown, n)) for n in range(height))
  say: A clue is a column's letter. If it counts n mines, that column has a mine n rows below the top one.
examples:
  - about: The clue counts one mine, so column C has a mine in its second row.
    board: |
      (C) * #
      _ _ #
    mines: [C2]
    undecided: [C1]
    fires: [column-letters]
