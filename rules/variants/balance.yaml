name: balance
about: All rows hold the same number of mines, and so do all columns.
rules:
  - count: {window: line, is: share}
    say: All rows hold the same number of mines, and so do all columns.
