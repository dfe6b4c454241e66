name: fairness-wording
about: What `check --fairness` says.
wording:
  # {games} is a count with its noun, such as "200 games".
  fairness.biased: >-
    The game is at fault: these {games} are biased. Fair games get this verdict at most {level} of the time.
  fairness.biased_guesses: >-
    The guesses in these {games} did not go as chance would have it. Either the game is biased, or the player knew
    where the mines were. Fair games get this verdict at most {level} of the time.
  fairness.no_bias.one: "No bias was found in {games}, by {count} test."
  fairness.no_bias.several: "No bias was found in {games}, by {count} tests."
  fairness.too_few: >-
    Too few games to judge fairness: {count} showed no bias, but it takes at least {enough}, and a few hundred for a
    slight bias.
  fairness.too_few_for_any_test: "Too few games to judge fairness: {count} showed no bias, but it takes more."
  fairness.also_faulty: "The game broke its own rules in {count} of them."
  fairness.completed_at_random: >-
    {games} gave no final layout. Each was completed at random from what it showed, which keeps the tests valid but
    makes a bias harder to see.
  fairness.only_guesses: "Only the guesses were tested in {games} whose rules make a fair deal uneven."
  fairness.suggestion: "Each game is possible. {option} tests whether they were dealt fairly."
  fairness.chance.tiny: under 1 in a billion
  fairness.chance.one_in: "at most 1 in {count}"

  # What each test counts.
  fairness.about.square: "Mines at {square}, the oddest square"
  fairness.about.band: "Mines in {band}"
  fairness.about.evenness: Unevenness of all squares
  fairness.about.edges: Mines on the edges
  fairness.about.top_edge: Mines in the top row
  fairness.about.bottom_edge: Mines in the bottom row
  fairness.about.left_edge: Mines in the leftmost column
  fairness.about.right_edge: Mines in the rightmost column
  fairness.about.corners: Mines in the corners
  fairness.about.top_half: Mines in the top half
  fairness.about.left_half: Mines in the left half
  fairness.about.distance_0: Mines under the first probe
  fairness.about.distance_1: Mines next to the first probe
  fairness.about.distance_2: Mines two squares from the first probe
  fairness.about.distance_3: Mines three squares from the first probe
  fairness.about.first_row: Mines in the first probe's row
  fairness.about.first_column: Mines in the first probe's column
  fairness.about.clumping: Pairs of mines that touch
  fairness.about.repeats: Pairs of games with one layout
  fairness.about.guesses: "Guesses lost, of {count}"

  # A band is a run of rows or of columns, from {first} to {last}.
  fairness.band.rows.single: "row {first}"
  fairness.band.rows.pair: "rows {first} and {last}"
  fairness.band.rows.run: "rows {first} to {last}"
  fairness.band.columns.single: "column {first}"
  fairness.band.columns.pair: "columns {first} and {last}"
  fairness.band.columns.run: "columns {first} to {last}"

  # The table of tests in a terminal. p is the p-value.
  fairness.table.observed: found
  fairness.table.expected: if fair
  fairness.table.p: corrected p
  fairness.table.too_few: too few games
  fairness.table.biased: "{p}  biased"
  fairness.table.side_effect: "{p}  side effect"
