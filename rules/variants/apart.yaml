name: apart
code: 1U
about: No two mines share a side.
rules:
  - count: {around_mine: sides, is: 0}
    say: No two mines share a side.
examples:
  - about: They may still touch at a corner.
    board: |
      *#
      ##
    safe: [B1, A2]
    undecided: [B2]
    fires: [apart]
