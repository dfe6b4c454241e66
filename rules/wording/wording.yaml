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
  count.lonely_at: "{subject} could not get enough mines{around}, so {conclusion}"
  count.unfit: "{subject} could not have the right number of mines around it, so {conclusion}"
  total.none_left: "that is the last of the mines, so {conclusion}"
  total.full: "the mines left need every covered square, so {conclusion}"
  piece.ways: "the piece that holds the mine at {mine} can only go on through {ways}, so {conclusion}"
  piece.none: "no piece fits over {mine}, so {conclusion}"
  connect.stranded: "{others} cut {squares} off from {goal}, so {conclusion}"
  connect.bridge: "every way from {start} to {goal} passes {squares}, so {conclusion}"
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
  cases.few: "{subject} can be met only {ways}, so {conclusion}"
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

  # Sums. First, what one count says by itself.
  sum.exact: "{subject} needs {count} in {squares}."
  sum.exact_more: "{subject} needs {count} more in {squares}."
  sum.each: "{subject} each need {amount}."
  sum.some: "{subject} needs {amount} in {squares}."
  sum.none: "{subject} allows no mine in {squares}."
  sum.whole: "{subject} needs {amount}."
  sum.whole_most: "{subject} holds {amount}."
  bound.most: "{subject} allows at most {count} in {squares}."
  bound.least: "{subject} needs at least {count} in {squares}."
  sum.spill: "{demand}, and only {spare} can go in {outside}, so it puts {amount} in {squares}."
  sum.implied: "{subject} means {amount} in {squares}"
  sum.implied_besides: "{subject}, with {mines}, means {amount} in {squares}"
  sum.total: "{left}, in {squares}."
  sum.total_part: "{left}, so {amount} can be in {squares}."
  sum.needs: "{subject} needs {need}"
  sum.needs_least: "{subject} needs at least {need}"
  sum.allows: "{subject} allows only {need}"
  sum.allows_none: "{subject} allows none"
  # Putting counts together.
  sum.in_all: "that makes {amount}."
  sum.apart: "these share no square, which makes {amount}."
  sum.together: "that makes {amount} in {squares}."
  sum.added: "these share no square, which makes {amount} ({parts})."
  sum.box: "so the box from {first} to {last} holds {amount}."
  sum.leaves: "{demand}, so that leaves {amount} for {squares}."
  sum.leaves_spill: "{demand}, and only {spare} can go in {outside}, so that leaves {amount} for {squares}."
  sum.then_needs: "{subject} then needs {amount} in {squares}."
  sum.then_allows: "{subject} then allows {amount} in {squares}."
  sum.then_swapped: "with {new} in place of {old}, {clause}."
  sum.same_need: "{subjects} each need {first} and share {shared}, so {comparison}."
  sum.other_need: "{subjects} need {first} and {second}, and share {shared}, so {comparison}."
  sum.rest: "{count}, which leaves {amount} for {squares}."
  sum.compared: "both counts include {shared}, so {comparison}."
  sum.swapped: "with {new} in place of {old}, that is {amount} in {squares}."
  compare.alike: "{squares} are alike (both mines or both safe)"
  compare.same_exact: "as many mines as {others}"
  compare.same_least: "at least as many mines as {others}"
  compare.exact: "{count} more than {others}"
  compare.least: "at least {count} more than {others}"
  compare.most: "at most {count} more than {others}"
  # The last count, with nothing to spare.
  bound.safe: "that is all that {subject} allows, so {conclusion}."
  bound.mines: "{subject} needs {need}, and has only {squares} besides those, so {conclusion}."
  sum.so: "{demand}, so {conclusion}."
  sum.total_used: "only {left}, so {others} must be safe."
  sum.total_full: "{left}, with only {squares} besides those, so {conclusion}."
  sum.back: "working back, {clause}."
  sum.back_again: "likewise {clause}."
  sum.back_safe: "{subject} must have its {count} in {squares}, so {conclusion}"
  sum.back_mines: "{subject} gets only {count} in {squares}, so {conclusion}"
  sum.back_all: "working back, each limit is met exactly, so {conclusion}."
  sum.clash: "but {demand}."
  sum.clash_only: "but only {demand}."
  sum.clash_nowhere: "but {demand}, with no other square to use."
  sum.clash_room: "but {demand}, with only {squares} for the other {more}."
  # A sum that has to be taken all at once.
  sum.times: "{what} {times} times"
  sum.no_square: "nothing"
  sum.first_side: "add up {subjects}: at least {count}."
  sum.second_side: "add up {subjects}: at most {count}."
  sum.same_squares: "both sums count the same squares, except that the first has {first} where the second has {second}."
  sum.gap: "the first less the second must reach {gap}, which it only just can, so {conclusion}."
  sum.gap_fails: "the first less the second must reach {gap}, which it cannot."

  # Parity.
  parity.all_but: "together these count each of their squares {times}, except {square}."
  parity.all: "together these count each of their squares {times}, so they must add up to an even number."
  parity.so: "{sum}, so {conclusion}."
  parity.fails: "but {sum}."
  parity.sum: "they add up to {total}, which is {parity}"
  parity.any_sum: "they add up to an {parity} number whichever way"
  parity.twice: twice
  parity.evenly: an even number of times
  parity.odd: odd
  parity.even: even

  # Supposing, and following it to a contradiction.
  suppose.start: "suppose {assumption}."
  suppose.then: "then {clause}."
  suppose.but: "but then {clause}."
  suppose.aside: "suppose also that {assumption}."
  suppose.aside_end: "so {conclusion} instead."
  suppose.end: "so {conclusion}."
  suppose.end_cases: "every case fails, so {conclusion}."
  suppose.alike: "the same goes for {squares}."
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

  # What players call these arguments.
  name.pattern: "{name} pattern"
  name.total: Mine counting
  name.box: Box
  name.alike: Alike squares
  name.parity: Parity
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
