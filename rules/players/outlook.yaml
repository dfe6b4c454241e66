name: outlook
about: Guesses with the help of a trained neural network, in place of the metrics of later positions.
guessing:
  metrics:
    - {name: safety, weight: 1}
    - {name: sheltered, weight: 0.02}
    - {name: next-safety, weight: 0.4}
    - {name: progress, weight: 0}
    - {name: fifty-fifty, value: relief, weight: 0.85}
    - {name: corner, weight: 0}
    - name: outlook
      value: log(outlook)
      weight: 0.6
      say: a trained network expects more wins from the positions that it leads to
  shortlist: 20
  margin: 0.15
  finalists: 3
  close_call: 0.07
  follow_from: 20
  line_chance: 0.02
  line_breadth: 1
  line_routine: 0
  fifty_fifties: true
  solve_layouts: 1000
  search_layouts: 30000
  search_squares: 10
  search_breadth: 2
