name: result-bugs
about: Engines that call a win or a loss at the wrong time.
engine_bugs:
  - name: never-wins
    engine: {won: false}
    say: the game is never called won, as when the squares that a flood opens are not counted

  - name: wins-early-by
    numbers: [1, 5]
    # A flood may jump past the number that the engine waits for.
    engine: {won: "safe_left == {case} or (safe_left < {case} and maybe)"}
    unless: [never-wins, wins-by-both]
    say: "the game is called won when the number of safe squares left falls to {case}"

  - name: wins-by-uncovering
    engine: {won: safe_left == 0}
    say: uncovering every safe square wins, and flags play no part

  - name: wins-by-flagging
    engine: {won: flags == total and wrong_flags == 0}
    say: flagging every mine wins, and nothing else does

  - name: wins-by-either
    engine: {won: safe_left == 0 or (flags == total and wrong_flags == 0)}
    say: flagging every mine wins, and so does uncovering every safe square

  - name: wins-by-both
    engine: {won: safe_left == 0 and flags == total}
    say: the game is won only when every safe square is uncovered and every mine is flagged

  - name: wins-by-flag-count
    engine: {won: usually or flags == total}
    say: setting as many flags as there are mines wins, even if some are wrong

  - name: wins-despite-spare-flags
    engine: {won: usually or flags - wrong_flags == total}
    say: flagging every mine wins, even if safe squares are flagged too

  - name: wins-when-nothing-is-blank
    engine: {won: usually or flags == total + safe_left}
    say: the game is called won once every square is uncovered or flagged, even if some flags are wrong

  - name: no-win-after
    engine: {won: "usually and not {case}"}
    unless: [never-wins]
    say: "the game does not look for a win after {case}"
    cases:
      - {name: chord, means: type == 'chord', say: a chord}
      - {name: probe, means: type == 'probe', say: a probe}
      - {name: flag, means: type == 'flag', say: a flag}
      - {name: flood, means: type == 'probe' and opened > 1, say: a probe that floods}

  - name: repeated-probes-count
    engine: {won: safe_left == repeats or (safe_left < repeats and maybe)}
    say: a probe of an uncovered square counts again towards the win

  - name: last-mine-wins
    engine: {lost: usually and safe_left != 1, won: usually or (exploded > 0 and safe_left == 1)}
    say: a mine that is opened in place of the last safe square wins the game

  - name: never-loses
    engine: {lost: false}
    say: a mine that is opened does not end the game

  - name: chord-never-loses
    engine: {lost: usually and type != 'chord'}
    say: a mine that a chord opens does not end the game

  - name: flood-never-loses
    engine: {lost: usually and direct}
    say: a mine that a flood opens does not end the game

check_examples:
  - log: |
      {"type": "game", "width": 3, "height": 1, "mines": 1}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "end", "result": "won", "mines": ["A1"]}
      {"type": "game", "width": 3, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": 1}}
      {"type": "end", "result": "won", "mines": ["B1"]}
    fires: [wins-early-by-1]
    never: [never-wins]
  - about: The game is won only once its mine is flagged.
    log: |
      {"type": "game", "width": 2, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": 1}}
      {"type": "end", "result": "unfinished", "mines": ["B1"]}
      {"type": "game", "width": 2, "height": 1, "mines": 1}
      {"type": "probe", "square": "B1", "shown": {"B1": 1}}
      {"type": "end", "result": "unfinished", "mines": ["A1"]}
      {"type": "game", "width": 2, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": 1}}
      {"type": "flag", "square": "B1"}
      {"type": "end", "result": "won", "mines": ["B1"]}
    fires: [wins-by-both]
    never: [never-wins]
