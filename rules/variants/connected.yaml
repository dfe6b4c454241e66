name: connected
about: The mines form one group; corners join them.
rules:
  - connect: {what: mines, by: king}
    say: The mines form one group, joined by sides or corners.
