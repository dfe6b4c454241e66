name: sums
about: Add some counts and take others away, until nothing is to spare.
# A sum may have any length, so it is found by search and is no deduction.
arguments:
  - kind: bounds
    most_counts: 14
    most_facts: 80
    tries: 1500
    names: {with_total: Mine counting, comparing: Alike squares, in_a_box: Box}
wording:
  # What one count says by itself. {count} is "one mine", or "one more" after mines that are flagged.
  sum.exact: "{subject} needs {count} in {squares}"
  sum.some: "{subject} needs {amount} in {squares}"
  sum.some_more: "{subject} needs {amount} more in {squares}"
  sum.none: "{subject} allows no mine in {squares}"
  sum.no_more: "{subject} allows no more mines in {squares}"
  bound.most: "{subject} allows at most {count} in {squares}"
  bound.least: "{subject} needs at least {count} in {squares}"
  sum.implied: "{subject} means {amount} in {squares}"
  sum.implied_besides: "{subject}, with {mines}, means {amount} in {squares}"
  sum.implied_by_rule: "to keep to the rule, {subject} must have {amount} in {squares}"
  sum.implied_by_rule_besides: "to keep to the rule, {subject}, with {mines}, must have {amount} in {squares}"
  sum.implied_by_ways: "{subject} can keep to the rule only {ways}. So it must have {amount} in {squares}"
  sum.total: "{left}, in {squares}"
  sum.total_part: "{left}, so {amount} can be in {squares}"

  # What it needs in all its squares. These fill {demand}.
  sum.needs: "{subject} needs {need}"
  sum.needs_least: "{subject} needs at least {need}"
  sum.allows: "{subject} allows only {need}"
  sum.allows_none: "{subject} allows none"
  sum.spill: "{demand}, so even with {outside} it needs {amount} in {squares}"
  sum.part: "{demand}, and so {amount} in {squares}"
  sum.so: "{demand}, so {conclusion}"

  # What it gets from the sets that were counted before it, and what that leaves. {shares} lists sum.share.
  sum.gets: "{demand}, and gets {shares}"
  sum.it_gets: "it gets {shares}"
  sum.share: "{amount} from {squares}"
  sum.rest_of_it: "that leaves {amount} for {squares}"
  sum.rest_spill: "even with {outside}, that leaves {amount} for {squares}"
  sum.takes_no_more: "it can take no more, so {conclusion}"
  sum.takes_rest.one: "that leaves one for its only other square, so {conclusion}"
  sum.takes_rest.several: "that leaves {count} for its other {squares}, so {conclusion}"
  sum.total_spent: "that uses up the total, so {others} must be safe"
  sum.total_rest.one: "that leaves one for the only other square, so {conclusion}"
  sum.total_rest.several: "that leaves {count} for the other {squares}, so {conclusion}"
  sum.total_over.none: "but {left}"
  sum.total_over.several: "but only {left}"
  sum.too_many: that is too many
  sum.too_little_room: "that leaves {missing} to find in only {squares}"
  sum.no_room: "that is {missing} short, with no other square to use"

  # Going back from a count that had nothing to spare. {holds} lists squares.hold.
  sum.no_spare_mine: "{subject} needs every mine that it can get, so {holds}"
  sum.no_spare_room: "any extra mine would be too many for {subject}, so {holds}"

  # Putting earlier counts together.
  sum.together: "that makes {amount} in {squares}"
  sum.box: "so the box from {first} to {last} holds {amount}"
  sum.taken_from: "with {in_all} in {whole}, that leaves {amount} for {squares}"
  sum.compared: "both counts include {shared}, so {comparison}"
  sum.swapped: "with {new} in place of {old}, that is {amount} in {squares}"
  compare.alike: "{squares} are alike (both mines or both safe)"
  compare.as_many.one: "{squares} holds as many mines as {others}"
  compare.as_many.several: "{squares} hold as many mines as {others}"
  compare.no_fewer.one: "{squares} holds at least as many mines as {others}"
  compare.no_fewer.several: "{squares} hold at least as many mines as {others}"
  compare.more.one: "{squares} holds {count} more than {others}"
  compare.more.several: "{squares} hold {count} more than {others}"
  compare.more_at_least.one: "{squares} holds at least {count} more than {others}"
  compare.more_at_least.several: "{squares} hold at least {count} more than {others}"
  compare.more_at_most.one: "{squares} holds at most {count} more than {others}"
  compare.more_at_most.several: "{squares} hold at most {count} more than {others}"

  # A sum that has to be taken all at once, as when it counts a square twice.
  sum.times: "{what} {times} times"
  sum.no_square: nothing
  sum.first_side: "add up {subjects}: at least {count}"
  sum.second_side: "add up {subjects}: at most {count}"
  sum.same_squares: "both sums count the same squares, except that the first has {first} where the second has {second}"
  sum.gap: "the first less the second must reach {gap}, which it only just can, so {conclusion}"
  sum.gap_fails: "the first less the second must reach {gap}, which it cannot"
examples:
  - about: Bounds carried from two 1s to a 3.
    board: |
      ####
      #31_
      #1__
      #___
    mines: [A1]
    safe: [D1, A4]
    fires: [bounds]
    never: [suppose]
  - about: Two 1s that share all but one square each make those two squares alike.
    board: |
      1####
      ##3##
      111##
      1#1##
      #####
    mines: [C1, D1]
    safe: [D4]
    fires: [Alike squares]
    never: [suppose]
  - about: Each row of a box holds one mine, and so does one column, which leaves one for the other column.
    board: |
      _1___
      1##1#
      _##__
      _1___
    safe: [E2]
    fires: [Box]
