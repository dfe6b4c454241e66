name: snake
code: 1S
about: The mines form one path with two ends.
# The path runs by sides, with no branch or loop.
rules:
  - count: {around_mine: sides, is: [1, 2]}
    say: The snake never branches, so each mine has one or two mines at its sides.
  - connect: {what: mines, by: sides, loops: false}
    say: The mines form one snake, joined by sides, with no loop.
examples:
  - about: The snake cannot close a loop.
    board: |
      **
      *#
    safe: [B2]
    fires: [snake]
  - about: It may go either way round.
    board: |
      *#
      #*
    undecided: [B1, A2]
    never: [snake]
