name: range
about: Range, also called Kuromasu. The mines are the black squares.
use: [eyesight]
rules:
  - count: {around_mine: sides, is: [0]}
    say: No two black squares share a side.
  - connect: {what: safe, by: sides}
    say: The white squares are all joined by their sides.
examples:
  - about: The corner must not be cut off.
    board: |
      #*#
      ###
      ###
    safe: [A1, C1, B2, A2, C2]
    fires: [range]
