name: single-clue
about: What one number settles by itself.
deductions:
  - name: satisfied
    pattern: B2
    given: [A]
    when: need(A) == 0
    safe: A
    say: "{A} {needs(A)}, so {are_safe(A)}."

  - name: full
    pattern: B1
    given: [A]
    when: need(A) == size(A)
    mines: A
    say: "{A} {room(A)}, so {are_mines(A)}."
examples:
  - board: |
      ###
      _3_
    mines: [A1, B1, C1]
    fires: [full]
    never: [satisfied]
  - board: |
      *##
      _1#
    safe: [B1, C1, C2]
    fires: [satisfied]
    never: [full]
  - about: A flag is only a claim, so it satisfies nothing.
    board: |
      F##
      _1#
    undecided: [A1, B1, C1, C2]
    never: [satisfied, full]
