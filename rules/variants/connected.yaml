name: connected
code: 1C
about: The mines form one group; corners join them.
rules:
  - connect: {what: mines, by: king}
    say: The mines form one group, joined by sides or corners.
examples:
  - about: The one square between two mines must join them.
    board: |
      *#*
    mines: [B1]
    fires: [connected]
  - about: Either of two squares could.
    board: |
      *#*
      _#_
    undecided: [B1, B2]
    never: [connected]
