name: pairs
about: The mines split into horizontal or vertical pairs, which may touch.
# A layout counts once, however many ways it pairs up.
rules:
  - tile: [[0, 0], [1, 0]]
    say: Mines come in pairs, side by side.
    words:
      mines: "The mine at {mine} has {closed}, so its partner is on the fourth: {conclusion}."
examples:
  - about: A mine with three safe sides has its partner on the fourth.
    board: |
      #_##
      _*##
      #_##
    mines: [C2]
    fires: [pairs]
  - about: Pairs may touch.
    board: |
      **#
      ###
    undecided: [C1, A2, B2]
    never: [pairs]
  - about: Three mines in a row each have a neighbour, but do not split into pairs.
    board: |
      ***
      ___
    impossible: true
