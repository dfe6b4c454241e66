name: intersection
about: What two numbers settle through the covered squares that they share.
deductions:
  - name: subset
    given: [A, B]
    when: A < B and need(A) == need(B)
    safe: B - A
    say: >-
      {A}{after(A)} needs {mines(need(A))} in {A & B}. {B}{after(B)} counts those squares too and allows no more,
      so {are_safe(B - A)}.

  - name: remainder
    given: [A, B]
    when: A < B and need(B) - need(A) == size(B - A)
    mines: B - A
    say: >-
      {A}{after(A)} allows {only(need(A))} in {A & B}. {B}{after(B)} needs {need(B)}, and has only
      {squares(B - A)} besides those, so {are_mines(B - A)}.

  - name: overlap
    given: [A, B]
    when: size(A - B) > 0 and size(B - A) > 0 and need(B) - need(A) == size(B - A)
    mines: B - A
    safe: A - B
    say: >-
      {A}{after(A)} allows {at_most(need(A))} in {A & B}. {B}{after(B)} needs {need(B)} in {where(B)},
      so {are_mines(B - A)}. That leaves {need(A)} in {A & B}, which satisfies {A}: {are_safe(A - B)}.
examples:
  - board: |
      _###
      _11_
    safe: [D1]
    fires: [subset]
    never: [remainder, overlap]
  - board: |
      _###
      _12_
    mines: [D1]
    fires: [remainder]
    never: [subset, overlap]
  - board: |
      ####
      _12_
    safe: [A1]
    mines: [D1]
    fires: [overlap]
  - about: Two 1s on an open wall settle nothing.
    board: |
      ####
      _11_
    undecided: [A1, B1, C1, D1]
    never: [subset, remainder, overlap]
