name: edge-bugs
about: Engines that get the edges of the board wrong.
bugs:
  - name: wrap-rows
    board: {wrap: flat}
    say: rows wrap round, as when neighbours are taken by flat index, so that a row's end touches the next row's start

  - name: torus
    board: {wrap: true}
    say: opposite edges join, as when coordinates are taken modulo the size of the board

  - name: wrap-rows-in-numbers
    board: {wrap: flat}
    flood: [spared]
    unless: [wrap-rows]
    rare: true
    say: rows wrap round when mines are counted, though not in floods

  - name: torus-in-numbers
    board: {wrap: true}
    flood: [spared]
    unless: [torus]
    rare: true
    say: opposite edges join when mines are counted, though not in floods

  - name: skips-first-edges
    clue: {blind_to: [top, left]}
    flood: [affected, spared]
    rare: true
    say: mines in the first row and column are never counted, as when a bound reads > 0 for >= 0

  - name: skips-last-edges
    clue: {blind_to: [bottom, right]}
    flood: [affected, spared]
    rare: true
    say: mines in the last row and column are never counted, as when a bound reads < size - 1 for < size

check_examples:
  - about: The mine at the end of row 2 also counts at the start of rows 2, 3 and 4.
    layout: |
      00011
      1001*
      10011
      10000
    fires: [wrap-rows]
    never: [torus, wrap-rows-in-numbers, skips-first-edges, skips-last-edges]
  - layout: |
      10011
      1001*
      10011
      00000
    fires: [torus]
    never: [wrap-rows, torus-in-numbers]
  - about: A2 counts the mine at D2 across the edge, but the flood from A1 does not cross to D1.
    log: |
      {"type": "game", "width": 4, "height": 3, "mines": 2}
      {"type": "probe", "square": "A1", "shown": {"A1": 0, "B1": 1, "A2": 1, "B2": 1}}
      {"type": "end", "result": "unfinished", "mines": ["C1", "D2"]}
    fires: [wrap-rows-in-numbers]
    never: [wrap-rows]
  - about: C3 counts the mine at B1 across the edge, but the flood does not cross to column A.
    log: |
      {"type": "game", "width": 4, "height": 3, "mines": 2}
      {"type": "probe", "square": "D1", "shown": {"D1": 0, "C1": 2, "C2": 2, "D2": 0, "C3": 2, "D3": 0}}
      {"type": "end", "result": "unfinished", "mines": ["B1", "B2"]}
    fires: [torus-in-numbers]
    never: [torus]
  - layout: |
      *000
      0011
      001*
    fires: [skips-first-edges]
    never: [skips-last-edges]
  - layout: |
      *100
      1100
      000*
    fires: [skips-last-edges]
