name: quad
about: Each 2x2 block holds a mine.
rules:
  - count: {window: [[0, 0], [1, 0], [0, 1], [1, 1]], is: [1, 2, 3, 4]}
    say: Each 2x2 block holds a mine.
