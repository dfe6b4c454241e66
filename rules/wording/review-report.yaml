name: review-report
about: The report on many games, and the figures that reviews show.
wording:
  # {games} and {clicks} are counts with their nouns.
  review.report.headline: "{games}: {won} won ({share}) and {lost} lost."
  review.report.headline.unfinished: "{games}: {won} won ({share}), {lost} lost and {unfinished} unfinished."
  review.report.luck: "With average luck you would have won {expected}. You won {won}: {luck}."
  review.report.luck.even: "neither lucky nor unlucky"
  review.report.luck.good: "good luck, within what chance often gives"
  review.report.luck.bad: "bad luck, within what chance often gives"
  review.report.luck.good.rare: "unusually good luck"
  review.report.luck.bad.rare: "unusually bad luck"
  review.report.trend: "Mistakes cost {early} a game in the first half of these games, and {late} in the second."
  review.report.trend.pace: "The pace went from {early} to {late} 3BV/s."
  review.report.trend.few: "There are too few games to show a trend."
  review.report.clicks: "{clicks} recorded in {games}, {share} wasted; IOE {ioe}."
  review.report.luck.unknown: "The odds of some guesses are too uncertain for luck to be judged."
  review.report.order.some_undated.one: "{count} game has no date, which leaves {dated} to put in order."
  review.report.order.some_undated.several: "{count} games have no date, which leaves {dated} to put in order."
  review.report.order.by_file.one:
    "{count} game has no date, so the order is that of the files, and may not be the order of play."
  review.report.order.by_file.several:
    "{count} games have no date, so the order is that of the files, and may not be the order of play."
  review.report.period.dates: "{first} to {last}"
  review.report.period.games: "games {first} to {last}"
  review.report.period.undated: no date
  review.report.copies.one: "Counted once, though also saved in another format, as {files}."
  review.report.copies.several: "Counted once, though also saved in other formats, as {files}."
  review.report.passed_over.one: "Passed over {count} file with no game: {files}."
  review.report.passed_over.several: "Passed over {count} files with no game: {files}."
  review.report.skipped: "Skipped {file}: {reason}"
  review.report.bad_luck: Sound guesses that failed
  review.report.bad_luck.row: (Sound guesses that failed)
  review.report.nothing_loses: "Nothing: no mistake was found, and no guess failed."
  review.report.about_cost: >-
    Cost is the winning chances given up, in games: {cost} in all, and at most 1 in any game. A risk counts even if it
    came off.
  review.report.missed_share: "{count} ({share})"
  review.report.more_rows: "and {count} more"
  review.report.moves_of: "{title}: {moves}"
  # {place} names games or a move, and {text} is a note on them or its verdict.
  review.report.about_place: "{place}: {text}"

  review.name.game: "game {number}"
  review.name.game_of_file: "{file}, game {number}"

  review.figure.about: "about {figure}"
  review.figure.under: "under {figure}"
  review.figure.undecided: undecided
  review.figure.seconds: "{figure} s"
  review.figure.out_of: "{part} of {whole}"
