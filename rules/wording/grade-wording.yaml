name: grade-wording
about: The grade of a move and its reason, and the marks for many answers.
wording:
  # {truth} is a clause such as "A1 is safe".
  grade.proven: "Proven: {truth}."
  grade.follows: "Proven: {truth}, and your reason shows it."
  grade.does_not_follow: "{truth}, but your reason does not show it."
  grade.unproven: "Not proven: {square} could be either."
  grade.wrong: "Wrong: {truth}."
  grade.undecided: "{square} is undecided: the work allowed ran out."
  # These two follow a sentence that starts with a condition.
  grade.then_follows: Your reason then shows it.
  grade.then_does_not_follow: Even then, your reason does not show it.

  grade.spare: "You do not need {subjects}."
  grade.chance: "The chance of a mine at {square} is {chance}."
  grade.against.clues.one: "{subjects} proves that."
  grade.against.clues.several: "{subjects} prove that."
  grade.against.rules: That follows from the rules, without any number.
  grade.unproven_flags.one: "Your flag at {flags} is not proven, so it does not count."
  grade.unproven_flags.several: "Your flags at {flags} are not proven, so they do not count."
  grade.incomplete: The work allowed ran out before every part of this grade was settled, so a shorter reason may exist.
  grade.as_read: "This takes the board as it was read. In doubt: {doubts}."

  # {arrangement} is a phrase such as "a mine at A1", or one of the three below.
  grade.allows.board: "The whole board also allows {arrangement}."
  grade.allows.numbers.none: "With no number cited, the board also allows {arrangement}."
  grade.allows.numbers.one: "Your number also allows {arrangement}."
  grade.allows.numbers.several: "Your {count} numbers also allow {arrangement}."
  grade.allows.with_total.none: "The total alone also allows {arrangement}."
  grade.allows.with_total.one: "Your number and the total also allow {arrangement}."
  grade.allows.with_total.several: "Your {count} numbers and the total also allow {arrangement}."
  grade.arrangement.mines_first: "{mines}, with {safe} safe"
  grade.arrangement.safe_first: "{safe} to be safe, with {mines}"
  grade.arrangement.safe: "{safe} to be safe"
  # {values} is a clause such as "there is a liar at B2".
  grade.unknowns: "In that arrangement, {values}."

  grade.rules_out.clues.one: "{subjects} rules that out."
  grade.rules_out.clues.several: "Together, {subjects} rule that out."
  # {how} is one of the clauses below.
  grade.rules_out.since: "{subject} rules that out: {how}."
  grade.breaks.too_many: "that would give it {mines}"
  grade.breaks.too_few.none: it would have no place left for a mine
  grade.breaks.too_few.several: "it would have room for only {mines}"

  # The drawing.
  grade.drawn.reason: "An arrangement that your reason allows, which is not the real one:"
  grade.drawn.board: "One arrangement that fits the whole board:"
  grade.on_page.reason: The mines on the board show an arrangement that your reason allows. It is not the real one.
  grade.on_page.board: The mines on the board show one arrangement that fits all the numbers.
  grade.legend.cited: "[ ] cited"
  grade.legend.spare: ( ) spare
  grade.legend.missing: ( ) missing
  grade.see_why: "`cogsweeper explain` with `--why {square}` gives the proof."

  # Many answers.
  grade.marks.line: "Line {line}"
  grade.marks.labelled: "Line {line} ({labels})"
  grade.marks.drill: "drill {number}"
  grade.marks.passed: "{answer}: passed."
  grade.marks.passed_without_reason: "{answer}: passed, with no reason given."
  grade.marks.failed: "{answer}: not passed."
  grade.marks.summary.one: "{passed} of {count} answer passed."
  grade.marks.summary.several: "{passed} of {count} answers passed."
  grade.marks.unread.one: "{count} more line could not be marked."
  grade.marks.unread.several: "{count} more lines could not be marked."

  # Making a claim on a board in the app.
  app.claim.about: "Test a claim of your own: a move, and the numbers that prove it"
  app.claim.title: "Test a claim"
  app.claim.heading: "Your claim"
  app.claim.kind: "What the square is"
  app.claim.kind.safe: "Safe"
  app.claim.kind.mine: "Mine"
  app.claim.total: "I use the total too"
  app.claim.check: "Check"
  app.claim.clear: "Start again"
  app.claim.pick_square: "Pick a covered square, and then the numbers that prove it."
  app.claim.says.safe: "You say that {square} is safe."
  app.claim.says.mine: "You say that {square} is a mine."
  app.claim.pick_numbers: "Now pick the numbers that prove it."
  app.claim.numbers: "You point to {clues}."
  app.train.reasons: "Ask for my reason"
  app.train.reasons.about: "You point to the numbers that prove each move, so a lucky click does not count."
