name: grammar
about: Lists, numbers and the commonest nouns.
wording:
  sentence.stop: "."
  sentence.space: " "

  list.comma: ", "
  list.semicolon: "; "
  list.and: "{first} and {last}"
  list.or: "{first} or {last}"
  list.and_phrase: "{first}, and {last}"
  list.more: "{count} more"

  number.thousands: ","
  number.point: "."
  number.no: "no"
  number.0: none
  number.1: one
  number.2: two
  number.3: three
  number.4: four
  number.5: five
  number.6: six
  number.7: seven
  number.8: eight
  number.9: nine

  percent.of: "{figure}%"
  percent.tiny: under 0.1%
  percent.nearly_all: over 99.9%
  percent.about: "about {percent}"

  noun.mine.one: "{count} mine"
  noun.mine.several: "{count} mines"
  noun.flag.one: "{count} flag"
  noun.flag.several: "{count} flags"
  noun.square.one: "{count} square"
  noun.square.several: "{count} squares"
  noun.covered_square.one: "{count} covered square"
  noun.covered_square.several: "{count} covered squares"
  noun.safe_square.one: "{count} safe square"
  noun.safe_square.several: "{count} safe squares"
  noun.run.one: "{count} run"
  noun.run.several: "{count} runs"
  noun.step.one: "{count} step"
  noun.step.several: "{count} steps"
  noun.layout.one: "{count} layout"
  noun.layout.several: "{count} layouts"
  noun.move.one: "{count} move"
  noun.move.several: "{count} moves"
  noun.game.one: "{count} game"
  noun.game.several: "{count} games"

  # Places that are no single square.
  place.row: "row {name}"
  place.column: "column {name}"
  place.rows: "rows {names}"
  place.columns: "columns {names}"
  place.unseen.one: "the unseen square {where}"
  place.unseen.several: "the unseen squares {where}"
  place.way.above: "above {squares}"
  place.way.below: "below {squares}"
  place.way.left: "left of {squares}"
  place.way.right: "right of {squares}"
  place.way.above_left: "above and left of {squares}"
  place.way.above_right: "above and right of {squares}"
  place.way.below_left: "below and left of {squares}"
  place.way.below_right: "below and right of {squares}"
  place.way.far: "{steps} steps {where}"

  # Estimates.
  estimate.accuracy: "The odds are estimates, each within {points} points (95% bound)."
  estimate.too_rough: The odds are undecided, since the samples behind them disagree too widely to give any figure.
  estimate.named: "{name} ({figure})"
