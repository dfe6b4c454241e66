name: two-step
about: A simpler and quicker player, which scores a guess by the chance of surviving it and the next move.
without: [next-guesses, reserve, mine-count, knowledge, new-fifty-fifties, thin-interior]
guessing:
  metrics:
    - {name: next-safety, weight: 1}
    - {name: progress, weight: 0.05}
    - {name: sheltered, weight: 0.02}
    - {name: fifty-fifty, weight: 1}
    - {name: corner, weight: 1}
