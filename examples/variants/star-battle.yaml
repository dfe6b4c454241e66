name: star-battle
about: Each row and column holds exactly one mine, and no two mines touch.
rules:
  - count: {window: line, is: [1]}
    say: Each row and each column holds exactly one mine.
  - count: {around_mine: king, is: [0]}
    say: Mines never touch, not even at a corner.
examples:
  - about: One mine settles a 4x4 board.
    board: |
      #*##
      ####
      ####
      ####
    mines: [D2, A3, C4]
    fires: [star-battle]
  - about: There is no room on 3x3.
    board: |
      ###
      ###
      ###
    impossible: true
