name: rule-wording
about: A variant in words, where its file has no `say`.
wording:
  # The whole statement of a variant, and the key to its shaded squares.
  described.statement: "Under {names}: {sentences}"
  described.shading: "Squares are shaded as on a chessboard, and A1 is unshaded"

  # Boards.
  described.board.layers:
    "The board is layers of {width}x{height}, and a square also touches those round its own place in the next layers"
  described.board.wrap.both: Opposite edges of the board join
  described.board.wrap.across: The left and right edges of the board join
  described.board.wrap.down: The top and bottom edges of the board join
  described.board.wrap.flat: The end of each row joins the start of the next

  # Rules on layouts. {holds} and {where} are expressions, as they are written.
  described.each: "For {place}, {holds}"
  described.each_where: "For {place} where {where}, {holds}"
  described.turned.any: "{rule}, in some turn or mirror image"
  described.turned.all: "{rule}, in every turn and mirror image"
  described.with_around: "{rule}, with `around` for the squares {where}"
  described.with_groups: "{rule}, with groups {joined}"
  described.place.mine: each mine
  described.place.safe: each safe square
  described.place.square: each square
  described.place.row: each row
  described.place.column: each column
  described.place.line: each row and column
  described.place.board: the board
  described.place.letter: each letter
  described.place.direction: each direction
  described.place.piece: "each {piece} on the board (lying any way)"
  described.place.unturned_piece: "each {piece} that lies as the rule writes it"
  described.mines: mines
  described.safe: safe squares
  described.tile: "The mines split into pieces, which may touch and lie any way, and each is a {piece}"
  described.one_group: "The {members} form one group, {joined}"
  described.reach_edge: "Each group of {members}, {joined}, reaches the edge"
  described.no_loop: "{rule}, with no loop"
  described.sizes: "Each group of {members}, {joined}, has exactly {sizes}"
  described.shapes: "Each group of {members}, {joined}, is one of these, lying any way: {pieces}"
  described.fleet: "The groups of {members}, {joined}, are exactly these, lying any way: {pieces}"
  described.a_piece: "a {piece}"
  described.copies.one: "{piece}"
  described.copies.several: "{piece}, {count} times"
  described.share.row: All rows hold equally many mines
  described.share.column: All columns hold equally many mines
  described.share.line: "All rows hold equally many mines, and so do all columns"
  described.exactly.none: no mines
  described.exactly.one: "exactly {count} mine"
  described.exactly.several: "exactly {count} mines"
  described.window: "{place} holds {mines}"
  described.around: "{place} has {mines} {where}"
  described.unknown.in_total: "A square with a mine may hold one more, which clues and the total count too"
  described.unknown.truth: "{place} has an unknown called {name}, which is true or false"
  described.unknown.direction: "{place} has an unknown direction called {name}"
  described.unknown.range: "{place} has an unknown called {name}, which lies in {values}"
  described.unknown.number: "{place} has an unknown called {name}, which is {values}"

  # Clues. {clue} is one of the subjects, and {meaning} is a rule file's own sentence.
  described.subject.any: a clue
  described.subject.unmarked: a clue with no mark
  described.subject.marked: "a clue like {sample}"
  described.subject.named: "a clue of the kind {name}"
  described.subject.region: a clue beside the board
  described.for_marked: "For clues like {sample}: {meaning}"
  described.for_unmarked: "For clues with no mark: {meaning}"
  described.clue.sum: "{clue} counts the mines {where}"
  described.clue.run_lengths: "{clue} gives the lengths of the runs of mines {where}, the shortest first"
  described.clue.run_count: "{clue} gives the number of runs of mines {where}"
  described.clue.sight:
    "{clue} counts itself and the safe squares that it sees {directions}, as far as a mine or the edge"
  described.clue.sight_in_region: "{clue} counts the safe squares before the first mine in its line or region"
  described.clue.value: "{clue} gives {values}"
  described.clue.looks: "{clue} looks at the squares {where}"
  described.clue.by: "for {clue}, groups are {joined}"
  described.clue.weight: "in {clue}, each mine counts {weight}"
  described.clue.weight_by_shade:
    "in {clue}, a mine on a shaded square counts {shaded}, and one on an unshaded square counts {weight}"
  described.clue.blind_to: "{clue} misses any mine on the {edges} edge of the board"
  described.clue.transposed: "{clue} is read at the square that has its row and column swapped"
  described.clue.covered: "the square that bears {clue} may itself be a mine"
  described.clue.unsigned: "{clue} drops any minus sign"
  described.clue.off_by: "{clue} is {errors}"
  described.clue.off_by_in_list: "in {clue}, one number is {errors}, and any others are right"
  described.clue.symbols: "{clue} shows a symbol in place of its number: {symbols}"
  described.clue.symbols_to_fit: "{clue} shows a symbol, which gives `shown`: {symbols}"
  described.clue.fits: "what {clue} shows, `shown`, and its true `value` are such that {fits}"
  described.clue.holds: "wherever {clue} stands, {holds}"
  described.symbol: "{symbol} for {number}"
  described.error.low: "{amount} too low"
  described.error.high: "{amount} too high"
  described.error.none: right
  described.edge.top: top
  described.edge.bottom: bottom
  described.edge.left: left
  described.edge.right: right

  # Shapes. {offsets} is a list of steps.
  described.around.king: around it
  described.around.sides: at its sides
  described.around.corners: at its corners
  described.around.block: around it and on its own square
  described.around.touching: next to it
  described.around.region: in its line or region
  described.around.offsets: "at these places ({offsets})"
  described.joined.king: joined by sides or corners
  described.joined.sides: joined by sides
  described.joined.corners: joined by corners only
  described.joined.touching: joined where they touch
  described.joined.offsets: "joined by these steps ({offsets})"
  described.along.king: in all eight directions
  described.along.sides: along its row and column
  described.along.corners: along the diagonals
  described.along.offsets: "by repeating each of these steps ({offsets})"
  described.step.none: its own square
  described.step.straight: "{far} away in its row or column"
  described.step.diagonal: "{far} away on a diagonal"
  described.step.knight: a knight's move away
  described.step.leap: "{far} away one way and {near} the other"
  described.step.left: "{far} left"
  described.step.right: "{far} right"
  described.step.up: "{far} up"
  described.step.down: "{far} down"
  described.piece.single: single square
  described.piece.touching: pair of touching squares
  described.piece.line: "straight line of {count} squares"
  described.piece.diagonal: "diagonal line of {count} squares"
  described.piece.block: "block of {width}x{height}"
  described.piece.hex: ring of six hexagons
  described.piece.like: "set of squares shaped like {squares}"
