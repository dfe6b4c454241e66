# The stages of the training course, in order. Each is the name of a pattern or of a kind of guess, as `train --list`
# gives it. The line that teaches a stage is `review.drill.about.NAME`, in rules/wording/training-wording.yaml.
- single clue
- 1-1
- 1-2
- 1-2C
- 1-2-1
- 1-2-2-1
- 1-1R
- 1-2R
- H1
- 1-3-1 corner
- three-clue deduction
- Mine counting
- 50/50
- best guess
