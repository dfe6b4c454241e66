name: doubt-wording
about: The sentences about a position that may have been misread.
wording:
  doubt.shows: "{square} shows {number}"
  doubt.is_blank: "{square} is uncovered"
  doubt.is_covered: "{square} is covered"
  doubt.is_flagged: "{square} is flagged"
  doubt.is_mine: "{square} shows a mine"
  doubt.squares_are_right: "{squares} were read rightly"
  doubt.ends_at: "the board ends at {lines}"
  doubt.column: "column {name}"
  doubt.row: "row {name}"
  doubt.is_whole: this is the whole board
  doubt.total: "the total of mines is {total}"

  doubt.moves: "If {condition}, {moves}."
  doubt.more_moves: "If {condition}, {moves} too."
  doubt.step_assumes: "This assumes that {condition}."
  doubt.guess_assumes: "This guess assumes that {condition}."
  doubt.odds_assume: "The odds assume that {condition}."

  doubt.note: "In doubt: {doubts}. A move depends on that only where it says so."
  doubt.no_uniqueness: Whether it has just one solution was not tested, since part of it is in doubt.
  doubt.unknown_skin: >-
    This skin is not understood: most of its numbers and flags are unsure. Compare the board with the picture before
    you make any move.
  doubt.unknown_skin_impossible: >-
    This skin is not understood: most of its numbers and flags are unsure, and no layout fits them as they were read.
    Type or paste the board as text instead.
  doubt.misread: >-
    The board was probably misread, since no layout fits it. Check {suspects} before you blame the game.
  doubt.suspect: "{square} (read as {shows})"
  doubt.read_as_covered: covered
  doubt.read_as_flag: a flag
  doubt.read_as_mine: a mine
  doubt.suspect_end: "whether {condition}"
  doubt.suspect_total: "the total (taken as {total})"
  doubt.suspect_others: "{count} more"
  doubt.suspect_all: the whole board
  doubt.as_read: "As it was read, the board is impossible. {reason}"
