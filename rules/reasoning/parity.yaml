name: parity
about: A square that is counted twice cannot change whether a total is odd or even.
# The search finds the counts to take together. The words are in wording/proof-sums.yaml.
examples:
  - about: The three 1s count A2, C2 and B4 twice, and A1 once. They add up to 3, which is odd.
    board: |
      #1_
      #_#
      1_1
      _#_
    mines: [A1]
    fires: [parity]
