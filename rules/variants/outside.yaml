name: outside
about: The safe squares form one group, and each group of mines reaches the edge.
rules:
  - connect: {what: safe, by: sides}
    say: The safe squares form one group, joined by sides.
  - connect: {what: mines, by: sides, to: edge}
    say: Each group of mines reaches the edge, joined by sides.
