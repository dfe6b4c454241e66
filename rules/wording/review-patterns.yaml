name: review-patterns
about: What reviews and drills call patterns, and other kinds of proof.
wording:
  # A `title` stands by itself, and a `phrase` inside a sentence, as in "by {pattern}". {name} is a pattern's name, with
  # its translation if it has one. A key that ends in `of.NAME` is used in place of the others, for that name alone.
  review.pattern.title.named: "{name}"
  review.pattern.title.clues: "{count}-clue deduction"
  review.pattern.title.rules: "{rules} rule"
  review.pattern.title.of.single clue: single clue
  review.pattern.title.of.many-clue deduction: many-clue deduction
  review.pattern.title.of.variant rule: variant rule
  review.pattern.phrase.named: "the {name} pattern"
  review.pattern.phrase.clues: "a {count}-clue deduction"
  review.pattern.phrase.rules: "the {rules} rule"
  review.pattern.phrase.of.single clue: a single clue
  review.pattern.phrase.of.eight-clue deduction: an eight-clue deduction
  review.pattern.phrase.of.many-clue deduction: a many-clue deduction
  review.pattern.phrase.of.variant rule: the variant rule
  review.pattern.phrase.of.T-pattern: the T-pattern
  review.pattern.phrase.of.Dependency chain: dependency chain
  review.pattern.phrase.of.Mine counting: mine counting
  review.pattern.phrase.of.Combinations: combinations

  # A pattern's picture.
  review.pattern.mines_left.one: "The board has {count} mine left."
  review.pattern.mines_left.several: "The board has {count} mines left."
  review.pattern.key: "# is covered, F a known mine, and _ uncovered or off the board. It holds turned or mirrored too."
  review.pattern.look_up: "`{command}` draws a pattern and proves it."
