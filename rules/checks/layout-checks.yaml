name: layout-checks
about: What can be wrong once the mines are known, in a layout or at the end of a game.
checks:
  - name: wrong_total
    each: layout
    when: has_total and mine_count != total
    say: "The total is given as {total}, but the layout holds {counted(mine_count, 'mine')}."

  - name: mine_listed_twice
    kind: wrong_total
    each: layout
    when: size(listed_twice) > 0
    squares: listed_twice
    say: "{listed_twice} is dealt more than one mine."
    say_instead:
      - when: mines_a_square > 1
        say: "The layout puts more than {counted(mines_a_square, 'mine')} on {listed_twice}."
      - when: size(listed_twice) > 1
        say: "{listed_twice} are dealt more than one mine."

  - name: mine_under_number
    kind: wrong_layout
    each: layout
    when: size(opened & mines) > 0
    squares: opened & mines
    say: "The layout has a mine at {opened & mines}, which the game uncovered as safe."
    say_instead:
      - when: size(opened & mines) > 1
        say: "The layout has mines at {opened & mines}, which the game uncovered as safe."

  - name: shown_mine_missing
    kind: wrong_layout
    each: layout
    when: size(shown_mines - mines) > 0
    squares: shown_mines - mines
    say: "The layout has no mine at {shown_mines - mines}, where the game showed one."

  - name: mine_in_first_probe
    kind: first_probe
    each: layout
    when: size((promised - opened - shown_mines) & mines) > 0
    squares: promised & mines
    say: "The layout has a mine at {promised & mines}, which had to be clear for the first probe at {first}."

  - name: wrong_number
    each: number
    when: not is_right and counts_mines
    squares: square
    say: "{square} shows {shows}, but it touches {counted(size(near), 'mine')}: {near}."
    say_instead:
      - when: size(near) == 0
        say: "{square} shows {shows}, but it touches 0 mines."

  - name: wrong_variant_number
    kind: wrong_number
    each: number
    when: not is_right and not counts_mines
    squares: square
    say: "{square} shows {shows}, but under these rules it should show {should_show}."

  - name: broken_rule
    each: rule
    when: not holds
    squares: breaches
    say: "A rule of {variant} is broken {where}: {rule}."

check_examples:
  - layout: |
      001*
      0122
      01*1
    total: 2
    never: [wrong_total, wrong_number]
  - layout: |
      001*
      0112
      01*1
    total: 3
    fires: [wrong_total, wrong_number]
  - layout: "*10"
    rules: [liar]
    fires: [wrong_variant_number]
  - layout: "*21"
    rules: [liar]
    never: [wrong_variant_number, wrong_number]
  - layout: |
      *10
      110
    rules: [quad]
    fires: [broken_rule]
  - layout: |
      1*1
      111
    rules: [quad]
    never: [broken_rule]
  - log: |
      {"type": "game", "width": 5, "height": 1, "mines": 2}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "probe", "square": "A1", "shown": {"A1": "*"}}
      {"type": "end", "result": "lost", "mines": ["B1", "B1"]}
    fires: [mine_listed_twice, mine_under_number, shown_mine_missing]
  - log: |
      {"type": "game", "width": 5, "height": 1, "mines": 2}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "probe", "square": "A1", "shown": {"A1": "*"}}
      {"type": "end", "result": "lost", "mines": ["A1", "E1"]}
    never: [mine_listed_twice, mine_under_number, shown_mine_missing, mine_in_first_probe]
  - log: |
      {"type": "game", "width": 3, "height": 1, "mines": 1, "first_probe": "zero", "flood": false}
      {"type": "probe", "square": "A1", "shown": {"A1": 0}}
      {"type": "end", "result": "unfinished", "mines": ["B1"]}
    fires: [mine_in_first_probe]
