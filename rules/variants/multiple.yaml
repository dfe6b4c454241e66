name: multiple
code: 1M
about: A mine on a shaded square (B1, A2, C2 and so on) counts 2 in a clue.
# The total counts each mine once.
clue:
  weight: {even: 1, odd: 2}
  say: A mine on a shaded square (B1, A2, C2 and so on) counts 2 in a clue.
examples:
  - about: A 1 cannot be a mine that counts 2.
    board: |
      1#
      ##
    mines: [B2]
    safe: [B1, A2]
    fires: [multiple]
  - about: A 2 between two shaded squares is one mine, not two.
    board: |
      2#
      #_
    undecided: [B1, A2]
    never: [full]
