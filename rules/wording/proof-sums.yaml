name: proof-sums
about: The sentences of sums and of parity.
wording:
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
  sum.spill: "{demand}, so even with {outside} it needs {amount} in {squares}."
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
  sum.apart: "these {sets} share no square, so they hold {amount}."
  sum.together: "that makes {amount} in {squares}."
  sum.added: "these {sets} share no square, so they hold {amount} ({parts})."
  sum.box: "so the box from {first} to {last} holds {amount}."
  sum.leaves: "{demand}, so that leaves {amount} for {squares}."
  sum.leaves_spill: "{demand}, so even with {outside} that leaves {amount} for {squares}."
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
  bound.safe: "{subject} counts all those and allows no more, so {conclusion}."
  bound.mines: "{subject} needs {need}, and has only {squares} besides those, so {conclusion}."
  sum.so: "{demand}, so {conclusion}."
  sum.total_used: "only {left}, so {others} must be safe."
  sum.total_full: "{left}, with only {squares} elsewhere, so {conclusion}."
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

  # What players call these arguments.
  name.pattern: "{name} pattern"
  name.total: Mine counting
  name.box: Box
  name.alike: Alike squares
  name.parity: Parity
