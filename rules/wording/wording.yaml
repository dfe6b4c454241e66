name: wording
about: The sentences of proofs. A rule file may replace any of them.
# Each is a clause: it gets its capital and its full stop when it is told.
wording:
  rule: 'Rule: "{rule}."'
  trusted: "the flags are taken on trust: {conclusion}"

  # What one count settles. {higher} is the next number of mines that it allows.
  count.clear: "{subject} allows no mine, so {conclusion}"
  count.clear_at: "{subject} allows no mine{around}, so {conclusion}"
  count.satisfied: "{subject} already has {mines}{around}, and can take no more, so {conclusion}"
  count.met: "{subject} is satisfied by {mines}, so {conclusion}"
  count.full: "{subject} needs {need} and has only {squares} left, so {conclusion}"
  count.cannot_reach: "{subject} has too few squares left to reach {higher}, so {conclusion}"
  count.cannot_rise: "{subject} has {count} ({mines}), and too few squares left to reach {higher}, so {conclusion}"
  count.must_rise: >-
    {subject} has {count} already ({mines}), so it must reach {higher}. That takes every square that it has left, so
    {conclusion}
  count.crowded_at: "{subject} would have too many mines{around} ({mines}), so {conclusion}"
  count.lonely_at: "{subject} could not get {least}{around}, so {conclusion}"
  count.unfit_at: "{subject} could not have the right number of mines{around}, so {conclusion}"
  count.no_mine_since: "since {blockers}, a mine at {mine} would have no way to keep to the rule, so {conclusion}"
  count.no_mine: "a mine at {mine} could not keep to the rule, so {conclusion}"
  total.all_found: "{left}, so {conclusion}"
  total.all_mines: "{left}, with only {squares} still open, so {conclusion}"

  # Pieces, and rules of connection.
  piece.ways: "the piece that holds the mine at {mine} can only go on through {ways}, so {conclusion}"
  piece.or: ", or through "
  piece.unfit: "no piece fits over {mine}, so {conclusion}"
  connect.stranded: "{squares} cannot be joined to {goal}, as {others} close the way, so {conclusion}"
  connect.bridge: "every way from {start} to {goal} passes {squares}, so {conclusion}"
  connect.closes_ring: "{ends} are already joined, and {squares} would close a loop, so {conclusion}"
  connect.crossing_if_safe: "if {square} were safe, {crossing}, so {conclusion}"
  connect.crossing_if_mine: "if {square} were a mine, {crossing}, so {conclusion}"

  # Mines that count for more than one. {weights} lists weights.each, and {terms} lists weights.term.
  weights.intro: "{subject} needs a sum of {totals}, where a mine {weights}"
  weights.more: "{subject} has {found} from {mines} and needs {totals} more, where a mine {weights}"
  weights.each: "at {squares} counts {weight}"
  weights.ways: "that can only be {ways}, so {conclusion}"
  weights.met: "{subject} is satisfied ({terms}), so {conclusion}"
  weights.term.one: "{weight} from {squares}"
  weights.term.several: "{weight} each from {squares}"
  weights.no_term: no mine
  weights.over: "{subject} would come to at least {least} ({terms}), which is too much"
  weights.under: "{subject} could come to only {most} ({terms})"
  weights.gap: "{subject} would have {found} ({terms}) and could not add exactly {missing}, as a mine {weights}"
  weights.stuck: "{subject} would come to {found} ({terms})"
  weights.nothing: "{subject} would have no square left for a mine"

  # Mines that cancel. {level} is weights.level, cancel.difference or cancel.one_side.
  weights.level: "{subject} needs as many mines in {first} as in {second}"
  cancel.difference: "{subject} needs a difference of {count} between its mines in {first} and its mines in {second}"
  cancel.one_side: "{subject} needs {count} in {squares}, as it has no square left that could cancel one"
  weights.level_so: "{level}, so {conclusion}"
  weights.level_with: "{level}, and has {mines}, so {conclusion}"
  cancel.reached: "the only way to reach that is with {larger} against {smaller}, so {conclusion}"
  cancel.reached_alone: "the only way to reach that is with {larger} against none, so {conclusion}"
  cancel.side: "{count} ({squares})"
  cancel.has: "{level}, and has {mines}"
  cancel.over: "{subject} would have {mines}, and only {against} to cancel any"
  cancel.over_alone: "{subject} would have {mines}, and no square left to cancel any"
  cancel.under: "{first} would cancel {second} at {subject}, which could not reach {count} with only {room} left"
  cancel.under_alone: "{first} would cancel {second} at {subject}, which could not reach {count}"
  cancel.too_few: "{subject} could not reach a difference of {count} with only {squares}"

  # Any other clue or rule: what would go wrong with a square the other way, or the ways to meet it.
  other_way.reading: "with {assumption}, {shown}, so {conclusion}"
  other_way.safe: "{squares} safe"
  other_way.mine: "a mine at {squares}"
  cases.only: "{subject} can be met only if {conclusion}"
  cases.only_with: "{subject}, with {mines}, can be met only if {conclusion}"
  cases.keeps: "{subject} can keep to the rule only if {conclusion}"
  cases.keeps_with: "{subject}, with {mines}, can keep to the rule only if {conclusion}"
  cases.few: "{subject} can be met only {ways}; in each case {conclusion}"
  cases.few_of_rule: "{subject} can keep to the rule only {ways}; in each case {conclusion}"
  cases.any_piece: "every shape that the rule allows for the piece at {square} means that {conclusion}"
  cases.straight.one: >-
    {conclusion}, since it touches {square} at a corner, and a straight piece can neither bend nor touch another
  cases.straight.several: >-
    {conclusion}, since they touch {square} at a corner, and a straight piece can neither bend nor touch another
  cases.or: ", or "
  cases.just: "by adding just {mines}"
  cases.none_more: "with no more mines"
  cases.mines: "with {mines}"
  cases.both: "with {mines}, and {safe} safe"
  cases.safe: "with {safe} safe"

  # Runs of mines. {count} is a length, a number of mines or a number of runs, as the key says.
  runs.longest_under: "{subject} would have no room for a run of {count}"
  runs.longest_over: "{subject} would have a run longer than {count}"
  runs.shortest_under: "{subject} would have a run shorter than {count}"
  runs.shortest_over: "{subject} would have no run as short as {count}"
  runs.mines_under: "{subject} would have no room for its {count}"
  runs.mines_over: "{subject} would have more than its {count}"
  runs.none: "{subject} would have no mine at all"
  runs.count_under: "{subject} could not have {count} with gaps between"
  runs.count_over: "{subject} would have more than {count}"
  runs.one_too_long: "{subject} has just one run, and a run through {mines} would be at least {length} long"
  runs.with_room: "{fault}, as it has only {room} left"
  runs.with_mines_and_room: "{fault}, as it has {mines} and only {room} left"
  runs.with_mines: "{fault}, as it has {mines} and no square left"
  runs.given.count: "{fault}, if it is to have {count}"
  runs.given.mines: "{fault}, if it is to have {count}"
  runs.given.longest: "{fault}, if its longest run is to be {count}"
  runs.given.shortest: "{fault}, if its shortest run is to be {count}"

  # Sight, groups, and clues that weigh up several sets of squares.
  sight.exactly: "{subject} would see {values} ({ways})"
  sight.views: "{subject} would see {views}, which cannot give its number"
  sight.least: "{subject} would see at least {values} ({ways})"
  sight.most: "{subject} would see at most {values} ({ways})"
  group.large: "{group} would have {count} ({squares}), which is too many"
  group.full: "{group} would grow past {count} ({squares})"
  group.small: "{group} could have only {count} ({squares})"
  group.empty: "{group} would have no square"
  group.between: "{group} could not come to a size of {sizes}"
  parts.wrong: "{subject} would have {parts}"
  parts.one_set: "{amount} {where}"

  # How one fact fails.
  fails.too_many: "{subject} has too many mines{around}: {mines}"
  fails.over_the_limit: "{subject} may have {most}{around}, yet has {mines}"
  fails.too_few: "{subject} needs {need} and has {room}"
  fails.short_of: "{subject} has {count}{around} ({mines}), and cannot reach {higher} with {room}"
  fails.rule: "{subject} could not keep to the rule"
  fails.rule_since: "{subject} would have no way left to keep to the rule, since {blockers}"
  fails.other_since: "{subject} could not be met, since {blockers}"
  fails.partners: "the mines at {mines} would each need a partner, and have only {partners} between them"
  fails.rule_with: "{subject}, with {mines}, could not keep to the rule"
  fails.shape: "no piece that is allowed would fit over {subject}"
  fails.share: "{total} cannot be shared out equally, so {subject} cannot have its share"
  fails.indivisible: "{total} cannot be split into {subject}"
  fails.shown: "{subject} could only show {values}"
  fails.piece: "the mine at {mine} has no room for the rest of its piece"
  fails.crowded: "the mines at {mines} cannot all be fitted into separate pieces"
  fails.apart: "{start} is cut off from {goal}"
  fails.crossing_of_mines: >-
    the mines at {mines}, which touch at a corner and {joined}, would wall off {safe} from each other
  fails.crossing_of_safe: >-
    the safe {safe}, which touch at a corner and {joined}, would wall off {mines} from each other
  fails.ring: "{squares} form a loop"
  fails.total_exceeded: "that makes {count}, more than the total of {total}"
  fails.total_no_room: "{left}, with only {squares} still open"
  fails.total_nowhere: "{left}, with no square still open"
  fails.other: "{subject} could not be met"

  # Supposing, and following it to a contradiction.
  suppose.start: "suppose {assumption}"
  suppose.then: "then {clause}"
  suppose.but: "but then {clause}"
  suppose.aside: "suppose also that {assumption}"
  suppose.aside_end: "so {conclusion} instead"
  suppose.end: "so {conclusion}"
  suppose.end_cases: "so the first supposition fails: {conclusion}"
  suppose.alike: "the same argument works for {squares}"
  suppose.unargued: "a search confirms that {subjects} cannot all be met, but it found no argument short enough to tell"
  search: >-
    the rest has no argument short enough to tell. A search of all the layouts that fit the numbers, {subjects}
    confirms it: {conclusion}
  search.clues: >-
    the rest has no argument short enough to tell. A search of all the layouts that fit the numbers confirms it:
    {conclusion}

  # A board that no layout fits.
  conflict.start: "{subjects} cannot all be right"
  conflict.pair: "{subjects} cannot both be right"
  conflict.but: "but {clause}"
  conflict.rules: "no layout of this board{total} satisfies {rules}, whatever the numbers say"
  conflict.with: "with {mines}"
  conflict.together: " with "
  conflict.not_minimal: "the work allowed ran out while narrowing this down, so some of these clues may not be needed"
  conflict.trusted: "the flags were taken as mines here, so the fault may lie with the flag at {flags}"
  conflict.no_mine: >-
    on a board of this shape no mine can obey {rules}, wherever it lies, so the fault is in the rules and not in the
    numbers
