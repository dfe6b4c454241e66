name: proof-phrases
about: The pieces that the sentences of proofs are made of.
wording:
  # Whoever speaks in a sentence: a clue, a rule at one place, or the total.
  subject.clue: "the {number} at {place}"
  subject.posted: "the {number} for {place}"
  subject.really: "{subject} (really {values})"
  subject.share: "{place} (whose share of the {total} mines is {count})"
  subject.total: the total
  subject.total_of: "the total of {total}"
  subject.mine: "the mine at {square}"
  subject.safe: "the safe square at {square}"
  subject.square: "the square {square}"
  subject.a_mine: "a mine at {square}"
  subject.a_safe: "a safe square at {square}"
  subject.rule: the rule
  subject.rules: the rules
  subject.board: the board
  subject.pieces: "the pieces of {size}"
  subject.box: "the block {first}-{last}"
  subject.line: "the line {squares}"
  subject.block: "the block {squares}"
  pieces: "pieces of {size}"

  squares.mine.one: "{squares} is a mine"
  squares.mine.several: "{squares} are mines"
  squares.safe.one: "{squares} is safe"
  squares.safe.several: "{squares} are safe"
  squares.both_kinds: "{mines} and {safe}"
  squares.both_lists: "{mines}, and {safe}"
  squares.hold.one: "{squares} holds {amount}"
  squares.hold.several: "{squares} hold {amount}"
  squares.others: "the other {count} covered squares"
  squares.it: it
  squares.they: they
  mines.one: "the mine at {squares}"
  mines.several: "the mines at {squares}"
  mines.a: "a mine at {squares}"
  mines.some: "mines at {squares}"
  less.aside: " (less {mines})"
  less.after_aside: ", less {mines},"

  # The mines left, and how that figure comes of the player's counter.
  left.none: no mine is left
  left.one: "{count} mine is left"
  left.several: "{count} mines are left"
  counter.left: "{left} ({counter})"
  counter.shows: "the counter's {count}"
  counter.total: "the total of {count}"
  counter.less: "{counter}, less {mines}"
  counter.less_many: "{counter}, less the {count} mines found above"
  counter.unproven.one: "{counter}, plus the unproven flag at {flags}"
  counter.unproven.several: "{counter}, plus the {count} unproven flags at {flags}"

  amount.least: "at least {count}"
  amount.most: "at most {count}"
  amount.exactly: "exactly {count}"
  amount.more: "{count} more"
  amount.mines.none: no mines
  amount.mines.one: "{count} mine"
  amount.mines.several: "{count} mines"
  amount.range: "{least} to {most}"
  amount.further.none: no more
  amount.further.several: "{count} more"
  amount.at_most.none: no mine
  amount.at_most.several: "at most {mines}"
  amount.only.none: no mine
  amount.only.several: "only {mines}"

  # These follow a subject, in the sentences of deductions.
  needs.some: "needs {count}"
  needs.more: "needs {need} more besides {mines}"
  needs.met: "is satisfied by {mines}"
  needs.full: "already has {mines}, and can take no more"
  needs.no_mine: allows no mine
  needs.none_in: "allows no mine in {squares}"
  room.left: "{needs} and has only {squares} left"
  room.touches: "touches only {squares}"
  room.counts: "counts only {squares}"
  room.has: "has only {squares}"
  room.named: "{squares} ({names})"
  room.besides: "{room} besides the safe {safe}"
  room.only: "only {squares} left"
  room.no_square: no square left

  # Counting mines off against the total. {holds} is squares.hold.
  holding.named: "{holds} ({source})"
  holding.wide: "the remaining {squares} of {subject} hold {amount}"
  holding.around: "around {subject}"
  holding.less: "{subject}, less {mines}"
  holding.across: "from left to right, {holdings}"
  holding.down: "from top to bottom, {holdings}"
  holding.makes: "{holdings}; that makes {amount}"

  # Where a rule about one square counts. In a sentence, {around} is around.lead, or nothing.
  around.lead: " {where}"
  around: around it
  around.sides: at its sides
  around.corners: at its corners
  around.piece: beside it
  around.named: "in {squares}"
  closed: three safe sides
  closed.at_edge: three sides that are safe or off the board
  connect.mine: "the mine at {square}"
  connect.safe: "the safe square {square}"
  connect.edge: the edge
  connect.both_reach_edge: both reach the edge
  connect.joined_elsewhere: are joined elsewhere
  connect.mines: mines
  connect.safe_squares: safe squares
  sight.itself: itself
  sight.view: "{lengths} {direction}"
  sight.up: up
  sight.down: down
  sight.left: left
  sight.right: right
  sight.towards: "towards {square}"
  group.of_rule: "the group of {subject}"
  group.of_clue: "the groups that touch {subject}"

  name.pattern: "{name} pattern"
  name.after_step: "{text} ({pattern})"
