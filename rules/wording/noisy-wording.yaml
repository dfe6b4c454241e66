name: noisy-wording
about: The sentences of advice when any number may be wrong.
wording:
  noisy.note: "Each number was taken to be wrong {noise} of the time, so none of them proves anything."
  noisy.safest: "{square} is the safest square, with {risk}."
  noisy.among_safest: "{square} has {risk}, and no square can be told to be safer."
  noisy.blind: "The estimates are too rough to rank the squares, so {square} is a blind guess."
  noisy.tied: "{square} is about as safe."
  noisy.next: "Next is {square}, with {risk}."
  noisy.risk: "a risk of {chance}"
  noisy.estimated_risk: "an estimated risk of {chance}"
  noisy.small_risk: "a risk of 1 in {odds}"
  noisy.tiny_risk: a risk of under 1 in a billion
  noisy.no_mine_left: The total and the rules leave no mine for it, whatever the numbers say.
  noisy.unseen: No number sees it, so it takes only its share of the mines that the numbers leave over.
  noisy.wrong: "A mine there would make {clues} wrong."
  noisy.many_wrong: "A mine there would make {clues} wrong, all at once."
  noisy.likely_mine: "{mines} is probably a mine (at least {least}%), so a mine at {square} too would make {clues} wrong."
  noisy.likely_mines: >-
    {mines} are probably mines (each at least {least}%), so a mine at {square} too would make {clues} wrong.
  noisy.trusted: "{clue} is {chance} likely to be right."
  noisy.spread: "{clue} is {chance} likely to be right, and its mines are spread evenly over the squares that it sees."
  noisy.elsewhere: "{clue} is {chance} likely to be right, and the likeliest places for its mines are {places}."
