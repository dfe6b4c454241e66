name: board-checks
about: What can be wrong with a position, whether it is the game's fault or the player's.
checks:
  - name: conflict
    each: conflict
    unless: [number_out_of_range, safe_square_exploded, too_many_mines]
    squares: clues
    say: "{argument}"

  - name: flag_on_safe_square
    kind: wrong_flag
    blame: player
    each: flag
    when: size(proven_safe(square)) > 0
    squares: square
    say: "The flag at {square} is wrong. {proof(square)}"

  - name: flag_off_layout
    kind: wrong_flag
    blame: player
    each: flag
    when: has_layout and size(square - mines) > 0 and size(proven_safe(square)) == 0
    squares: square
    say: "The flag at {square} is wrong: the final layout has no mine there."

  - name: flags_clash
    kind: wrong_flag
    blame: player
    each: clash
    squares: clashing
    say: "The flags at {clashing} cannot all be right, though the numbers do not say which is wrong. {argument}"

check_examples:
  - about: Both numbers look at the same two squares.
    board: |
      ##
      12
    fires: [conflict]
  - board: |
      ##
      11
    never: [conflict]
  - board: |
      F##
      111
    fires: [flag_on_safe_square]
    never: [conflict, flags_clash]
  - board: |
      #F#
      111
    never: [flag_on_safe_square]
  - board: |
      FF
      11
    fires: [flags_clash]
    never: [conflict, flag_on_safe_square]
  - about: An unlucky flag, which only the final layout shows to be wrong.
    log: |
      {"type": "game", "width": 3, "height": 1, "mines": 1}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "flag", "square": "A1"}
      {"type": "end", "result": "unfinished", "mines": ["C1"]}
    fires: [flag_off_layout]
  - log: |
      {"type": "game", "width": 3, "height": 1, "mines": 1}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "flag", "square": "A1"}
      {"type": "end", "result": "unfinished", "mines": ["A1"]}
    never: [flag_off_layout]
