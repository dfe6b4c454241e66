name: outside
code: 1O
about: The safe squares form one group, and each group of mines reaches the edge.
# Groups are joined by sides. The rim of a hole counts as edge.
rules:
  - connect: {what: safe, by: sides}
    say: The safe squares form one group, joined by sides.
  - connect: {what: mines, by: sides, to: edge}
    say: Each group of mines reaches the edge, joined by sides.
examples:
  - about: An inner mine needs a way out.
    board: |
      _____
      __*__
      __#__
    mines: [C3]
    fires: [outside]
  - about: With two ways out, neither is certain.
    board: |
      __#__
      __*#_
      _____
      _____
    mines: [C1]
    undecided: [D2]
