name: proof-retired
about: Sentences that proofs no longer use, with their gaps, so that a rule file that replaces one still loads.
wording:
  other_way.shown: "{assumption} {subject} {values} {conclusion}"
  forces: "{subject} {conclusion}"
  fails.total_too_small: "{left} {count} {holdings}"
  fails.total_too_large: "{left} {count} {holdings} {others}"
  bound.sum: "{subjects}"
  bound.spill: "{subject} {need} {spare} {outside} {count} {squares}"
  bound.then_least: "{subject} {need} {count} {squares}"
  bound.then_most: "{subject} {need} {count} {squares}"
  bound.narrowed: "{spare} {outside} {count} {squares}"
  bound.clash_mines: "{subject} {need} {squares}"
  bound.clash_safe: "{subject} {need}"
  suppose.split: "{square}"
  suppose.case: "{label} {assumption}"
  cases.other_way: "{assumption} {subject} {conclusion}"
  cases.one: "{subject} {ways} {conclusion}"
