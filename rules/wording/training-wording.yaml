name: training-wording
about: Drills, their hints and solutions, and a sitting of them in the terminal.
wording:
  # The topics that are no pattern: kinds of guess, and difficulties.
  review.drill.topic.50/50: 50/50
  review.drill.topic.best guess: best guess
  review.drill.topic.easy: easy
  review.drill.topic.medium: medium
  review.drill.topic.hard: hard
  review.drill.topic.expert: expert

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
  review.drill.mines_in_all: "The board holds {mines} in all, and any flags are right."
  review.drill.mines_left.one: "{count} mine is left."
  review.drill.mines_left.several: "{count} mines are left."
  review.drill.mines_left.flagged.one: "{count} mine is left, and the flags are right."
  review.drill.mines_left.flagged.several: "{count} mines are left, and the flags are right."

  review.drill.hint.numbers.one: "Use the number at {clues}."
  review.drill.hint.numbers.several: "Use the numbers at {clues}."
  review.drill.hint.numbers.total.one: "Set the number at {clues} against the mines that are left."
  review.drill.hint.numbers.total.several: "Set the numbers at {clues} against the mines that are left."
  review.drill.hint.pattern: "It takes {pattern}."
  review.drill.hint.part: "Look between {first} and {last}."

  # How to see each topic of the course.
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
  review.drill.about.best guess: >-
    The safest square is often best, but a slightly riskier one can beat it if its number settles other squares.

  # Marking an answer.
  review.drill.flagged: "{square} is flagged already"
  review.drill.uncovered: "{square} is uncovered already"
  review.drill.right: "Right."
  review.drill.right.safe: "Right: {square} is safe, by {pattern}."
  review.drill.right.mine: "Right: {square} is a mine, by {pattern}."
  review.drill.own_square.safe: "In your game, the square to see was {square}, which is safe too."
  review.drill.own_square.mine: "In your game, the square to see was {square}, which is a mine too."
  review.drill.reason.shows_it: "Your reason shows it."
  review.drill.reason.mostly_spare: "Most of what you pointed to is not needed, so this does not count as solved."
  review.drill.reason.proof: "This is how to prove it:"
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
  # Each gap is one of the two clauses above.
  review.drill.wins.both: "{answer} and {best}"

  # A sitting. The words that are typed (hint, show, quit) are the same in every language.
  review.sitting.keys: "Type a square, such as C4; hint for a hint, show to see the proof, or quit."
  review.sitting.point: "Which numbers prove {square}? Type their squares, such as B2 C2, and add total if you count the mines left."
  review.sitting.drill: "Drill {number} of {count}. {title}"
  review.sitting.hint: "Hint {number} of {count}: "
  review.sitting.none_due: "No drill is due, so these are new."
  review.sitting.due.one: "{count} drill is due."
  review.sitting.due.several: "{count} drills are due."
  review.sitting.due.then_new.one: "{count} drill is due, and new ones follow."
  review.sitting.due.then_new.several: "{count} drills are due, and new ones follow."
  review.sitting.due.next_time.one: "{count} drill is due next time."
  review.sitting.due.next_time.several: "{count} drills are due next time."
  review.sitting.solved: "Solved {solved} of {count}."
  review.sitting.solved.not_all: "Solved {solved} of {count}. What you missed will come back."
  review.sitting.passed: passed
  review.sitting.studied.none: "Reviewed {games}, and found nothing new to drill."
  review.sitting.studied.one: "Reviewed {games}, and made {count} new drill."
  review.sitting.studied.several: "Reviewed {games}, and made {count} new drills."
  review.sitting.weaknesses: "To work on: {topics}."
  review.sitting.no_weakness: "No weakness stands out, so the course follows."
  review.sitting.imported: "Added to the progress in {file}."
  review.sitting.kept_in: "Progress is kept in {file}."
