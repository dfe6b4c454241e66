name: dual
about: Each mine has exactly one mine at its sides; pairs may touch at corners.
rules:
  - count: {around_mine: sides, is: [1]}
    say: Each mine has exactly one mine at its sides.
    words:
      mines: "The mine at {mine} has {closed}, so its partner is on the fourth: {conclusion}."
      safe: "{group} make a finished pair, so their other sides are safe: {squares}."
