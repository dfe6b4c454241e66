name: guessing
about: How the best player guesses. It takes the square with the highest sum of weight times value.
guessing:
  # In the order that `cogsweeper learn guesses` tries them. Those of weight 0 are on offer but not in use.
  metrics:
    - name: local
      value: -local_risk
      weight: 0
      say: the clues beside it leave it less likely to be a mine
    - name: safety
      value: log(1 - risk)
      weight: 1
      say: it is safer
    - name: sheltered
      value: -neighbours / 8
      weight: 0.023
      say: it has fewer undecided neighbours, so its number says more about each
    - name: next-safety
      value: log(1 - 0.8 * next_risk - 0.2 * second_risk)
      weight: 0
      say: it leaves a safer move to follow
    - name: progress
      value: progress
      weight: 0
      say: its number is more likely to give a safe move
    - name: fifty-fifty
      value: relief - corner_relief
      weight: 0.88
      say: part of its risk is a 50/50 that would have to be faced anyway
    - name: corner
      value: corner_relief
      weight: 0.88
      say: it is a corner
    # The rest judge the positions that the guess leads to, at the end of each line of play.
    - name: next-guesses
      # The guesses survived along the line, and then the next: due at once, or when the safe moves run out.
      value: >-
        log(survival) + log(1 - (
          0.37 * guess_risk + 0.36 * guess_cost + 0.32 * guess_cost_2 if free == 0
          else (0.18 + 0.42 * guess_risk) * (1 - 0.4 * any_opening) / (1 + 0.7 * free + 0.2 * leverage)))
      weight: 0.85
      say: it leads to fewer or safer guesses later
    - name: reserve
      value: -(guess_risk_3 + 0.55 * frontier_risk_2) / (1 + 0.8 * free)
      weight: 0.27
      say: it leaves safer squares to fall back on
    - name: mine-count
      value: 1 / (1 + spare) / (1 + free)
      weight: 0.04
      say: it leaves less doubt about how many mines lie beside the numbers
    - name: knowledge
      value: -min(uncertainty, 2000)
      weight: 0.009
      say: it rules out more layouts
    - name: new-fifty-fifties
      value: -pairs_squared
      weight: 0.5
      say: it leaves fewer 50/50s in the making
    - name: thin-interior
      value: -density * density
      weight: 1.1
      say: it leaves fewer mines for the squares that no number touches
  shortlist: 20
  margin: 0.15
  finalists: 4
  close_call: 0.025
  follow_from: 0
  line_chance: 0.017
  line_breadth: 3
  line_routine: 1
  fifty_fifties: true
  solve_layouts: 1000
  search_layouts: 30000
  search_squares: 10
  search_breadth: 2
  first_zero: 1
  first_area: 0.5
  first_inset: 3
