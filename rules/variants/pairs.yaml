name: pairs
about: The mines split into horizontal or vertical pairs, which may touch.
rules:
  - tile: [[0, 0], [1, 0]]
    say: Mines come in pairs, side by side.
    words:
      mines: "The mine at {mine} has {closed}, so its partner is on the fourth: {conclusion}."
