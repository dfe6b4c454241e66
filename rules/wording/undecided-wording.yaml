name: undecided-wording
about: The answer to "why?" for a square that could go either way.
wording:
  why.unsettled: "{square} is undecided: the reasoning that was allowed did not settle it."
  why.untouched: "{square} cannot be decided: no number touches it."
  why.untouched_with_total: >-
    {square} cannot be decided: no number touches it, and the total leaves room for it to be either.
  why.two_layouts: >-
    {square} cannot be decided: it fits both ways. One layout that meets every clue has {mines}; another has {others}
    instead.
  why.spare_mines: >-
    {square} cannot be decided: it fits both ways. One layout that meets every clue has {mines}; another leaves that
    out.
  why.chance: "Its chance of a mine is {chance}."
  why.estimate: "Its chance of a mine is {chance} (an estimate, give or take {error})."
