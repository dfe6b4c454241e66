name: patterns
about: The patterns that players know by name, as minesweeper.online lists them.
# Each holds in every turn and mirror image, and after known mines are subtracted from its numbers.
patterns:
  - name: "B1"
    about: A number with as many covered squares as it needs.
    grid: |
      M M M
      - 3 -
  - name: "B2"
    about: A number whose mines are all known.
    grid: |
      F S S
      - 1 S
  - name: "1-1"
    about: Two numbers need as many mines, and one sees all the other's squares. Its extra square is safe.
    any_shape: true
    grid: |
      - # # S
      - 1 1 -
  - name: "1-1+"
    about: 1-1 with several squares left over, which are all safe.
    any_shape: true
    grid: |
      - # # S
      - 1 1 S
      - - - S
  - name: "1-2"
    about: A number sees all another's squares, and has one more square and one more mine. That square is the mine.
    any_shape: true
    grid: |
      - # # M
      - 1 2 -
  - name: "1-2+"
    about: 1-2 with several more squares, and as many more mines.
    any_shape: true
    grid: |
      - # # M
      - 1 4 M
      - - - M
  - name: "1-2C"
    about: On an open wall, the shared squares take one mine at most.
    any_shape: true
    grid: |
      S # # M
      - 1 2 -
  - name: "1-2C+"
    about: 1-2C with a higher number in place of the 2, and as many more squares.
    any_shape: true
    grid: |
      S # # M
      - 1 4 M
      - - - M
  - name: "1-2-1"
    about: 1-2C from both ends.
    grid: |
      S M S M S
      - 1 2 1 -
  - name: "1-2-2-1"
    about: 1-2C from both ends.
    grid: |
      S S M M S S
      - 1 2 2 1 -
  - name: "1-1R"
    about: 1-1 once known mines are taken off.
    grid: |
      - # # S
      - 2 2 -
      - F - -
  - name: "1-2R"
    about: 1-2C once known mines are taken off.
    grid: |
      S # # M
      - 2 3 -
      - - F -
  - name: "1-2-1R"
    about: 1-2-1 once known mines are taken off.
    grid: |
      S M S M S
      - 2 3 2 -
      - - F - -
  - name: "H1"
    about: A 1 in a hole, with a 1 behind it.
    grid: |
      - 1 -
      # 1 #
      S S S
  - name: "H2"
    about: H1 with the hole one square deeper.
    grid: |
      # 1 #
      - 1 -
      S S S
  - name: "H3"
    about: H1 with the numbers two apart.
    grid: |
      - 1 -
      # # -
      S 1 -
      S S S
  - name: "T1"
    about: Three squares of one 1 lie inside another.
    grid: |
      - 1 #
      # 1 #
      S S S
  - name: "T2"
    about: Three shared squares take one mine at most.
    grid: |
      - - M
      - 2 #
      # 1 #
      S S S
  - name: "T3"
    about: Three shared squares take two mines at most.
    grid: |
      - - M
      - 3 #
      # 2 #
      S S S
  - name: "T4"
    about: Three shared squares take two mines at most, beside a 4.
    grid: |
      M - # S
      - 4 2 S
      M # # S
  - name: "T5"
    about: Two shared squares take one mine at most.
    grid: |
      - - M
      # 2 #
      - 1 -
      S S S
  - name: "1-3-1 corner"
    about: Each 1 lets the 3 have one mine at most.
    grid: |
      M # # S
      # 3 1 -
      # 1 - -
      S - - -
  - name: "2-2-2 corner"
    about: Each outer 2 gives the middle one a mine at least.
    grid: |
      S # # M
      # 2 2 -
      # 2 - -
      M - - -
  - name: "1>2<1"
    about: The 2 takes one mine from each 1.
    grid: |
      - - - - - - -
      S S # 2 # S S
      S 1 # - # 1 S
      S S S # S S S
  - name: "T-pattern"
    about: Bounds carried through four numbers.
    grid: |
      - 1 - -
      # # 1 #
      S 2 3 -
      S # # M
  - name: "Dependency chain"
    about: Four 1s in a loop, of which no three settle anything.
    grid: |
      - # 1 # -
      1 - - - 1
      - # - # -
      - - 1 - -
      - - S - -
  - name: "Mine counting"
    about: Separate sets use up the total, so the rest is safe.
    mines_left: 1
    grid: |
      1 # S
      - # S
  - name: "Combinations"
    about: Only a shared mine satisfies both numbers within the total.
    mines_left: 1
    grid: |
      S 1 M 1 S
examples:
  - about: A compound pattern holds turned, too.
    board: |
      #_
      #1
      #2
      #1
      #_
    safe: [A1, A3, A5]
    mines: [A2, A4]
    fires: ["1-2-1"]
    never: ["1-2-2-1"]
  - about: Covered squares on the other side spoil it.
    board: |
      #####
      _121_
      #####
    undecided: [B1, D1]
    never: ["1-2-1", "1-2C"]
