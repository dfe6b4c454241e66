name: wording
about: The sentences of the proofs that are found by search. A rule file may replace any of them.
wording:
  rule: 'Rule: "{rule}."'
  trusted: "The flags are taken on trust: {conclusion}."

  # What one fact settles.
  count.clear: "{subject} allows no mine, so {conclusion}"
  count.clear_at: "{subject} allows no mine{around}, so {conclusion}"
  count.satisfied: "{subject} already has {mines}, and can take no more, so {conclusion}"
  count.met: "{subject} is satisfied by {mines}, so {conclusion}"
  count.full: "{subject} needs {need} and has only {squares} left, so {conclusion}"
  count.rest: "{subject} needs {need}, which can only be {squares}"
  count.met_briefly: "{subject} is satisfied, so {conclusion}"
  count.satisfied_briefly: "{subject} can take no more, so {conclusion}"
  count.rest_briefly: "{subject} needs {rest}"
  count.crowded: "{subject} would have too many mines around it, with {mines}, so {conclusion}"
  count.crowded_at: "{subject} would have too many mines{around} ({mines}), so {conclusion}"
  count.lonely: "{subject} would have no room for the mines that it needs around it, so {conclusion}"
  count.lonely_at: "{subject} could not get {least}{around}, so {conclusion}"
  count.unfit: "{subject} could not have the right number of mines around it, so {conclusion}"
  total.none_left: "that is the last of the mines, so {conclusion}"
  total.full: "the mines left need every covered square, so {conclusion}"
  piece.ways: "the piece that holds the mine at {mine} can only go on through {ways}, so {conclusion}"
  piece.none: "no piece fits over {mine}, so {conclusion}"
  connect.stranded: "{squares} cannot be joined to {goal}, as {others} close the way, so {conclusion}"
  connect.bridge: "every way from {start} to {goal} passes {squares}, so {conclusion}"
  connect.safe_bridge: "every safe path from {start} to {goal} passes {squares}, so {conclusion}"
  connect.bridge_of_mines: "mines can join {start} to {goal} only through {squares}, so {conclusion}"
  connect.closes_ring: "{ends} are already joined, and {squares} would close a loop, so {conclusion}"

  # Clues that are no plain count.
  weights.intro: "{subject} needs a sum of {totals}, where a mine {weights}"
  weights.more: "{subject} has {found} from {mines} and needs {totals} more, where a mine {weights}"
  weights.level: "{subject} needs as many mines in {first} as in {second}"
  weights.level_so: "{level}, so {conclusion}"
  weights.level_with: "{level}, and has {mines}, so {conclusion}"
  weights.level_fails: "{level}, and cannot match {mines}"
  weights.each: "at {squares} counts {weight}"
  weights.ways: "that can only be {ways}, so {conclusion}"
  other_way.sum: "with {assumption} they could only come to {values}, so {conclusion}"
  other_way.reading: "with {assumption}, {shown}, so {conclusion}"
  other_way.safe: "{squares} safe"
  other_way.mine: "a mine at {squares}"
  cases.only: "{subject} can be met only if {conclusion}"
  cases.only_with: "{subject}, with {mines}, can be met only if {conclusion}"
  cases.few: "{subject} can be met only {ways}; in each case {conclusion}"
  cases.any_piece: "whichever piece covers {square}, {conclusion}"
  cases.mines: "with {mines}"
  cases.mines_more: "by adding {mines}"
  cases.both: "with {mines}, and {safe} safe"
  cases.safe: "with {safe} safe"
  cases.none: "with no mines"
  cases.none_more: "with no more mines"
  sight.exactly: "{subject} would see {values} ({ways})"
  sight.least: "{subject} would see at least {values} ({ways})"
  sight.most: "{subject} would see at most {values} ({ways})"
  group.large: "{group} would have {count} ({squares}), which is too many"
  group.small: "{group} could have only {count} ({squares})"
  group.none: "{group} would have no square"
  group.between: "{group} could not come to a size of {sizes}"

  # How one fact fails.
  fails.rule: "{subject} could not keep to the rule"
  fails.shape: "no piece that is allowed would fit over {subject}"
  fails.too_many: "{subject} has too many mines{around}: {mines}"
  fails.over_the_limit: "{subject} may have {most}{around}, yet has {mines}"
  fails.too_few: "{subject} needs {need} and has {room}"
  fails.between: "{subject} has exactly {count}, which is not allowed"
  fails.share: "{total} cannot be shared out equally, so {subject} cannot have its share"
  fails.indivisible: "{total} cannot be split into {subject}"
  fails.sum: "{subject} needs a sum of {totals}, but can only get {values}"
  fails.shown: "{subject} could only show {values}"
  fails.piece: "the mine at {mine} has no room for the rest of its piece"
  fails.crowded: "the mines at {mines} cannot all be fitted into separate pieces"
  fails.apart: "{start} is cut off from {goal}"
  fails.ring: "{squares} form a loop"
  fails.bridge_closes_ring: "{start} can reach {goal} only through {squares}, which would close a loop"
  fails.total_exceeded: "that makes {count}, more than the total of {total}"
  fails.total_no_room: "{left}, with only {squares} still open"
  fails.total_nowhere: "{left}, with no square still open"
  fails.other: "{subject} could not be met"

  # Supposing, and following it to a contradiction.
  suppose.start: "suppose {assumption}."
  suppose.then: "then {clause}."
  suppose.but: "but then {clause}."
  suppose.aside: "suppose also that {assumption}."
  suppose.aside_end: "so {conclusion} instead."
  suppose.end: "so {conclusion}."
  suppose.end_cases: "every case fails, so {conclusion}."
  suppose.alike: "the same argument works for {squares}."
  suppose.too_long: >-
    from there, {subjects} cannot all be met. A search confirms it, but found no argument of up to {cases} cases.
  search: >-
    the rest has no argument short enough to tell. A search of all the layouts that fit the numbers, {subjects}
    confirms it: {conclusion}.

  conflict.start: "{subjects} cannot all be right."
  conflict.not_minimal: "the work allowed ran out while narrowing this down, so some of these clues may not be needed."
  conflict.trusted: "the flags were taken as mines here, so the fault may lie with the flag at {flags}."
  conflict.pair: "{subjects} cannot both be right."
  conflict.rules: "no layout of this board{total} satisfies {rules}, whatever the numbers say."
  conflict.no_mine: >-
    on a board of this shape no mine can obey {rules}, wherever it lies, so the fault is in the rules and not in the
    numbers.
  conflict.with: "with {mines}"
