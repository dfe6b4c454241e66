name: wording
about: The sentences of the proofs that are found by search. A rule file may replace any of them.
wording:
  rule: 'Rule: "{rule}."'
  trusted: "The flags are taken on trust: {conclusion}."

  # What one fact settles.
  count.clear: "{subject} allows no mine, so {conclusion}"
  count.satisfied: "{subject} already has {mines}, and can take no more, so {conclusion}"
  count.met: "{subject} is satisfied by {mines}, so {conclusion}"
  count.full: "{subject} needs {need} and has only {squares} left, so {conclusion}"
  count.crowded: "{subject} would have too many mines around it, with {mines}, so {conclusion}"
  count.lonely: "{subject} would have no room for the mines that it needs around it, so {conclusion}"
  count.unfit: "{subject} could not have the right number of mines around it, so {conclusion}"
  weights.intro: "the mines round {subject} must add up to {totals}, where {weights}"
  other_way.sum: "with {assumption} they could only come to {values}, so {conclusion}"
  other_way.shown: "with {assumption}, {subject} could only show {values}, so {conclusion}"
  cases.one: "{subject} can be met in only one way, {ways}, so {conclusion}"
  cases.few: "{subject} can be met only {ways}, so {conclusion}"
  cases.other_way: "with {assumption}, no filling of its other squares gives {subject}, so {conclusion}"
  piece.ways: "the piece that holds the mine at {mine} can only go on through {ways}, so {conclusion}"
  piece.none: "no piece fits over {mine}, so {conclusion}"
  connect.stranded: "{squares} cannot be joined to {goal}, as {others} close the way, so {conclusion}"
  connect.bridge: "the only way from {start} to {goal} runs through {squares}, so {conclusion}"
  connect.closes_ring: "{ends} are already joined, and {squares} would close a loop, so {conclusion}"
  total.none_left: "that is the last of the mines, so {conclusion}"
  total.full: "the mines left need every covered square, so {conclusion}"
  forces: "{subject} then holds only if {conclusion}"

  # How one fact fails.
  fails.too_many: "{subject} has too many mines{around}: {mines}"
  fails.too_few: "{subject} needs {need} and has {room}"
  fails.between: "{subject} has exactly {count}, which is not allowed"
  fails.share: "{total} cannot be shared out equally, so {subject} cannot have its share"
  fails.indivisible: "{total} cannot be split into {subject}"
  fails.sum: "the mines round {subject} must add up to {totals}, but can only come to {values}"
  fails.shown: "{subject} could only show {values}"
  fails.piece: "the mine at {mine} has no room for the rest of its piece"
  fails.crowded: "the mines at {mines} cannot all be fitted into separate pieces"
  fails.apart: "{start} is cut off from {goal}"
  fails.ring: "{squares} form a loop"
  fails.total_exceeded: "that makes {count}, more than the total of {total}"
  fails.total_too_small: "{left}, yet at least {count} are needed: {holdings}"
  fails.total_too_large: "{left}, yet there is room for only {count}: {holdings}; and there {others}"
  fails.total_no_room: "{left}, with only {squares} to hold them"
  fails.other: "{subject} cannot be met"

  # Carrying bounds from set to set.
  bound.sum: "take {subjects} together, as they share no square."
  bound.most: "{subject} allows at most {count} in {squares}."
  bound.least: "{subject} puts at least {count} in {squares}."
  bound.spill: "{subject} needs {need}, and only {spare} can go in {outside}, so it puts at least {count} in {squares}."
  bound.then_least: "{subject} needs {need}, so it puts at least {count} in {squares}."
  bound.then_most: "{subject} allows only {need}, which leaves at most {count} for {squares}."
  bound.narrowed: "only {spare} can go in {outside}, which leaves at least {count} for {squares}."
  bound.mines: "{subject} needs {need}, and has only {squares} besides those, so {conclusion}."
  bound.clash_mines: "but {subject} needs {need}, and has {squares} besides those."
  bound.clash_safe: "but {subject} allows only {need}."
  bound.safe: "that is all that {subject} allows, so {conclusion}."

  # Supposing, and following it to a contradiction.
  suppose.start: "suppose {assumption}."
  suppose.then: "then {clause}."
  suppose.but: "but then {clause}."
  suppose.split: "now {square} is either a mine or safe."
  suppose.case: "case {label}: {assumption}."
  suppose.aside: "what if {assumption}?"
  suppose.aside_end: "so {conclusion}."
  suppose.end: "so {conclusion}."
  suppose.end_cases: "every case fails, so {conclusion}."
  suppose.alike: "the same goes for {squares}."
  suppose.too_long: >-
    from there, {subjects} cannot all be met, but showing it takes more than {cases} cases, too many to spell out.
  conflict.start: "{subjects} cannot all be right."
  conflict.not_minimal: "the work allowed ran out while narrowing this down, so some of these clues may not be needed."
  conflict.trusted: "the flags were taken as mines here, so the fault may lie with the flag at {flags}."
  conflict.pair: "{subjects} cannot both be right."
  conflict.rules: "no layout of this board{total} satisfies {rules}, whatever the numbers say."
examples:
  - about: Bounds carried from two 1s to a 3.
    board: |
      ####
      #31_
      #1__
      #___
    mines: [A1]
    fires: [bounds]
    never: [suppose]
