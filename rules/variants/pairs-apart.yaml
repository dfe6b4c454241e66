name: pairs-apart
about: The mines come in pairs that touch nothing, not even at a corner.
rules:
  - count: {around_mine: king, is: [1]}
    say: Pairs cannot touch, so each mine touches exactly one other, its partner.
    words:
      safe: "{group} make a finished pair, so all round it is safe: {squares}."
  - count: {around_mine: sides, is: [1]}
    say: Mines come in pairs, side by side.
    words:
      mines: "The mine at {mine} has {closed}, so its partner is on the fourth: {conclusion}."
  # This follows from the two above. Stating it keeps proofs short.
  - count: {around_mine: corners, is: [0]}
    say: Mines never touch at a corner.
examples:
  - about: All round a finished pair is safe.
    board: |
      #####
      #**##
      #####
    safe: [A1, B1, C1, D1, A2, D2, A3, B3, C3, D3]
    undecided: [E2]
    fires: [pairs-apart]
  - about: With two sides open, the partner is not yet known.
    board: |
      *##
      ###
      ###
    safe: [B2]
    undecided: [B1, A2]
