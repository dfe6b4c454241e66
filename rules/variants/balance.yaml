name: balance
code: 1B
about: All rows hold the same number of mines, and so do all columns.
rules:
  - count: {window: line, is: share}
    say: All rows hold the same number of mines, and so do all columns.
examples:
  - about: A row with its share is done.
    board: |
      *##
      ###
      ###
    total: 3
    safe: [B1, C1, A2, A3]
    undecided: [B2]
    fires: [balance]
  - about: Four mines cannot be shared by three rows.
    board: |
      ###
      ###
      ###
    total: 4
    impossible: true
