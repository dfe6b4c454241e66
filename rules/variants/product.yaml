name: product
code: 2P
about: A clue gives the product of the distances to the two nearest mines.
# Write the number under the root sign, so 4 for a 2.
clue:
  # `nearest` gives a distance squared, so this is the number under the root sign.
  value: nearest(1) * nearest(2)
  drawn: "√#"
  say: A clue gives the product of the distances to the two nearest mines.
examples:
  - about: The root of 36 is two times three, since one times six would reach off the board.
    board: |
      36 # # # #
    safe: [B1]
    mines: [C1, D1]
    undecided: [E1]
    fires: [product]
  - about: Two mines at its sides make a 1, whatever lies further off.
    board: |
      * 1 * #
    undecided: [D1]
