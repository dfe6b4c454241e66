name: solution-wording
about: What `check` says of a position's solutions, and of whether logic alone finishes a layout.
wording:
  solutions.exactly_one: It has exactly one solution.
  # {difference} is one of the two clauses below.
  solutions.more_than_one: "It has more than one solution: {difference}."
  solutions.open_counts: >-
    It has more than one solution: the mined squares are certain, but not how many mines lie on {squares}.
  solutions.with_or_without: "the numbers fit both with and without {squares} mined"
  solutions.swapped: "the numbers fit just as well with {added} mined in place of {removed}"
  solutions.undecided: "Whether it has just one solution is undecided: the work ran out."
  solutions.spare.progress: Looking for spare clues
  solutions.spare.too_large: The board is too large to look for spare clues.
  solutions.spare.no_clue: "No clue is spare: each is needed for that."
  solutions.spare.single: "One clue is spare: without {clue}, there is still one solution."
  solutions.spare.some: >-
    {count} of its {all} clues are spare: {clues}. Any one of them can go, though perhaps not several together.
  solutions.spare.undecided.one: "The work ran out with {count} clue undecided, which may be spare."
  solutions.spare.undecided.several: "The work ran out with {count} clues undecided, which may be spare."

  # {start} is a list of squares, or `its_clues`. {steps} is a count with its noun, such as "12 steps".
  no_guess.progress: Playing by logic
  no_guess.its_clues: its clues
  no_guess.solved: "No guess is needed: from {start}, logic finishes it in {steps}."
  no_guess.stuck.one: >-
    A guess is needed: from {start}, logic ends after {steps}, with {count} safe square left and none of them certain.
  no_guess.stuck.several: >-
    A guess is needed: from {start}, logic ends after {steps}, with {count} safe squares left and none of them
    certain.
  no_guess.undecided: "Whether a guess is needed is undecided: the work ran out after {steps}."
  no_guess.not_tested: Whether it needs a guess was not tested, since the layout is at fault.
  no_guess.difficulty.easy: "It is easy: the hardest step is number {step}."
  no_guess.difficulty.medium: "It is medium: the hardest step is number {step}."
  no_guess.difficulty.hard: "It is hard: the hardest step is number {step}."
  no_guess.difficulty.expert: "It is expert: the hardest step is number {step}."
