name: guess-wording
about: The sentences that justify a guess. A rule file may replace any of them.
wording:
  # The risk, and where it comes from.
  guess.stuck: "No square is certainly safe."
  guess.unproven: "No square is proven safe."
  guess.local: "{square} is {safe} safe, a local guess: {source}."
  guess.global: "{square} is {safe} safe, a global guess: {source}."
  guess.estimated: "an estimated {chance}"
  guess.estimate.alone: "Every other square is riskier by more than the error of the estimates, {error} points."
  guess.estimate.among: >-
    The estimates may be {error} points out, so {others} may be just as safe. Among those, {square} was picked by a
    rough share of mines and by its chance of opening an area.
  guess.source.clue: "the {number} at {clue} needs {need} among {squares}"
  guess.source.clue-still: "the {number} at {clue} still needs {need} among {squares}"
  guess.source.away: "{source}, and the other numbers and the total tip the odds away from {square}"
  guess.source.towards: "{source}, and the other numbers and the total tip the odds towards {square}"
  guess.source.interior: "it is one of {count} squares that no number touches, which share about {mines}"
  guess.source.interior-few: "it is one of {count} squares that no number touches, and usually no mine is left for them"
  guess.source.left-over: "no number touches it, so it is a mine only if one is left over"
  guess.source.clues: "its risk comes from {clues}, weighed with {basis}"
  guess.source.unseen: "no number sees it, so its risk comes from {basis}"
  guess.basis.total: "the total"
  guess.basis.density: "the density"
  guess.basis.rules: "{basis} and the rules of {rules}"
  guess.blind: >-
    No square is proven safe, and there are no odds to go by, so {square} is a blind guess.
    It was picked by a rough share of mines, about {share}, that comes from {source}.
  guess.blind.clues: "single numbers alone"
  guess.blind.board: "spreading the mines evenly"
  guess.blind.nothing: "No square is proven safe, and with no total there are no odds, so {square} is a blind guess."

  # 50/50s.
  guess.fifty-fifty.pair: "{squares} are a 50/50 that nothing can ever settle: no number could tell them apart, nor could the total."
  guess.fifty-fifty.group: >-
    {squares} are a 50/50 that nothing can ever settle: their mines can change places with no change to any number,
    or to the total.
  guess.fifty-fifty.if-mine: "If it is a mine, it is in a 50/50: no number could ever tell {squares} apart."
  guess.fifty-fifty.if-mine-too: >-
    If it is a mine, it is in a 50/50: {witnesses} would be {mines} too, and no number could ever tell {squares} apart.
  guess.fifty-fifty.last: "{squares} are a 50/50 that nothing can ever settle: every square that could tell them apart hangs on the same toss."
  guess.fifty-fifty.open: "{squares} are a 50/50 for now; a number at {witnesses} could still settle it."
  guess.fifty-fifty.open-elsewhere: "{squares} are a 50/50 for now; what is found elsewhere may yet settle it."
  guess.fifty-fifty.looming: "In {chance} of layouts, no number could ever tell {squares} apart."
  guess.fifty-fifty.looming-if: "In {chance} of layouts {witnesses} {are_mines}, and then no number could ever tell {squares} apart."

  # How the rival compares for safety.
  guess.rival.safer: "{rival} is safer ({safe} safe)"
  guess.rival.as-safe: "{rival} is as safe"
  guess.rival.riskier: "{rival} is only {safe} safe"
  guess.rival.but: "{rival}, but {reason}."
  guess.rival.and: "{rival}, and {reason}."

  # Each method that can decide.
  guess.by.endgame: "With perfect play from there it wins {share}, and no square wins more."
  guess.by.region: >-
    Nothing elsewhere can shed light on {squares}, so a guess there cannot be avoided.
    Starting with {square} clears them in {share}, and no other start does better.
  guess.by.play-out: "Played out to the end, it wins at least {share}, the most of the {count} squares tried."
  guess.by.unavoidable: "Waiting cannot avoid that 50/50, so take it now, while its number may still help."
  guess.by.toss.endgame: "The game hangs on it, and {rival} would do as well."
  guess.by.toss.region: "Waiting cannot help, so take it now; {rival} would do as well."
  guess.by.dead-square: "can only show {number}, so it would teach little"
  guess.by.shortlist: "a first rough look at its risk and its neighbours put it too far behind to be weighed"
  guess.by.tie: "{rival} would do as well."
  guess.by.only-choice: "It is the only square left in doubt."
  guess.share: "{wins} of the {layouts} layouts that fit ({chance})"
  guess.wins.fewer: "wins only {wins} ({chance})"
  guess.wins.dead: "{dead}: it {wins}"
  guess.wins.same: "would do as well"
  guess.wins.no-more: "wins no more"
  guess.wins.level: "Played out to the end, it wins at least {share}, and so does {rival}."
  guess.afterwards: "this risk would still have to be taken afterwards"

  # A metric that decides. {say} is the metric's own `say`.
  guess.by.metric: "{square} ranks higher because {say} ({figures})"
  guess.by.metric.unnamed: "of the metric {metric}"
  guess.by.safety: "The next best, {rival}, is only {safe} safe, and safety decides."
  guess.by.network: "That judgement is a trained network's, not a rule's."
  guess.by.rough-outlook: "it is less likely to need another guess at once"
  guess.figures.score: "worth {margin} on its score"
  guess.figures.wins: "about {margin} likelier to win"
  guess.figures.slight: "though only just"
  guess.figures.local: "{ours} against {theirs}"
  guess.figures.sheltered: "{ours} against {theirs}"
  guess.figures.next-safety: "a risk of {ours} on average, against {theirs}"
  guess.figures.progress: "{ours} against {theirs}"
  guess.figures.fifty-fifty: "a risk of {ours}, against {theirs}"
  guess.figures.corner: "a risk of {ours} that would be run anyway"
  guess.figures.outlook: "{ours} against {theirs}"
  guess.figures.next-guesses: "survived about {ours} of the time, against {theirs}"
  guess.figures.reserve: "the third safest guess then risks {ours} on average, against {theirs}"
  guess.figures.mine-count: "give or take {ours}, against {theirs}"
  guess.figures.new-fifty-fifties: "{ours} to be expected, against {theirs}"
  guess.figures.thin-interior: "{ours} of them on average, against {theirs}"

  # What a player would see behind that metric.
  guess.cause.corner: "A corner is likeliest to open an area: {ours} of the time, against {theirs} at {rival}."
  guess.cause.corner-also: "It is also likeliest to open an area: {ours} of the time, against {theirs} at {rival}."
  guess.cause.opening: "It opens an area {ours} of the time, against {theirs} at {rival}."
  guess.cause.clear: "Its neighbours are all clear {ours} of the time, against {theirs} at {rival}."
  guess.cause.progress: "Its number gives a safe move {ours} of the time, against {theirs} at {rival}."
  guess.cause.always: "Whatever it shows gives a safe move; {rival} gives one {theirs} of the time."
  guess.cause.never: "Its number gives a safe move {ours} of the time, and that of {rival} never does."
  guess.cause.freed: "It frees {ours} squares on average, against {theirs} at {rival}."

  # The first probe.
  guess.first.safe: "The first probe is promised to be safe."
  guess.first.any: "With no numbers yet this is a global guess: every square is {safe} safe, unless the game protects the first probe."
  guess.first.zero: "The first probe is promised a zero. One at {square} opens {area}."
  guess.first.zero-against: "The first probe is promised a zero. One at {square} opens {area}, against {theirs} at {rival}."
  guess.first.kept-clear: "The first probe is promised to have no mine around it, and {square} makes the most of that."
  guess.first.blind: "No odds say where it would help most, so {square} is a blind choice."
  guess.first.corner: "{square} is a corner, with {neighbours}"
  guess.first.square: "{square} has {neighbours}"
  guess.first.crowded: "{start}, the fewest, so its number says the most about each."
  guess.first.clear: "{start}, and {chance} of the time none is a mine."
  guess.first.opens: "{start}, and {chance} of the time none is a mine, which opens {area}."
  guess.first.rarer: "A zero at {rival} would open {area}, but comes only {chance} of the time."
  guess.first.as-often: "A zero at {rival} would open {area}, and comes {chance} of the time."
  guess.area.about: "about {squares}"
  guess.area.at-least: "at least {squares}"
