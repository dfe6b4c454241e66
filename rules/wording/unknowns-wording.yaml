name: unknowns-wording
about: The sentences for what a variant hides besides the mines.
wording:
  # An unknown whose file gives it no words of its own.
  unknown.truth.is: "{name} is true"
  unknown.truth.is_not: "{name} is false"
  unknown.truth_of.is: "{name} is true for {place}"
  unknown.truth_of.is_not: "{name} is not true for {place}"
  unknown.value.is: "{name} is {value}"
  unknown.value.is_not: "{name} is not {value}"
  unknown.value_of.is: "{name} for {place} is {value}"
  unknown.value_of.is_not: "{name} for {place} is not {value}"
  unknown.likewise: "{clause} (and likewise for {owners})"
  direction.up: upward
  direction.up_right: up-right
  direction.right: rightward
  direction.down_right: down-right
  direction.down: downward
  direction.down_left: down-left
  direction.left: leftward
  direction.up_left: up-left
  # Where a square may hold two mines, and both whether it is mined and how often are settled.
  holds.just_one.one: "{squares} holds just one mine"
  holds.just_one.several: "{squares} hold just one mine each"
  holds.two_mines.one: "{squares} holds two mines"
  holds.two_mines.several: "{squares} hold two mines each"
  folded.unknowns: fewer values left for the unknowns
  subject.given: "{subject} (given that {given})"

  entails.value: "{subject} can only count {values}, so {conclusion}"
  entails.value_given: "{subject} can only count {values}, and {given}, so {conclusion}"
  entails.clue: "{subject} can be met only if {conclusion}"
  entails.clue_given: "since {given}, {subject} can be met only if {conclusion}"
  entails.rule: "{subject} can keep to the rule only if {conclusion}"
  entails.rule_given: "since {given}, {subject} can keep to the rule only if {conclusion}"
  entails.board: 'by the rule "{rule}", {conclusion}'
  entails.board_given: '{given}, so by the rule "{rule}", {conclusion}'
  entails.total: "counting every mine found so far, the total can be met only if {conclusion}"
  entails.declared: "the rule allows only that {conclusion}"
  entails.declared_given: "{given}, so {conclusion}"

  clashes.value: "{subject} can only count {values}, and that does not fit what it shows"
  clashes.value_given: "{subject} can only count {values}, which cannot be when {given}"
  clashes.clue: "{subject} cannot be met"
  clashes.clue_given: "{subject} cannot be met when {given}"
  clashes.rule: "{subject} cannot keep to the rule"
  clashes.rule_given: "{subject} cannot keep to the rule when {given}"
  clashes.board: 'the rule "{rule}" cannot be kept'
  clashes.board_given: 'the rule "{rule}" cannot be kept when {given}'
  clashes.total: "counting every mine found so far, the total cannot be met"
  clashes.declared: "an unknown has no value left"
  clashes.declared_given: "it cannot be that {given}"
