name: undecided-wording
about: The answer to "why?" for a square that could go either way.
wording:
  why.unsettled: "{square} is undecided: the reasoning that was allowed did not settle it."
  why.untouched: "{square} cannot be decided: no number touches it."
  why.untouched_with_total: >-
    {square} cannot be decided: no number touches it, and the total leaves room for it to be either.
  why.mines_at.one: "a mine at {squares}"
  why.mines_at.several: "mines at {squares}"
  # {mines} is one of those two phrases, and {others} is a list of squares.
  why.two_layouts: >-
    {square} cannot be decided: it fits both ways. Close by, one layout that meets every clue has {mines}, and another
    has {others} instead.
  why.spare_mines: >-
    {square} cannot be decided: it fits both ways. Close by, one layout that meets every clue has {mines}, and another
    leaves that out.
  why.chance: "Its chance of a mine is {chance}."
  why.estimate: "Its chance of a mine is {chance} (an estimate, give or take {error})."
  why.sealed: "Nothing elsewhere can shed light on {squares}, so a guess there cannot be avoided."
  why.is_the_guess: "No square is proven safe, and this one is the best guess."
  why.other_guess: "No square is proven safe, and the best guess is {square} ({safe} safe)."

  # A question about one of a variant's unknowns. {clause} is such as "A stands for 2 or 3".
  why.unknown.either: "Whether {clause} cannot be decided: it fits both ways."
  why.unknown.several: "That cannot be decided: it may be that {clause}."
  why.unknown.unsettled: "That is undecided: the reasoning that was allowed did not settle it."
  why.unknown.shown: What the square shows rules that out.
  why.unknown.chance_of: "{chance} for {value}"
  why.unknown.chance: "The chance is {chances}."
  why.unknown.estimate: "The chance is {chances} (an estimate, give or take {error})."
  why.unknown.ask_for_one: "To see why another value is ruled out, ask about it, as in {option}."
