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
  direction.up: up
  direction.up_right: up-right
  direction.right: right
  direction.down_right: down-right
  direction.down: down
  direction.down_left: down-left
  direction.left: left
  direction.up_left: up-left
  folded.unknowns: fewer values left for the unknowns
  subject.given: "{subject} (given that {given})"

  entails.value: "{subject} can only count {values}, so {conclusion}"
  entails.value_given: "{subject} can only count {values}, and {given}, so {conclusion}"
  entails.clue: "{subject} can be met only if {conclusion}"
  entails.clue_given: "since {given}, {subject} can be met only if {conclusion}"
  entails.rule: "{subject} can keep to the rule only if {conclusion}"
  entails.rule_given: "since {given}, {subject} can keep to the rule only if {conclusion}"
  entails.total: "counting every mine found so far, the total can be met only if {conclusion}"
  entails.declared: "the rule allows only that {conclusion}"
  entails.declared_given: "{given}, so {conclusion}"

  clashes.value: "{subject} can only count {values}, and that does not fit what it shows"
  clashes.value_given: "{subject} can only count {values}, which cannot be when {given}"
  clashes.clue: "{subject} cannot be met"
  clashes.clue_given: "{subject} cannot be met when {given}"
  clashes.rule: "{subject} cannot keep to the rule"
  clashes.rule_given: "{subject} cannot keep to the rule when {given}"
  clashes.total: "counting every mine found so far, the total cannot be met"
  clashes.declared: "an unknown has no value left"
  clashes.declared_given: "it cannot be that {given}"
