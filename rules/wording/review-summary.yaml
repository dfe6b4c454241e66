name: review-summary
about: The summary of one reviewed game.
wording:
  # {moves} and {mines} are counts with their nouns, and {text} is a move's verdict.
  review.board: "{width}x{height} with {mines}"
  review.headline.won: "Won in {moves}, on {board}."
  review.headline.unearned: "Called won after {moves}, though only {cleared} was cleared, on {board}."
  review.headline.lost: "Lost after {moves}, with {cleared} cleared, on {board}."
  review.headline.unfinished: "Unfinished after {moves}, with {cleared} cleared, on {board}."
  review.decider.fatal: "Move {move} lost it. {text}"
  review.decider.risk: "Move {move} was the biggest risk, and it came off. {text}"
  review.decider.hardest: "There was no guess, and move {move} was the hardest to see. {text}"
  review.decider.none: "No one move decided it: there was no guess."

  # {fate} is one of the four phrases that follow.
  review.luck.none: "No guesses, so luck played no part."
  review.luck.undecided: "No guess was found among the moves that could be judged."
  review.luck.unknown: "The odds of surviving the guesses are undecided, so luck cannot be judged."
  review.luck.undone.one: "A death was undone, which showed where a mine was, so luck cannot be judged."
  review.luck.undone.several: "{count} deaths were undone, which showed where mines were, so luck cannot be judged."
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

  # Lessons. {lesson} is one of these first four, and {places} lists its moves.
  review.missed: "missing {pattern}"
  review.habit.hunch_flag: "Flagging on a hunch"
  review.habit.wrong_flag: "Flagging a plainly safe square"
  review.habit.poor_guess: "Choosing a poor guess"
  review.lesson: "{lesson}: {places}."
  review.lesson.exact: "{lesson} cost {cost}: {places}."
  review.lesson.estimate: "{lesson} cost about {cost}: {places}."

  # Pace and clicks. {work} is one of these first two.
  review.bbbv: "3BV {needed}"
  review.bbbv.part: "3BV {made} of {needed}"
  review.pace: "{work} in {seconds} s: {rate} 3BV/s."
  review.pace.time: "{seconds} s."
  review.click_count.one: "{count} click"
  review.click_count.several: "{count} clicks"
  review.clicks: "{clicks}, {wasted} wasted"
  review.clicks.ioe: "IOE {value}"
  review.clicks.zini: "ZiNi {value}"
  review.clicks.path: "mouse path {value} px"
  review.clicks.wasted: "Wasted: {kinds}."
  review.clicks.at_square: "{square} ({count})"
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

  # What the reader of a game's file has to say.
  review.file.one_of_several: "The log holds {count} games; this is game {game}."
  review.file.seen_before: "The player had seen this layout before (UPK mode)."
  review.file.named_mode: "The game's mode was {mode}, but it is read by the classic rules."
  review.file.other_mode: "The game was not in classic mode, but it is read by the classic rules."
  review.file.other_result: "The file's own result differs from what its clicks lead to; it may be damaged."
  review.file.restarted: "The game was restarted; only the last attempt is read."
  review.file.solved: "The player asked for the solution, so the game ends there."
  review.file.undone_deaths.one: "The player hit a mine and took the move back. That move is not reviewed."
  review.file.undone_deaths.several: "The player hit a mine {count} times and took each move back. Those moves are not reviewed."
  review.file.unknown_date: "The Timestamp {timestamp} could not be read, so the game has no date."
