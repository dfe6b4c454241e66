name: review-wording
about: The verdict on one move of a reviewed game.
wording:
  # A chance. {figure} is a percentage, and {a} is the article that goes before it: `other` if its whole number is listed
  # in `other_before`, and else `usual`. A language with no such article can leave {a} out.
  review.article.usual: a
  review.article.other: an
  review.article.other_before: "8 11 18 80 81 82 83 84 85 86 87 88 89"
  review.chance: "{a} {figure} chance"
  review.chance.about: "about {a} {figure} chance"
  review.chance.tiny: "a chance of {figure}"

  # Clauses of the verdicts below: {risk}, {how}, and the {subject} for a chord. For a probe that is just its square.
  review.risk: "had {chance} of a mine"
  review.risk.sure: "had to hold a mine between them"
  review.risk.unknown: "could have held a mine"
  review.how.clue: ", from a single clue"
  review.how.clues: ", from single clues"
  review.how.recalled: ", from what was deduced before"
  review.how.pattern: ", by {pattern}"
  review.how.pattern_and_more: ", by {pattern} and what follows from it"
  review.chord: "The chord opened {squares}, which"
  review.trusted_at: "{square} (trusted at move {move})"
  review.flag_at: "{square} (move {move})"

  # Verdicts. {best} is one of the clauses `review.best`, or nothing.
  review.first.given: "{square} was uncovered at the start."
  review.first.mine: "The first probe, at {square}, hit a mine."
  review.first.area: "The first probe, at {square}, opened {count} squares."
  review.first.number: "The first probe, at {square}, opened no area."
  review.impossible: "No layout fits what the game had shown, so this move cannot be judged."
  review.undecided: "It is undecided whether this move was certain."
  review.undecided.risk: "It is undecided whether this move was certain. {subject} {risk}."
  review.proven_safe.one: "{subject} was provably safe{how}."
  review.proven_safe.several: "{subject} were provably safe{how}."
  review.proven_mine: "{subject} was provably a mine{how}."
  review.needless: "{subject} {risk}, while {safe} was provably safe{how}."
  review.needless.alone: "{subject} {risk}. {safe} could have been opened safely by itself{how}."
  review.forced: "No square was provably safe. {subject} {risk}{best}."
  review.forced.fifty_fifty: >-
    {subject} {risk}{best}. This was a 50/50 at {squares}: no later number could ever have settled it, so waiting
    would have gained nothing.
  review.forced.sealed: >-
    {subject} {risk}{best}. No number outside {squares} could ever have told more about them, so a guess there had to
    come, and waiting would have gained nothing.
  review.best.same: ", and no guess was better"
  review.best.undecided: ", and the estimates cannot tell whether another guess was safer"
  review.best.as_risky: "; the agent's choice, {square}, was as risky"
  review.best.as_risky.better: "; {square} was as risky, but leads to more"
  review.best.safer: "; the best guess was {square}, at {risk}"
  review.best.riskier: "; the best guess was {square}, at {risk}, for what it leads to"
  review.trusted.probe.hunch.one: "The probe relied on the hunch flag at {places}."
  review.trusted.probe.hunch.several: "The probe relied on the hunch flags at {places}."
  review.trusted.probe.wrong.one: "The probe relied on the wrong flag at {places}."
  review.trusted.probe.wrong.several: "The probe relied on the wrong flags at {places}."
  review.trusted.chord.hunch.one: "The chord relied on the hunch flag at {places}."
  review.trusted.chord.hunch.several: "The chord relied on the hunch flags at {places}."
  review.trusted.chord.wrong.one: "The chord relied on the wrong flag at {places}."
  review.trusted.chord.wrong.several: "The chord relied on the wrong flags at {places}."
  review.cost.exact: "That gave up {cost} in winning chances."
  review.cost.estimate: "That gave up an estimated {cost} in winning chances."
  review.cost.none: "It cost nothing, since that risk could not have been avoided."
  review.outcome.mine: "It hit a mine."
  review.outcome.false_mine: "Yet the game reported a mine: the game is at fault."
  review.outcome.no_mine: "Yet the game reported no mine: the game is at fault."
  review.flag.proven: "{square} was provably a mine{how}."
  review.flag.wrong_flag: "A wrong flag: {square} {risk}, and in fact had none."
  review.flag.wrong_flag.safe: "A wrong flag: {square} was provably safe{how}."
  review.flag.unproven_flag: "This flag was a hunch: {square} {risk}."
  review.flag.before_first_probe: "{square} was flagged before the first probe, which is no mistake."
  review.flag.undecided: "It is undecided whether {square} was provably a mine."
  review.unflag: "The flag came off {square}."
  review.unflag.safe: "The flag came off {square}, which was provably safe."
  review.unflag.mine: "The flag came off {square}, though it was provably a mine."
  review.pause.safe: "{square} was provably safe{how}."
  review.pause.flagged: "The flagged {square} was provably safe{how}."
  review.pause.guess: "No square was provably safe: it was time to guess."
  review.pause.undecided: "No safe square could be proved."
