name: hint-wording
about: The sentences of hints, of answers to "why?", and of the notes under an explanation.
wording:
  hint.heading: "Hint {grade} of 3"
  hint.safe_exists: "There is a certain move: a square can be proven safe."
  hint.mine_exists: "There is a certain move: a mine can be proven, though no safe square can."
  hint.safe_if: "No square is certainly safe, but one can be proven safe if {condition}."
  hint.wrong_flag: One of your flags is wrong.
  hint.wrong_flags: "{count} of your flags are wrong."
  hint.look: "Look at {places}."
  hint.look_near: "Look at {places}, near {square}."
  hint.number: "the number at {clues}"
  hint.numbers: "the numbers at {clues}"
  hint.total: the number of mines left
  hint.rules: "the rules of {rules}"
  hint.must_guess: "No move is certain: you have to guess."
  hint.only_mines: "No square is certainly safe: you have to guess. Some mines can be proven, but that frees no square."
  hint.none_in_piece: No square in this piece of the board is certainly safe. Look at the rest before you guess.
  hint.no_safe_found: No safe square was found.
  hint.best_guess: "The best square to try is {square}."
  hint.next_where: Hint 2 says where to look.
  hint.next_proof: Hint 3 gives the proof.
  hint.next_guess: Hint 2 names the best square to try.
  hint.next_reason: Hint 3 says why.
  hint.none_found: No certain move was found.
  hint.finished: "Every safe square is uncovered: the board is finished."
  hint.piece_finished: No safe square is left in this piece, but the board may go on past its edges.
  hint.promised_safe: "Any square will do: the game promises that the first probe is safe."
  hint.promised_zero: "Any square will do: the game promises that the first probe opens an area."
  hint.impossible: "This board is impossible. {reason}"

  why.heading: "Why {square}?"
  why.verdict: "{verdict}."
  why.wrong_flag: "{verdict}, so its flag is wrong."
  why.from_flag: "The proof starts from your flag at {flags}, which is right."
  why.from_flags: "The proof starts from your flags at {flags}, which are right."
  why.from_many: "The proof starts from {count} of your flags, which are right."
  why.shown_mine: "{square} is a mine that the game has shown."
  why.uncovered: "{square} is uncovered already."
  why.in_doubt: "It was read that {condition}, but that is in doubt."
  why.promised: "{square} is safe if you probe it first, as the game promises."

  note.cropped: The board goes on past its edges, so only its clues were used, and not the total.
  note.no_total: "No total of mines was given, so only the clues were used. Put `mines: N` above the board."
  note.no_odds: "Odds and guesses need the total, or a density of mines such as 0.2 ({density})."
  note.odds_undecided: "The odds are undecided: this board is too large to count or sample within the work allowed."
  note.promised: "The first probe is promised safe, so no square holds any risk yet."
  note.flags_clash: "The unproven flags cannot all be right; `cogsweeper check` shows why."
  note.fit_undecided: "Whether any layout fits is undecided: the work allowed ran out first."
  note.some_engines: Only the chosen engines were used, so more squares may be certain.
  note.incomplete: "The work allowed ran out, so some squares are undecided: they may be certain too."
  note.flags_to_blame: The numbers themselves fit; it is the trusted flags that do not.
  note.flag_is_wrong: "The flag at {flags} is provably wrong."
  note.blame_undecided: No layout fits this board, but the work allowed ran out before the clues to blame were found.
