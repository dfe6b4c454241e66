name: two-step
about: Scores a guess by the chance of surviving it and the next move, in place of the learned outlook.
guessing:
  metrics:
    - {name: outlook, weight: 0}
    - {name: next-safety, weight: 1}
    - {name: progress, weight: 0.05}
    - {name: fifty-fifty, weight: 1}
