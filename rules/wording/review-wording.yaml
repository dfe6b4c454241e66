name: review-wording
about: The sentences of game reviews, of the report on many games, and of drills. A rule file may replace any of them.
wording:
  # Pieces.
  review.chance: "{a} {figure} chance"
  review.chance.about: "about {a} {figure} chance"
  review.chance.tiny: "a chance of {figure}"
  review.risk: "had {chance} of a mine"
  review.risk.sure: "had to hold a mine between them"
  review.risk.unknown: "could have held a mine"
  review.how.clue: ", from a single clue"
  review.how.clues: ", from single clues"
  review.how.recalled: ", from what was deduced before"
  review.how.pattern: ", by {pattern}"
  review.chord: "The chord opened {squares}, which"
  review.trusted_at: "{square} (trusted at move {move})"
  review.flag_at: "{square} (move {move})"

  # One move.
  review.first.given: "{square} was uncovered at the start."
  review.first.mine: "The first probe, at {square}, hit a mine."
  review.first.area: "The first probe, at {square}, opened {count} squares."
  review.first.number: "The first probe, at {square}, opened no area."
  review.impossible: "No layout fits what the game had shown, so this move cannot be judged."
  review.undecided: "It is undecided whether this move was certain."
  review.undecided.risk: "It is undecided whether this move was certain. {subject} {risk}."
  review.proven: "{subject} {was} provably safe{how}."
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
  review.relied.hunch: "The {move} relied on the hunch {flags} at {places}."
  review.relied.wrong: "The {move} relied on the wrong {flags} at {places}."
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
  review.flag.undecided: "It is undecided whether {square} was provably a mine."
  review.unflag: "The flag came off {square}."
  review.unflag.safe: "The flag came off {square}, which was provably safe."
  review.unflag.mine: "The flag came off {square}, though it was provably a mine."
  review.pause.safe: "{square} was provably safe{how}."
  review.pause.flagged: "The flagged {square} was provably safe{how}."
  review.pause.guess: "No square was provably safe: it was time to guess."
  review.pause.undecided: "No safe square could be proved."

  # One game.
  review.board: "{width}x{height} with {mines}"
  review.headline.won: "Won in {moves}, on {board}."
  review.headline.unearned: "Called won after {moves}, though only {cleared} was cleared, on {board}."
  review.headline.lost: "Lost after {moves}, with {cleared} cleared, on {board}."
  review.headline.unfinished: "Unfinished after {moves}, with {cleared} cleared, on {board}."
  review.decider.fatal: "Move {move} lost it. {text}"
  review.decider.risk: "Move {move} was the biggest risk, and it came off. {text}"
  review.decider.hardest: "There was no guess, and move {move} was the hardest to see. {text}"
  review.decider.none: "No one move decided it: there was no guess."
  review.luck.none: "No guesses, so luck played no part."
  review.luck.undecided: "No guess was found among the moves that could be judged."
  review.luck.unknown: "The odds of surviving the guesses are undecided, so luck cannot be judged."
  review.luck.one: "One guess, with {chance} of surviving it: {fate}."
  review.luck.two: "2 guesses, with {chance} of surviving both: {fate}."
  review.luck.many: "{count} guesses, with {chance} of surviving them all: {fate}."
  review.lucky: lucky
  review.unlucky: unlucky
  review.held: the odds held
  review.caught_up: the odds caught up
  review.skill.proven: "Probes and chords that were provably safe: {proven} of {judged}."
  review.skill.faults: "Mistakes: {faults}."
  review.skill.faultless: "No mistake was found."
  review.skill.avoidable: "Together they gave up {chance} of winning, each counted on what the earlier ones had left."
  review.fault.needless_guess: "1 needless guess"
  review.faults.needless_guess: "{count} needless guesses"
  review.fault.forced_guess: "1 poor guess"
  review.faults.forced_guess: "{count} poor guesses"
  review.fault.proven_mine: "1 provable mine opened"
  review.faults.proven_mine: "{count} provable mines opened"
  review.fault.wrong_flag: "1 wrong flag"
  review.faults.wrong_flag: "{count} wrong flags"
  review.missed: "missing {pattern}"
  review.habit.hunch_flag: "Flagging on a hunch"
  review.habit.wrong_flag: "Flagging a plainly safe square"
  review.habit.poor_guess: "Choosing a poor guess"
  review.lesson: "{lesson}: {places}."
  review.lesson.exact: "{lesson} cost {cost}: {places}."
  review.lesson.estimate: "{lesson} cost about {cost}: {places}."
  review.bbbv: "3BV {needed}"
  review.bbbv.part: "3BV {made} of {needed}"
  review.pace: "{work} in {seconds} s: {rate} 3BV/s."
  review.pace.time: "{seconds} s."
  review.clicks: "{clicks}, {wasted} wasted"
  review.clicks.ioe: "IOE {value}"
  review.clicks.zini: "ZiNi {value}"
  review.clicks.path: "mouse path {value} px"
  review.clicks.wasted: "Wasted: {kinds}."
  review.clicks.hot_spots: "Most at {squares}."
  review.waste.idle_probe: "probes that opened nothing ({count})"
  review.waste.idle_flag: "right clicks that flagged nothing ({count})"
  review.waste.idle_chord: "chords that opened nothing ({count})"
  review.waste.flag_removed: "flags taken off ({count})"
  review.waste.wrong_flag: "flags on safe squares ({count})"
  review.waste.flag_put_back: "flags put back ({count})"
  review.waste.mine_hit: "mines hit ({count})"
  review.note.long: "This game is long, so a routine move has its proof only when asked for with {option}."
  review.note.ran_out: "The work allowed for one review ran out, so the later moves are undecided."
  review.note.agent: "The file holds a layout and no moves, so the agent played it, without seeing the mines."
  review.note.first: "A layout promises nothing about the first probe; {option} starts the agent elsewhere."
  review.note.true_numbers: "The agent was shown the numbers that the mines give."
  review.note.bayes: "This game is long, so past move {move} Bayes' rule needs {option}."

  # Many games.
  review.report.headline: "{games}: {won} won ({share}) and {lost} lost."
  review.report.headline.unfinished: "{games}: {won} won ({share}), {lost} lost and {unfinished} unfinished."
  review.report.luck: "With average luck you would have won {expected}. You won {won}: {luck}."
  review.report.luck.even: "neither lucky nor unlucky"
  review.report.luck.good: "good luck, within what chance often gives"
  review.report.luck.bad: "bad luck, within what chance often gives"
  review.report.luck.good.rare: "unusually good luck"
  review.report.luck.bad.rare: "unusually bad luck"
  review.report.trend: "Mistakes cost {early} a game in the first half of these games, and {late} in the second."
  review.report.trend.pace: "The pace went from {early} to {late} 3BV/s."
  review.report.trend.few: "There are too few games to show a trend."
  review.report.trend.undated: "{games} {have} no date, which leaves {dated} to put in order."
  review.report.trend.by_file:
    "{games} {have} no date, so the order is that of the files, and may not be the order of play."
  review.report.clicks: "{clicks} in {games} that record them, {share} wasted; IOE {ioe}."

  # Drills.
  review.drill.title.course: "Stage {stage} of {stages}: {topic}"
  review.drill.title.weakness: "More on a weakness: {topic}"
  review.drill.title.own: "From {origin}"
  review.drill.title.again: "One that you have met before"
  review.drill.origin: "{file}, move {move}"
  review.drill.ask.safe: "Find a safe square."
  review.drill.ask.mine: "Find a mine."
  review.drill.ask.guess: "Nothing is certain. Find the guess that wins most often."
  review.drill.ask.fifty_fifty: "Nothing is certain. Find a 50/50 that no later number can settle."
  review.drill.blanks: "Blank squares are safe, but show no number."
  review.drill.left: "{mines} {are} left."
  review.drill.left.flagged: "{mines} {are} left, and the flags are right."
  review.drill.hint.pattern: "It takes {pattern}."
  review.drill.hint.part: "Look between {first} and {last}."
  review.drill.hint.clues: "Use the {numbers} at {clues}."
  review.drill.hint.clues.total: "Set the {numbers} at {clues} against the mines that are left."
  review.drill.about.single clue: >-
    A number with as many covered neighbours as it needs has mines on them all. One that has all its flags has no more.
  review.drill.about.1-1: >-
    If one 1 touches only squares that another 1 touches too, they share their mine, and the other's remaining square
    is safe.
  review.drill.about.1-2: >-
    A 2 can get only one mine from the squares that it shares with a 1. If it has just one other square, that is a mine.
  review.drill.about.1-2C: >-
    Along a wall, a 2 beside a 1 has a mine on its far side. It then shares the 1's mine, so the 1's far side is safe.
  review.drill.about.1-2-1: "Along a wall, 1-2-1 has its mines beside the 1s, and the square beside the 2 is safe."
  review.drill.about.1-2-2-1: "Along a wall, 1-2-2-1 has its mines beside the 2s, and the squares beside the 1s are safe."
  review.drill.about.1-1R: "Take each number's flags off it, and look for 1-1 in what is left."
  review.drill.about.1-2R: "Take each number's flags off it, and look for a 1 beside a 2 in what is left."
  review.drill.about.1-2-1R: "Take each number's flags off it, and look for 1-2-1 in what is left."
  review.drill.about.H1: "A 1 in a hole in a wall shares its mine with the 1 behind it, so the squares beyond it are safe."
  review.drill.about.1-3-1 corner: >-
    Each 1 lets the 3 on the corner have only one mine from its side, so the third is on the corner's diagonal.
  review.drill.about.three-clue deduction: >-
    Work out what one number says about the squares that it shares with a second, and carry that on to a third.
  review.drill.about.Mine counting: >-
    Add up what the numbers need, counting no square twice, and set that against the mines that are left.
  review.drill.about.50/50: >-
    Look for squares that share a mine, where each square around them is a mine or touches them alike.
  review.drill.about.best guess: "Safety is not all: a good guess also shows a number that settles other squares."
  review.drill.flagged: "{square} is flagged already"
  review.drill.uncovered: "{square} is uncovered already"
  review.drill.right: "Right."
  review.drill.right.safe: "Right: {square} is safe, by {pattern}."
  review.drill.right.mine: "Right: {square} is a mine, by {pattern}."
  review.drill.wrong: "Not the best."
  review.drill.wrong.safe: "No: {square} is safe."
  review.drill.wrong.mine: "No: {square} is a mine."
  review.drill.wrong.open: "No: {square} could be either."
  review.drill.wrong.risky: "No: {square} could be either, with {chance} of a mine."
  review.drill.wrong.fifty_fifty: "No: {square} is not part of one."
  review.drill.answer.safe: "{squares} is safe, by {pattern}."
  review.drill.answers.safe: "{squares} are safe, by {pattern}."
  review.drill.answer.mine: "{squares} is a mine, by {pattern}."
  review.drill.answers.mine: "{squares} are mines, by {pattern}."
  review.drill.fifty_fifty: >-
    {squares} are each a mine half the time, and no number, now or later, can tell the two ways apart. Guess there at
    once: the risk cannot be avoided, and what it shows may help elsewhere.
  review.drill.wins: "{square} wins {wins} of games"
  review.drill.wins.estimate: "{square} wins an estimated {wins} of games"

  # No longer used. It stays so that a rule file that replaces it still loads.
  review.needless.trusting: "{subject} {risk}"
