name: parity
about: A square that is counted twice cannot change whether a total is odd or even.
# The search finds the counts to take together.
arguments:
  - kind: parity
    most_counts: 40
    most_facts: 80
    names: {otherwise: Parity}
wording:
  parity.all_but: "together, those counts take in each of their squares {times}, except {square}"
  parity.all: "together, those counts take in each of their squares {times}, so their sum must be even"
  parity.so: "{sum}, so {conclusion}"
  parity.fails: "but {sum}"
  parity.sum: "the counts add up to {total}, which is {parity}"
  parity.any_sum: "the counts add up to an {parity} number, whichever values they take"
  parity.twice: twice
  parity.evenly: an even number of times
  parity.odd: odd
  parity.even: even
examples:
  - about: The three 1s count A2, C2 and B4 twice, and A1 once. They add up to 3, which is odd.
    board: |
      #1_
      #_#
      1_1
      _#_
    mines: [A1]
    fires: [parity]
