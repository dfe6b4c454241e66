name: flood-bugs
about: Engines whose floods stop short or go too far.
engine_bugs:
  - name: no-flood
    engine: {flood: {spreads: false}}
    say: a 0 opens nothing round it

  - name: flood-from-probed-number
    engine: {flood: {spreads: usually or depth == 0}}
    say: a probed number opens its safe neighbours, as a 0 would

  - name: flood-from-clicked-number
    engine: {flood: {spreads: usually or (depth == 0 and type == 'probe')}}
    unless: [flood-from-probed-number]
    say: a probed number opens its safe neighbours, as a 0 would, though one that a chord opens does not

  - name: flood-from-numbers-up-to
    numbers: [1, 3]
    engine: {flood: {spreads: "usually or number <= {case}"}}
    say: "a flood goes on from every number up to {case}, and not only from a 0"

  - name: flood-from-every-number
    engine: {flood: {spreads: true}}
    say: a flood goes on from every number, and stops only at mines

  - name: flood-depth
    numbers: [1, 12]
    engine: {flood: {spreads: "usually and depth < {case}"}}
    say: "a flood goes no further than a distance of {case} from where it starts"

  - name: flood-size
    numbers: [2, 100]
    engine: {flood: {opens: "usually and (opened < {case} or (opened == {case} and maybe))"}}
    say: "a flood stops once {case} squares are open"

  - name: flood-leaves-numbers
    engine: {flood: {opens: usually and number == 0}}
    unless: [no-flood]
    say: a flood opens only the 0s, and leaves the numbers round them covered

  - name: flood-leaves-zeros
    engine: {flood: {opens: usually and number != 0}}
    unless: [no-flood]
    say: a flood opens only numbers, and never another 0

  - name: flood-leaves-numbers-from
    numbers: [2, 4]
    engine: {flood: {opens: "usually and number < {case}"}}
    say: "a flood leaves every number from {case} upwards covered"

  - name: flood-misses
    engine: {flood: {opens: "usually and not {case}"}}
    say: "a 0 never opens {case}"
    cases:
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

  - name: flood-wraps-rows
    engine: {flood: {wrap: flat}}
    say: a flood runs from a row's end to the next row's start, as when it takes neighbours by flat index

  - name: flood-wraps-round
    engine: {flood: {wrap: true}}
    say: a flood runs across the edges of the board to the far side

  - name: flood-wraps-sideways
    engine: {flood: {wrap: across}}
    say: a flood runs across the left and right edges to the far side

  - name: flood-wraps-up-and-down
    engine: {flood: {wrap: down}}
    say: a flood runs across the top and bottom edges to the far side

  - name: flood-wraps-backwards
    engine: {flood: {wrap: true, opens: usually and dx >= -1 and dy >= -1}}
    say: a flood runs across the top and left edges, as when an index of -1 reads from the far end

  - name: flood-reaches-two
    engine:
      flood:
        over:
          [[-2, -2], [-1, -2], [0, -2], [1, -2], [2, -2], [-2, -1], [-1, -1], [0, -1], [1, -1], [2, -1], [-2, 0],
           [-1, 0], [1, 0], [2, 0], [-2, 1], [-1, 1], [0, 1], [1, 1], [2, 1], [-2, 2], [-1, 2], [0, 2], [1, 2], [2, 2]]
    say: a 0 opens the squares up to two away from it

check_examples:
  - about: The 1s that are probed open their safe neighbours.
    log: |
      {"type": "game", "width": 9, "height": 1, "mines": 3}
      {"type": "probe", "square": "B1", "shown": {"B1": 1, "C1": 1}}
      {"type": "probe", "square": "H1", "shown": {"H1": 1, "G1": 0, "F1": 0, "E1": 1}}
      {"type": "end", "result": "won", "mines": ["A1", "D1", "I1"]}
    fires: [flood-from-probed-number]
    never: [no-flood, flood-from-clicked-number]
  - about: Twice a 0 opens the square to its right, and not the one to its left.
    log: |
      {"type": "game", "width": 6, "height": 1, "mines": 1}
      {"type": "probe", "square": "D1", "shown": {"D1": 0, "E1": 1}}
      {"type": "probe", "square": "B1", "shown": {"B1": 0, "C1": 0}}
    fires: [flood-misses-left]
    never: [flood-misses-right, no-flood]
  - about: One fault could be an accident.
    log: |
      {"type": "game", "width": 6, "height": 1, "mines": 1}
      {"type": "probe", "square": "D1", "shown": {"D1": 0, "E1": 1}}
    never: [flood-misses-left]
