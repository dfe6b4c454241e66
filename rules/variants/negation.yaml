name: negation
about: A clue is the difference between its mines on odd and on even squares (A1 is even).
clue:
  weight: {even: 1, odd: -1}
  unsigned: true
  say: A clue is the difference between its mines on odd and on even squares (A1 is even).
