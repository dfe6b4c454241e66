name: cause-wording
about: The engine bugs that `check` and `bot` name as causes. The known ones have their words in rules/bugs/.
wording:
  # {name}, {first} and {second} are names of causes, which are the same in every language. {bug} and {slips} are clauses.
  cause.known: "Everything fits if {bug}."
  cause.inferred: "Every number fits if {slips}."
  cause.possible: "Possible cause: {name}. {text}"
  cause.possible_for_all: "Possible cause of all the faults: {name}. {text}"
  cause.none_for_all: "No one cause explains them all. The first fault in each, by kind: {kinds}."
  cause.undecided: "Whether {name} explains this is undecided: the work ran out."
  cause.search_ran_out: The search for a cause ran out of work, so there may be others.
  cause.too_little_evidence: >-
    One wrong number is too little to name a cause from. More games would show whether it recurs.
  cause.would_fit: >-
    That is too little to name a cause from, though it would fit if {bug}. More games, or bot --play-on, would show
    whether it recurs.
  cause.several_fit: "{count} causes fit"
  cause.tell_apart: >-
    A game with a mine on {mine} and a number at {clue} would tell two of them apart: that mine counts {first_weight}
    there under {first}, and {second_weight} under {second}.
  # "mines" is a key of the log, and is not translated.
  cause.give_layouts: Ending each game with its "mines" would narrow them down.
  cause.check_more: Check more games together, or let the bot play on.
  cause.about_file: "An engine in which {slips}. Its floods are not checked."
  cause.about_engine: "An engine in which {bug}."
  cause.saved: "Wrote {name} to {path}; --rules {path} allows for an engine with that bug."
  cause.not_saved: "No cause was inferred, so {path} was not written."
  cause.others_fit.one: >-
    That may be wrong, as {count} other cause fit as well. More games, or bot --play-on, would narrow them down.
  cause.others_fit.several: >-
    That may be wrong, as {count} other causes fit as well. More games, or bot --play-on, would narrow them down.

  # The slips that an inferred cause is made of. {mine} is one of the phrases under `slip.mine`.
  slip.and: ", and "
  slip.never_counted: "{mine} is never counted"
  slip.counted_too: "{mine} is counted too"
  slip.twice: "{mine} is counted twice"
  slip.mine.on_square: "a mine on {square}"
  slip.mine.last-square: a mine on the last square (bottom right)
  slip.mine.first-square: a mine on the first square (top left)
  slip.mine.first-and-last-squares: a mine on the first or the last square
  slip.mine.top-right-corner: a mine on the top right corner
  slip.mine.bottom-left-corner: a mine on the bottom left corner
  slip.mine.corners: a mine on any corner
  slip.mine.on_edge: "a mine {edge}"
  slip.mine.along_edge: "for a number {edge}, a mine beside it on that edge"
  slip.mine.at_offset: "a mine {way} from a number"
  slip.mine.in_row: "a mine in the row {way} from a number"
  slip.mine.in_column: "a mine in the column {way} from a number"
  slip.mine.sides: a mine at a number's sides
  slip.mine.diagonals: a mine diagonally next to a number
  slip.mine.second-ring: a mine two squares from a number
  slip.edge.first-row: in the first row
  slip.edge.last-row: in the last row
  slip.edge.first-column: in the first column
  slip.edge.last-column: in the last column
  slip.edge.edges: on an edge
  slip.way.and: " and "
  slip.way.one-up: one up
  slip.way.one-down: one down
  slip.way.one-left: one left
  slip.way.one-right: one right
  slip.way.two-up: two up
  slip.way.two-down: two down
  slip.way.two-left: two left
  slip.way.two-right: two right
  slip.wraps.one: "numbers look across the {sides} edge to the far side"
  slip.wraps.several: "numbers look across the {sides} edges to the far side"
  slip.wraps_by_negative_index: >-
    numbers look across the {sides} edges to the far side, as when an index of -1 reads from the far end
  slip.side.top: top
  slip.side.bottom: bottom
  slip.side.left: left
  slip.side.right: right
