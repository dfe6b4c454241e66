name: first-probe-bugs
about: Engines that mishandle the first probe.
engine_bugs:
  - name: first-probe-unprotected
    engine: {first_probe: {keeps_clear: usually and (dx != 0 or dy != 0)}}
    from_one_fault: true
    say: a mine may lie under the first probe, as when mines are dealt before it

  - name: first-probe-ring-unprotected
    engine: {first_probe: {keeps_clear: usually and dx == 0 and dy == 0}}
    unless: [first-probe-corners-unprotected, first-probe-far-sides-unprotected]
    from_one_fault: true
    say: mines may lie next to the first probe

  - name: first-probe-corners-unprotected
    engine: {first_probe: {keeps_clear: usually and (dx == 0 or dy == 0)}}
    needs_layout: true
    say: mines may lie diagonally next to the first probe

  - name: first-probe-far-sides-unprotected
    engine: {first_probe: {keeps_clear: usually and dx < 1 and dy < 1}}
    needs_layout: true
    say: mines may lie just below the first probe or just to its right, as when a range stops one short

  - name: moved-mine-not-recounted
    engine: {first_probe: {stale: old_place}}
    say: a mine is moved away from the first probe without recounting, so that the numbers still count it where it was

  - name: moved-mine-never-counted
    engine: {first_probe: {stale: new_place}}
    needs_layout: true
    say: a mine is moved away from the first probe, and the numbers do not count it where it lands

  - name: first-probe-does-not-flood
    engine: {flood: {spreads: usually and not first}}
    unless: [no-flood]
    say: the first probe does not flood, though later ones do

  - name: first-probe-ignored
    engine: {probe: {opens: usually and not first}}
    say: the first probe opens nothing, as when it only deals the mines

check_examples:
  - log: |
      {"type": "game", "width": 4, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": "*"}}
      {"type": "end", "result": "lost", "mines": ["A1"]}
    fires: [first-probe-unprotected]
    never: [moved-mine-not-recounted]
  - about: The mine that was dealt to A1 went to F1, and B1 still counts it.
    log: |
      {"type": "game", "width": 6, "height": 1, "mines": 1}
      {"type": "probe", "square": "A1", "shown": {"A1": 0, "B1": 1}}
      {"type": "probe", "square": "F1", "shown": {"F1": "*"}}
      {"type": "end", "result": "lost", "mines": ["F1"]}
    fires: [moved-mine-not-recounted]
    never: [moved-mine-never-counted, first-probe-unprotected]
