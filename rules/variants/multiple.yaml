name: multiple
about: A mine on an odd square (B1, A2, C2 and so on) counts 2 in a clue.
clue:
  weight: {even: 1, odd: 2}
  say: A mine on an odd square (B1, A2, C2 and so on) counts 2 in a clue.
