name: cave
about: Cave, also called Corral. The mines are the rock round the cave.
use: [eyesight, outside]
examples:
  - about: Rock in the middle needs a way to the edge.
    board: |
      ___
      _*#
      ___
    mines: [C2]
    fires: [outside]
