name: proof-phrases
about: The pieces that the sentences of proofs are made of.
wording:
  subject.clue: "the {number} at {place}"
  subject.posted: "the {number} for {place}"
  subject.really: "{subject} (really {values})"
  subject.share: "{place} (whose share is {count})"
  subject.total: the total
  subject.total_of: "the total of {total}"
  subject.mine: "the mine at {square}"
  subject.safe: "the safe square at {square}"
  subject.that_square: that square
  subject.rule: the rule
  subject.rules: the rules
  subject.box: "the block {first}-{last}"
  subject.line: "the line {squares}"
  subject.block: "the block {squares}"

  squares.mine.one: "{squares} is a mine"
  squares.mine.several: "{squares} are mines"
  squares.safe.one: "{squares} is safe"
  squares.safe.several: "{squares} are safe"
  squares.hold.one: "{squares} holds {amount}"
  squares.hold.several: "{squares} hold {amount}"
  squares.others: "the other {count} covered squares"
  squares.it: it
  squares.they: they
  mines.one: "the mine at {squares}"
  mines.several: "the mines at {squares}"
  mines.a: "a mine at {squares}"
  mines.some: "mines at {squares}"
  less: "less {mines}"
  left.none: no mine is left
  left.one: 1 mine is left
  left.several: "{count} mines are left"

  amount.least: "at least {count}"
  amount.most: "at most {count}"
  amount.more: "{count} more"

  needs.some: "needs {count}"
  needs.more: "needs {need} more besides {mines}"
  needs.met: "is satisfied by {mines}"
  needs.full: "already has {mines}, and can take no more"
  needs.none: allows no mine
  needs.none_in: "allows no mine in {squares}"
  room.left: "{needs} and has only {squares} left"
  room.touches: "touches only {squares}"
  room.has: "has only {squares}"
  room.besides: "{room} besides the safe {safe}"
  room.only: "only {squares} left"
  room.none: no square left
  holding.around: "around {subject}"
  holding.number: "{subject} needs {need}"
  holding.apart: "these share no covered square: {holdings}"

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
  sight.up: up
  sight.down: down
  sight.left: left
  sight.right: right
  sight.towards: "towards {square}"
  group.of_rule: "the group of {subject}"
  group.of_clue: "the groups that touch {subject}"
