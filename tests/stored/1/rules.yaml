format: 1
name: stored
about: A file that uses each section.
use: [dual]
clue: {over: king, read: sum, say: Clues count their neighbours.}
rules:
  - count: {window: row, is: [0, 1, 2, 3, 4]}
    say: No row holds more than four mines.
deductions:
  - {name: last, given: [A], when: need(A) == size(A), mines: A, say: "{A} {needs(A)}, so {conclusion}."}
patterns:
  - {name: pair, grid: "1 M M"}
wording: {rule: "As the rule says: {rule}."}
without: [H3]
examples:
  - {board: "1##", mines: [B1, C1], fires: [last, dual]}
