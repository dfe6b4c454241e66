name: solution-wording
wording:
  solutions.exactly_one: 它有唯一解。
  solutions.more_than_one: "它不止一个解：{difference}。"
  solutions.open_counts: "它不止一个解：哪些格子有雷是确定的，但{squares}里有几个雷并不确定。"
  solutions.with_or_without: "{squares}有雷或没有雷，都符合这些数字"
  solutions.swapped: "把{removed}的雷换到{added}，同样符合这些数字"
  solutions.undecided: 计算量已达上限，无法确定它是否有唯一解。
  solutions.spare.progress: 正在查找多余的数字
  solutions.spare.too_large: 棋盘太大，没有查找多余的数字。
  solutions.spare.no_clue: 没有多余的数字：少了任何一个，解都不唯一。
  solutions.spare.single: "有一个数字是多余的：去掉{clue}的数字，解仍然唯一。"
  solutions.spare.some: "{all}个数字中有{count}个是多余的：{clues}。其中任何一个都可以去掉，但未必能同时去掉几个。"
  solutions.spare.undecided: "计算量已达上限，还有{count}个数字无法确定是否多余。"

  no_guess.progress: 正在只凭推理求解
  no_guess.its_clues: 给定的数字
  no_guess.solved: "无需猜雷：从{start}开始，经过{steps}推理即可完成。"
  no_guess.stuck: "需要猜雷：从{start}开始，经过{steps}之后就推不下去了，还剩{count}个安全格，没有一个能确定。"
  no_guess.undecided: "无法确定是否需要猜雷：经过{steps}之后，计算量已达上限。"
  no_guess.not_tested: 这份雷的分布本身有错，因此没有检验是否需要猜雷。
  no_guess.difficulty.easy: "难度为简单：最难的是第{step}步。"
  no_guess.difficulty.medium: "难度为中等：最难的是第{step}步。"
  no_guess.difficulty.hard: "难度为困难：最难的是第{step}步。"
  no_guess.difficulty.expert: "难度为专家：最难的是第{step}步。"
