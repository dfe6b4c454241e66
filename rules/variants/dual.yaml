name: dual
code: 1D
about: Each mine has exactly one mine at its sides; pairs may touch at corners.
rules:
  - count: {around_mine: sides, is: [1]}
    say: Each mine has exactly one mine at its sides.
    words:
      mines: "The mine at {mine} has {closed}, so its partner is on the fourth: {conclusion}."
      safe: "{group} make a finished pair, so their other sides are safe: {squares}."
examples:
  - about: A finished pair has safe sides, but may be touched at a corner.
    board: |
      **##
      ####
    safe: [C1, A2, B2]
    undecided: [C2]
    fires: [dual]
  - about: An untouched board says nothing.
    board: |
      ###
      ###
    undecided: [A1]
    never: [dual]
