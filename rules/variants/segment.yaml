name: segment
code: 2S
about: Each row holds exactly one unbroken run of mines.
# A row with no mine breaks the rule.
rules:
  - each: row
    holds: run_count(row) == 1
    say: Each row holds exactly one unbroken run of mines.
examples:
  - about: The run fills the gap between two mines, and cannot pass a safe square.
    board: |
      *#*_#
    mines: [B1]
    safe: [E1]
    fires: [segment]
  - about: The run may be of any length.
    board: |
      #*#
    undecided: [A1, C1]
    never: [segment]
  - about: A row with no mine breaks the rule.
    board: |
      __
      ##
    impossible: true
