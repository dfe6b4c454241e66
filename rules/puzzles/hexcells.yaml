name: hexcells
about: The clues of Hexcells, on a board whose rows are half a cell apart, as its level files lay them out.
clues:
  together:
    over: &ring [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]]
    holds: run_count(around) <= 1
    drawn: "{#}"
    say: The mines that a number in braces counts are next to each other.
  apart:
    over: *ring
    holds: run_count(around) >= 2
    drawn: "-#-"
    say: The mines that a number between dashes counts are not all next to each other.
  flower:
    over: [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1], [0, -4], [1, -3], [2, -2],
           [2, 0], [2, 2], [1, 3], [0, 4], [-1, 3], [-2, 2], [-2, 0], [-2, -2], [-1, -3]]
    at: mine
    drawn: "#"
    say: A number on a mine counts the mines within two steps of it.
examples:
  - about: Two mines that are apart, among three cells in an arc, are its ends.
    board: |
      ~ ~
      ~ #
      2:apart ~
      ~ #
      # ~
    mines: [B2, A5]
    safe: [B4]
