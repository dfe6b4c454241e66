name: guess-wording
about: The sentences that justify a guess. A rule file may replace any of them.
wording:
  # Small phrases. A number that needs another article has a key of its own.
  guess.clue.on-square: "the {number} at {place}"
  guess.clue.posted: "the {number} for {place}"
  guess.shown: "a {number}"
  guess.shown.8: an 8
  guess.shown.11: an 11
  guess.shown.18: an 18
  noun.neighbour.one: "{count} neighbour"
  noun.neighbour.several: "{count} neighbours"
  noun.undecided_neighbour.one: "{count} undecided neighbour"
  noun.undecided_neighbour.several: "{count} undecided neighbours"
  noun.other_square.one: "{count} other square"
  noun.other_square.several: "{count} other squares"

  # The risk, and where it comes from. {source} is one of the clauses guess.source.*.
  guess.stuck: "No square is certainly safe."
  guess.unproven: "No square is proven safe."
  guess.local: "{square} is {safe} safe, a local guess: {source}."
  guess.global: "{square} is {safe} safe, a global guess: {source}."
  guess.estimated: "an estimated {chance}"
  guess.estimate.alone: "Every other square is riskier by more than the error of the estimates, {error} points."
  guess.estimate.among: >-
    The estimates may be {error} points out, so {others} may be just as safe. Among those, {square} was picked by a
    rough share of mines and by its chance of opening an area.
  # {clue} is "the 2 at B2" and {need} is "one mine". {squares} is a short list, or "six squares".
  guess.source.needs: "{clue} needs {need} among {squares}"
  guess.source.still-needs: "{clue} still needs {need} among {squares}"
  # {needs} is one of those two clauses. The {inner} number sees only squares that the first one sees.
  guess.source.remainder: "{needs}, and {inner} accounts for {taken} of them, which leaves {left} among {squares}"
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

  # How an {other} number, which sees only some of those squares, makes the guess safer or riskier than an even share.
  # {held} is one of the clauses guess.held.*, and {among} is "seven squares".
  guess.overlap.draws-away: "{held}, since a mine there also serves {other}"
  guess.overlap.keeps-off: "{other} touches {square} too, and needs only {need} among {among}, so {held}"
  guess.overlap.draws-in: "{square} takes more than an even share, since a mine there also serves {other}"
  guess.overlap.pushes-in: >-
    {square} takes more than an even share, since {other} touches {shared} and needs only {need} among {among}
  guess.held.the-mine: "in {chance} of layouts that mine is at {squares}"
  guess.held.by-one: "in {chance} of layouts one of them is at {square}"
  guess.held.on-average: "{squares} hold {mines} of them on average"
  guess.uneven.safer: "Those squares are not alike: {other} is a mine in {chance} of the layouts that fit."
  guess.uneven.riskier: "Those squares are not alike: {other} is a mine in only {chance} of the layouts that fit."

  # What the guess would free. {numbers} is a list of the clauses that follow it.
  guess.frees.if-safe: "If {square} is safe, {numbers}."
  guess.frees.squares: "{number} frees {squares}"
  guess.frees.opening: "{number} opens an area"
  guess.frees.wins: "{number} settles the whole board"
  guess.frees.next-guess: "{number} frees nothing, and the safest square is then {next}, at {safe}"
  guess.frees.others-nothing: no other number frees anything
  guess.frees.others-too: every other number gives a safe move too
  guess.frees.first-number: "{number} ({chance} of the time)"
  guess.frees.next-number: "{number} ({chance})"
  guess.frees.always: "If {square} is safe, then whatever it shows, {safe}."
  guess.frees.always-by-mines: "If {square} is safe, then whatever it shows, {mines}, and {safe}."
  guess.frees.are-safe.one: "{squares} is safe"
  guess.frees.are-safe.several: "{squares} are safe"
  guess.frees.are-mines.one: "{squares} is a mine"
  guess.frees.are-mines.several: "{squares} are mines"
  guess.frees.everything: "If {square} is safe, that settles the whole board, whatever it shows."
  guess.frees.nothing-dead: "{square} can only show {number}, which frees nothing."

  # 50/50s. The {witnesses} are the squares whose numbers could tell {squares} apart.
  guess.fifty-fifty.pair: "{squares} are a 50/50 that nothing can ever settle: no number could tell them apart, nor could the total."
  guess.fifty-fifty.group: >-
    {squares} are a 50/50 that nothing can ever settle: their mines can change places with no change to any number,
    or to the total.
  guess.fifty-fifty.if-mine: "If {square} is a mine, it is in a 50/50: no number could ever tell {squares} apart."
  guess.fifty-fifty.if-mine-with.one: >-
    If {square} is a mine, it is in a 50/50: {witnesses} would be a mine too, and no number could ever tell {squares} apart.
  guess.fifty-fifty.if-mine-with.several: >-
    If {square} is a mine, it is in a 50/50: {witnesses} would be mines too, and no number could ever tell {squares} apart.
  guess.fifty-fifty.last: "{squares} are a 50/50 that nothing can ever settle: every square that could tell them apart hangs on the same toss."
  guess.fifty-fifty.open: "{squares} are a 50/50 for now; a number at {witnesses} could still settle it."
  guess.fifty-fifty.open-elsewhere: "{squares} are a 50/50 for now; what is found elsewhere may yet settle it."
  guess.fifty-fifty.looming: "In {chance} of layouts, {squares} are a 50/50 that no number could settle."
  guess.fifty-fifty.looming-with.one: "In {chance} of layouts, a mine at {witnesses} seals {squares} into a 50/50."
  guess.fifty-fifty.looming-with.several: "In {chance} of layouts, mines at {witnesses} seal {squares} into a 50/50."

  # How the rival compares for safety. In the last two, {rival} is one of the first three clauses, and {reason} is a
  # clause with the rival as its subject, or a whole clause about the guess.
  guess.rival.safer: "{rival} is safer ({safe} safe)"
  guess.rival.as-safe: "{rival} is as safe"
  guess.rival.riskier: "{rival} is only {safe} safe"
  guess.rival.but: "{rival}, but {reason}."
  guess.rival.and: "{rival}, and {reason}."

  # Each method that can decide.
  guess.by.endgame: "With perfect play, {square} wins {share}, and no square wins more."
  guess.by.region: >-
    Nothing elsewhere can shed light on {squares}, so a guess there cannot be avoided.
    Starting with {square} clears them in {share}, and no other start does better.
  guess.by.play-out: "Played out to the end, {square} wins at least {share}, the most of the {count} squares tried."
  guess.by.unavoidable: "Waiting cannot avoid that 50/50, so take {square} now, while its number may still help."
  guess.by.toss.endgame: "The game hangs on it, and {rival} would do as well."
  guess.by.toss.region: "Waiting cannot help, so take it now; {rival} would do as well."
  guess.by.dead-square: "can only show {number}, so its number would teach nothing"
  guess.by.shortlist: "a first rough look at its risk and its neighbours put it too far behind to be weighed"
  guess.by.tie: "{rival} would do as well."
  guess.by.only-choice: "It is the only square left in doubt."
  guess.share: "{wins} of the {layouts} layouts that fit ({chance})"
  guess.wins.fewer: "wins only {wins} ({chance})"
  guess.wins.dead: "{dead}: it {wins}"
  guess.wins.same: "would do as well"
  guess.wins.no-more: "wins no more"
  guess.wins.level: "Played out to the end, {square} wins at least {share}, and so does {rival}."
  guess.afterwards: "the risk at {square} would still have to be taken afterwards"

  # A metric that decides. {say} is the metric's own `say`, and {advantage} one of the clauses guess.advantage.*.
  guess.by.metric: "{square} is better because {say} ({figures})"
  guess.by.metric.plain: "{square} is better because {say}"
  guess.by.metric.shown: "{square} is better because {say}: {advantage}"
  guess.by.metric.close: "it is a close call, which {square} just wins because {say}"
  guess.by.metric.unnamed: "of the metric {metric}"
  guess.by.safety: "The next best, {rival}, is only {safe} safe, and safety decides."
  guess.by.safety-alone: "{rival} is only {safe} safe, and safety decides."
  guess.by.equal: "{equal} would do as well as {square}."
  guess.by.network: "That judgement is a trained network's, not a rule's."
  guess.by.rough-outlook: "it is less likely to need another guess at once"
  guess.figures.score: "worth {margin} on its score"
  guess.figures.measure: "{ours} against {theirs}"

  # What a player can see that the guess does better than its rival. Each supposes that the square is safe.
  guess.advantage.also: "Besides, {advantage}."
  guess.advantage.progress: "{square} gives a safe move {ours} of the time, and {rival} only {theirs}"
  guess.advantage.always: "{square} always gives a safe move, and {rival} only {theirs} of the time"
  guess.advantage.never: "{square} gives a safe move {ours} of the time, and {rival} never does"
  guess.advantage.always-never: "{square} always gives a safe move, and {rival} never does"
  guess.advantage.fewer-neighbours: >-
    with {our_neighbours} against {their_neighbours}, {square} gives a safe move {ours} of the time, and {rival} only
    {theirs}
  guess.advantage.leads-on: >-
    {square} frees a square whose number has something new to tell {ours} of the time, and {rival} only {theirs}
  guess.advantage.leads-on-alone: >-
    {square} frees a square whose number has something new to tell {ours} of the time, and {rival} never does
  guess.advantage.freed: "{square} frees {ours} squares on average, and {rival} only {theirs}"
  guess.advantage.next-risk: "the safest move after {square} risks {ours} on average, against {theirs} after {rival}"
  guess.advantage.numbers: >-
    the number at {square} tells more, since its likeliest comes only {ours} of the time, against {theirs} at {rival}
  guess.advantage.clear: >-
    by a rough reckoning, the undecided neighbours of {square} are all safe {ours} of the time, and those of {rival}
    only {theirs}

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
