name: learned-patterns
about: Proofs that recurred in 5 games, each proven.
patterns:
  - name: "1-1"
    about: Seen 6 times.
    grid: |
      # # S
      1 1 -
  - name: "1-2"
    about: Seen 3 times.
    grid: |
      # # M
      1 2 -
  - name: "1-1-2 no. 1"
    about: Seen 2 times.
    grid: |
      # # S
      1 2 #
      - 1 #
