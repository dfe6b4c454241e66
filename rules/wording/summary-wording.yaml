name: summary-wording
about: What an explanation comes to, and the terminal's own words round it.
wording:
  summary.probe: "Probe {squares}."
  summary.flag: "Flag {squares}."
  summary.flag_many: "Flag the {count} mines marked M."
  summary.wrong_flag: "The flag at {flag} is wrong: step {step} proves that square safe."
  summary.unproven_flags: "Flags that nothing proves, taken as covered: {flags}."
  summary.taken_as_covered.one: "{squares} is in doubt, so the proof treats it as covered at first."
  summary.taken_as_covered.several: "{squares} are in doubt, so the proof treats them as covered at first."
  summary.hard_step: "The hard step is number {step}."
  summary.none_safe: No square is certainly safe.
  summary.start: "Start at {square}."
  summary.guess: "Guess {square} ({safe} safe)."
  summary.guess_if: "Guess {square} ({safe} safe, if the board was read rightly)."
  summary.guess_blind: "Guess {square}, blind."
  summary.safe_anyway: "Probe {square}: it is safe whatever the numbers say."
  summary.impossible: This board is impossible.
  summary.rules_clash: The rules cannot be kept on this board.

  summary.layouts.one: "{count} layout fits."
  summary.layouts.several: "{count} layouts fit."
  summary.many_layouts: "About {mantissa} x 10^{exponent} layouts fit."
  summary.exact_odds: The odds are exact.
  summary.unknowns: "Also proven: {values}."
  summary.unknowns.earlier: "Proven earlier: {values}."
  summary.counts_unknowns: A layout is counted once for each way in which the unknowns can suit it.
  summary.spread: "On the undecided squares the chance of a mine is {spread}."
  summary.from_to: "from {least} to {most}"
  summary.at_square: "{chance} ({square})"
  summary.suspects: "Likeliest to be wrong: {suspects}."

  terminal.see_more: Use --why SQUARE for one square's whole chain, or --all for every step.
  terminal.see_odds: "--odds shows them all."
  terminal.see_repairs: Run `cogsweeper check` on it for the smallest repairs.
  terminal.part_shown: "Part of the board is shown: {first} to {last}."
  terminal.too_large: (The board is too large to draw.)
  terminal.odds_legend: Chance of a mine in percent; S safe, M mine.

  # Several steps in one line. {found} lists the three that follow.
  folded.routine: "One number at a time: {found}."
  folded.easy: "One number, or one use of the rule, at a time: {found}."
  folded.further: "Further steps: {found}."
  folded.if_right: "If the board was read rightly, further steps: {found}."
  folded.mines.one: "a mine at {squares}"
  folded.mines.several: "mines at {squares}"
  folded.safe: "{squares} safe"
  folded.confirmed.one: "{squares} settled without reading it"
  folded.confirmed.several: "{squares} settled without reading them"

  legend.safe: S safe
  legend.mine: M mine
  legend.safe-if: s safe if
  legend.mine-if: m mine if
  legend.guess: G guess
  legend.lit: "[ ] used here"
  legend.wrong: ( ) wrong
  legend.shaded: Shaded squares are underlined.
  legend.letters: Letter clues are in lower case.
  legend.badge: "{badge}: {meaning}"
  legend.clue: "{place}: {number}"
  legend.clue_in: "{place}: {number} in {squares}"
