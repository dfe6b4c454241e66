name: snake-puzzle
about: Snake. The mines are its squares.
use: [snake]
clues:
  region: {say: A number in the margin counts the squares of the snake in its line.}
  end:
    at: mine
    holds: mines(sides) == 1
    over: sides
    drawn: "(#)"
    say: An end of the snake has one mine at its sides.
rules:
  - each: [[0, 0], [1, 0], [0, 1], [1, 1]]
    holds: sorted([mines(window & odd), mines(window & even)]) != [0, 2]
    say: The snake never touches itself, even at a corner.
examples:
  - about: The snake cannot come round to touch its own end.
    board: |
      _ *1:end *
      # _ *
      # * *
    safe: [A2]
    fires: [snake-puzzle]
