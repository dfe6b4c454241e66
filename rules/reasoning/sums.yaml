name: sums
about: Add some counts and take others away, until nothing is to spare.
# The search finds sums of any length, so there is no deduction to list. Their words are in wording/proof-sums.yaml.
examples:
  - about: Bounds carried from two 1s to a 3.
    board: |
      ####
      #31_
      #1__
      #___
    mines: [A1]
    safe: [D1, A4]
    fires: [bounds]
    never: [suppose]
  - about: Two 1s that share all but one square each make those two squares alike.
    board: |
      1####
      ##3##
      111##
      1#1##
      #####
    mines: [C1, D1]
    safe: [D4]
    fires: [Alike squares]
    never: [suppose]
  - about: Each row of a box holds one mine, and so does one column, which leaves one for the other column.
    board: |
      _1___
      1##1#
      _##__
      _1___
    safe: [E2]
    fires: [Box]
