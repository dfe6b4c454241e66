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
  guess.estimate.among-clear: >-
    The estimates may be {error} points out, so {others} may be just as safe. Among those, {square} was picked by a
    rough share of mines and by its chance of having no mine beside it.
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
  guess.held.the-mine: "in {chance} of layouts there is a mine at {squares}"
  guess.held.by-one: "in {chance} of layouts there is a mine at {square}"
  guess.held.on-average: "{squares} hold {mines} mines on average"
  # When no few numbers are the cause, the figure is given without one.
  guess.uneven.safer: >-
    Counted over the whole board, {other} is a mine in {chance} of layouts, which leaves {square} less than an even share.
  guess.uneven.riskier: >-
    Counted over the whole board, {other} is a mine in only {chance} of layouts, which leaves {square} more than an even
    share.
  guess.ways: "There are {ways} equally likely ways to meet {clues} together, and {square} is a mine in {with_a_mine}."

  # What a mine at the guess would ask of other numbers. {demands} is one or two of the three clauses that follow it.
  guess.cost.clears: "A mine at {square} would clear {cleared}, so {demands}."
  guess.cost.forced.one: "{clue} would need another mine, at {squares}"
  guess.cost.forced.several: "{clue} would need mines at {squares}"
  guess.cost.among: "{clue} would still need {need} among {squares}"
  guess.cost.leaves: >-
    A mine at {square} would leave at most {left} for {shared}, so {clue} would need at least {need} elsewhere.
  guess.cost.saves: "One mine at {squares} does the work of two, so it lies there in {chance} of layouts."
  guess.cost.rest: "The other {chance} is split among {squares}, of which {square} takes {risk}."

  # The mines that a mine at the guess would force. {clears} lists guess.chain.clears, and {demand} is guess.cost.forced.
  guess.chain.first: "With a mine at {square}, {clears}, so {demand}."
  guess.chain.next: "Also, {clears}, so {demand}."
  guess.chain.clears: "{clue} would be full and clear {squares}"
  guess.chain.rarer: "Fewer layouts have all of that, so {square} takes less than an even share."

  # What the guess would free. {numbers} is a list of the clauses that follow it.
  guess.frees.if-safe: "If {square} is safe, {numbers}."
  guess.frees.squares: "{number} frees {squares}"
  guess.frees.dead-squares: "{number} frees only {squares}, which would tell nothing new"
  guess.frees.opening: "{number} opens an area"
  guess.frees.wins: "{number} settles the whole board"
  guess.frees.next-guess: "{number} frees nothing, and the safest square is then {next}, at {safe}"
  guess.frees.others-nothing: no other number frees anything
  guess.frees.others-too: every other number gives a safe move too
  guess.frees.others-some: "{numbers} ({chance}) gives a safe move too"
  guess.frees.first-number: "{number} ({chance} of the time)"
  guess.frees.next-number: "{number} ({chance})"
  guess.frees.always: "If {square} is safe, then whatever it shows, {safe}."
  guess.frees.always-by-mines: "If {square} is safe, then whatever it shows, {mines}, and {safe}."
  guess.frees.never-of-use: What it frees would tell nothing new.
  guess.frees.of-no-use: "But after {numbers} ({chance} of the time), what it frees would tell nothing new."
  guess.frees.more: "If {square} shows {number} ({chance} of the time), that frees {squares} as well."
  guess.frees.by-total: "It is the count of mines left that frees {squares}."
  guess.frees.are-safe.one: "{squares} is safe"
  guess.frees.are-safe.several: "{squares} are safe"
  guess.frees.are-mines.one: "{squares} is a mine"
  guess.frees.are-mines.several: "{squares} are mines"
  guess.frees.everything: "If {square} is safe, that settles the whole board, whatever it shows."
  guess.frees.nothing-dead: "{square} can only show {number}, which frees nothing."
  guess.twins.pair: "{squares} are safe together or mines together, so opening either one gives both."
  guess.twins.group: "{squares} are all safe or all mines, so opening any one gives them all."

  # 50/50s. The {witnesses} are the squares whose numbers could tell {squares} apart.
  guess.fifty-fifty.pair: "{squares} are a 50/50 that nothing can ever settle: no number could tell them apart, nor could the total."
  guess.fifty-fifty.group: >-
    {squares} are a 50/50 that nothing can ever settle: their mines can change places with no change to any number,
    or to the total.
  # {swapped} is one of the two phrases that follow these sentences.
  guess.fifty-fifty.whenever: >-
    Any layout with a mine at {square} fits just as well with {swapped}, and no number could ever tell which is right:
    a 50/50.
  guess.fifty-fifty.whenever-with.one: >-
    Any layout with a mine at {square} has one at {witnesses} too. It then fits just as well with {swapped}, and no number
    could ever tell which is right: a 50/50.
  guess.fifty-fifty.whenever-with.several: >-
    Any layout with a mine at {square} has mines at {witnesses} too. It then fits just as well with {swapped}, and no
    number could ever tell which is right: a 50/50.
  guess.fifty-fifty.moved: "that mine at {other} instead"
  guess.fifty-fifty.swapped: "the mines and safe squares among {squares} swapped"
  guess.fifty-fifty.last: "{squares} are a 50/50 that nothing can ever settle: every square that could tell them apart hangs on the same toss."
  guess.fifty-fifty.open: "{squares} are a 50/50 for now; a number at {witnesses} could still settle it."
  guess.fifty-fifty.open-elsewhere: "{squares} are a 50/50 for now; what is found elsewhere may yet settle it."
  guess.fifty-fifty.looming: "In {chance} of layouts, {squares} are a 50/50 that no number could settle."
  guess.fifty-fifty.looming-with.one: "In {chance} of layouts, a mine at {witnesses} seals {squares} into a 50/50."
  guess.fifty-fifty.looming-with.several: "In {chance} of layouts, mines at {witnesses} seal {squares} into a 50/50."
  guess.fifty-fifty.corner: A corner is best taken early, since one left till last can end in a 50/50.
  guess.fifty-fifty.lost-anyway: >-
    Half of those games would be lost anyway, so {square} really costs at most {added}, not its full risk of {risk}.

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
  guess.wins.later: >-
    The difference lies in the guesses that follow: they lose {ours} of games after {square}, and {theirs} after {rival}.
  guess.wins.later-never: >-
    Once {square} is safe the rest can be cleared with no more risk, while {rival} leaves guesses that lose {theirs} of
    the time.
  guess.wins.same: "would do as well"
  guess.wins.no-more: "wins no more"
  guess.wins.level: "Played out to the end, {square} wins at least {share}, and so does {rival}."
  guess.afterwards: "the risk at {square} would still have to be taken afterwards"

  # A metric that decides. {say} is the metric's own `say`, and {advantage} one of the clauses guess.advantage.*.
  guess.by.metric: "{square} is better because {say} ({figures})"
  guess.by.metric.plain: "{square} is better because {say}"
  guess.by.metric.shown: "{square} is better because {say}: {advantage}"
  guess.by.metric.shown-close: "{square} is a little better because {say}: {advantage}"
  guess.by.metric.later: "play followed a few moves further favours {square}, because {say}"
  guess.by.metric.picked: "the choice goes to {square} because {say}"
  guess.by.metric.figures: "{say} ({figures})"
  guess.by.metric.above-all: "Above all, {square} is better because {say}."
  guess.by.metric.tips: "All told the two are close, and the choice goes to {square} because {say}."
  guess.by.metric.either: "Either will do; {square} is just ahead because {say}."
  guess.by.metric.either-shown: "Either will do; {square} is just ahead because {say}: {advantage}."
  guess.by.about-equal: "all told the two are about equal"
  guess.by.metric.unnamed: "of the metric {metric}"
  guess.by.safety: "The next best, {rival}, is only {safe} safe, and safety decides."
  guess.by.safety-alone: "{rival} is only {safe} safe, and safety decides."
  guess.by.equal: "{equal} would do about as well as {square}."
  guess.by.network: "That judgement is a trained network's, not a rule's."
  guess.by.rough-outlook: "it is less likely to need another guess at once"
  guess.figures.score: "worth {margin} on its score"
  guess.figures.measure: "{ours} against {theirs}"

  # What a player can see that the guess does better than its rival. Each supposes that the square is safe.
  guess.advantage.progress: "{square} gives a safe move {ours} of the time, and {rival} only {theirs}"
  guess.advantage.always: "{square} always gives a safe move, and {rival} only {theirs} of the time"
  guess.advantage.never: "{square} gives a safe move {ours} of the time, and {rival} never does"
  guess.advantage.always-never: "{square} always gives a safe move, and {rival} never does"
  guess.advantage.fewer-neighbours: >-
    with {our_neighbours} against {their_neighbours}, {square} gives a safe move {ours} of the time, and {rival} only
    {theirs}
  guess.advantage.leads-on: >-
    {square} gives a useful safe move {ours} of the time, and {rival} only {theirs}, since a freed square is no use if
    its number is already known
  guess.advantage.leads-on-alone: >-
    {square} gives a useful safe move {ours} of the time, while {rival} frees only squares whose numbers are already known
  guess.advantage.freed: "{square} frees {ours} squares on average, and {rival} only {theirs}"
  guess.advantage.next-guess: >-
    when its number frees nothing, {square} leaves a next guess that is {ours} safe on average, and {rival} only {theirs}
  guess.advantage.next-guess-though: >-
    {square} frees squares less often, but when it frees nothing the next guess is {ours} safe on average, against
    {theirs} after {rival}
  guess.advantage.tighter: >-
    {our_number} at {square} frees {freed}, with only {ours} left in doubt, against {theirs} for the best square that
    {their_number} at {rival} frees
  guess.advantage.numbers: >-
    {rival} shows {their_number} as much as {theirs} of the time, while the commonest number at {square}, {our_number},
    comes only {ours} of the time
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
