name: chord-bugs
about: Engines whose flags or chords do the wrong thing.
engine_bugs:
  - name: flags-ignored
    engine: {flag: {sets: false}}
    say: a flag is never set

  - name: flags-do-not-protect
    engine: {probe: {opens: usually or flagged}}
    say: a probe opens a square even if it is flagged

  - name: flags-stick
    engine: {flag: {clears: false}}
    say: a flag cannot be taken off

  - name: flags-on-numbers
    engine: {flag: {sets: usually or not covered}}
    say: a flag can be set on an uncovered square, and then counts as any other

  - name: flags-outlast-floods
    engine: {flag: {stays: true}}
    say: a flag still counts after a flood has opened its square

  - name: flags-run-out-early
    engine: {flag: {sets: usually and flags < total - 1}}
    say: there is one flag too few, so that the last cannot be set

  - name: flag-opens
    engine: {flag: {opens: usually or type == 'flag'}}
    say: setting a flag opens its square

  - name: unflag-opens
    engine: {flag: {opens: usually or type == 'unflag'}}
    say: taking a flag off opens its square

  - name: chord-ignored
    engine: {chord: {fires: false}}
    say: a chord never opens anything

  - name: chord-needs-no-flags
    engine: {chord: {fires: usually or flags < number}}
    say: a chord goes ahead however few flags its number has

  - name: chord-needs-any-flag
    engine: {chord: {fires: usually or 0 < flags < number}}
    say: a chord goes ahead as soon as its number has any flag

  - name: chord-one-flag-short
    engine: {chord: {fires: usually or flags == number - 1}}
    say: a chord also goes ahead when its number is one flag short

  - name: chord-with-spare-flags
    engine: {chord: {fires: usually or flags > number}}
    say: a chord also goes ahead when its number has flags to spare

  - name: chord-needs-spare-flag
    engine: {chord: {fires: flags > number}}
    unless: [chord-ignored]
    say: a chord goes ahead only when its number has more flags than it shows

  - name: chord-only-up-to
    numbers: [1, 3]
    engine: {chord: {fires: "usually and number <= {case}"}}
    unless: [chord-ignored]
    say: "a chord does nothing on a number above {case}"

  - name: chord-refuses-wrong-flags
    engine: {chord: {fires: usually and wrong_flags == 0}}
    say: a chord does nothing if one of its flags is wrong

  - name: chord-spares-mines
    engine: {chord: {opens: usually and not mine}}
    say: a chord with a wrong flag opens only the safe squares, and leaves the mine covered

  - name: chord-opens-flags
    engine: {chord: {opens: usually or flagged}}
    say: a chord opens the flagged squares too

  - name: chord-opens-one
    engine: {chord: {opens: usually and rank == 0}}
    say: a chord opens only the first of its squares

  - name: chord-does-not-flood
    engine: {flood: {spreads: usually and type != 'chord'}}
    say: a 0 that a chord opens does not flood

  - name: chord-misses
    engine: {chord: {opens: "usually and not {case}"}}
    say: "a chord never opens {case}"
    cases: &places
      - {name: up, means: dx == 0 and dy == -1, say: the square above it}
      - {name: down, means: dx == 0 and dy == 1, say: the square below it}
      - {name: left, means: dx == -1 and dy == 0, say: the square to its left}
      - {name: right, means: dx == 1 and dy == 0, say: the square to its right}
      - {name: up-left, means: dx == -1 and dy == -1, say: the square at its top left corner}
      - {name: up-right, means: dx == 1 and dy == -1, say: the square at its top right corner}
      - {name: down-left, means: dx == -1 and dy == 1, say: the square at its bottom left corner}
      - {name: down-right, means: dx == 1 and dy == 1, say: the square at its bottom right corner}
      - {name: row-above, means: dy == -1, say: the squares in the row above it}
      - {name: row-below, means: dy == 1, say: the squares in the row below it}
      - {name: column-left, means: dx == -1, say: the squares in the column to its left}
      - {name: column-right, means: dx == 1, say: the squares in the column to its right}
      - {name: below-and-right, means: dx == 1 or dy == 1, say: the squares below it or to its right}
      - {name: corners, means: dx != 0 and dy != 0, say: the squares at its corners}
      - {name: sides, means: dx == 0 or dy == 0, say: the squares at its sides}
      - {name: falling-diagonal, means: dx == dy, say: the squares at its top left and bottom right corners}
      - {name: rising-diagonal, means: dx == -dy, say: the squares at its top right and bottom left corners}
      - {name: first-row, means: y == 0, say: a square in the first row}
      - {name: last-row, means: y == height - 1, say: a square in the last row}
      - {name: first-column, means: x == 0, say: a square in the first column}
      - {name: last-column, means: x == width - 1, say: a square in the last column}
      - {name: first-edges, means: x == 0 or y == 0, say: a square in the first row or column}
      - {name: last-edges, means: x == width - 1 or y == height - 1, say: a square in the last row or column}
      - {name: edges, means: "min(x, y, width - 1 - x, height - 1 - y) == 0", say: a square on an edge}
      - name: beyond-shorter-side
        means: max(x, y) >= min(width, height)
        say: a square further along than the board's shorter side is long

  - name: chord-overlooks-flags
    engine: {chord: {counts: "usually and not {case}"}}
    unless: [chord-ignored]
    say: "a chord never counts a flag on {case}"
    cases: *places

  - name: chord-blind-to
    engine: {chord: {counts: "usually and not {case}", opens: "usually and not {case}"}}
    unless: [chord-ignored, chord-misses, chord-overlooks-flags]
    say: "a chord neither counts a flag on {case}, nor opens anything there"
    cases: *places

  - name: chord-wraps-rows
    engine: {chord: {wrap: flat}}
    say: a chord reaches from a row's end to the next row's start, as when it takes neighbours by flat index

  - name: chord-wraps-round
    engine: {chord: {wrap: true}}
    say: a chord reaches across the edges of the board to the far side

check_examples:
  - log: |
      {"type": "game", "width": 7, "height": 1, "mines": 2, "takes": ["flag", "unflag"]}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "flag", "square": "D1"}
      {"type": "probe", "square": "D1", "shown": {"D1": 1}}
      {"type": "flag", "square": "F1"}
      {"type": "probe", "square": "F1", "shown": {"F1": 1}}
    fires: [flags-do-not-protect, flags-ignored]
    never: [flags-stick]
  - log: |
      {"type": "game", "width": 4, "height": 1, "mines": 1, "takes": ["flag", "chord"]}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "flag", "square": "A1"}
      {"type": "probe", "square": "A1", "shown": {}}
      {"type": "chord", "square": "B1", "shown": {}}
      {"type": "chord", "square": "B1", "shown": {}}
    fires: [chord-ignored]
    never: [flags-ignored, chord-needs-spare-flag]
