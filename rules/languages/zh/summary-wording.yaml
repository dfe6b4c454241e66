name: summary-wording
wording:
  summary.probe: "点开{squares}。"
  summary.flag: "在{squares}插旗。"
  summary.flag_many: "在标着M的{count}个雷上插旗。"
  summary.wrong_flag: "{flag}的旗插错了：第{step}步证明这一格安全。"
  summary.unproven_flags: "无法证明的旗，按未开处理：{flags}。"
  summary.taken_as_covered: "{squares}存疑，所以证明里先按未开处理。"
  summary.hard_step: "难的是第{step}步。"
  summary.none_safe: 没有一定安全的格子。
  summary.start: "从{square}开始。"
  summary.guess: "猜{square}（安全概率{safe}）。"
  summary.guess_if: "猜{square}（如果棋盘识别无误，安全概率{safe}）。"
  summary.guess_blind: "盲猜{square}。"
  summary.safe_anyway: "点开{square}：无论数字对不对，它都安全。"
  summary.impossible: 这个局面不可能出现。
  summary.rules_clash: 在这个棋盘上无法遵守这些规则。

  summary.layouts: "有{count}种分布符合。"
  summary.many_layouts: "约有{mantissa} x 10^{exponent}种分布符合。"
  summary.exact_odds: 概率是精确的。
  summary.unknowns: "另外可以确定：{values}。"
  summary.unknowns.earlier: "前面已经证明：{values}。"
  summary.counts_unknowns: 同一种分布，未知量每有一种取法符合，就计一次。
  summary.spread: "未定的格子是雷的概率为{spread}。"
  summary.from_to: "{least}到{most}"
  summary.at_square: "{chance}（{square}）"
  summary.suspects: "最可能出错的是：{suspects}。"

  terminal.see_more: 用 --why 加格子名查看一格的完整推理，用 --all 查看每一步。
  terminal.see_odds: "用 --odds 查看全部概率。"
  terminal.see_repairs: 对它运行 `cogsweeper check`，可以得到最小的修改方案。
  terminal.part_shown: "只显示了棋盘的一部分：{first}到{last}。"
  terminal.too_large: （棋盘太大，画不下。）
  terminal.odds_legend: 是雷的概率（百分比）；S 安全，M 雷。

  folded.routine: "逐个数字可得：{found}。"
  folded.easy: "每次用一个数字或一次规则可得：{found}。"
  folded.further: "接下来的几步：{found}。"
  folded.if_right: "如果棋盘识别无误，接下来的几步：{found}。"
  folded.mines: "{squares}是雷"
  folded.safe: "{squares}安全"
  folded.confirmed: "{squares}不靠识别也能确定"

  legend.safe: S 安全
  legend.mine: M 雷
  legend.safe-if: s 有条件的安全
  legend.mine-if: m 有条件的雷
  legend.guess: G 猜
  legend.lit: "[ ] 用到的数字"
  legend.wrong: ( ) 有误
  legend.shaded: 带下划线的是染色格。
  legend.letters: 字母提示用小写表示。
  legend.badge: "{badge}：{meaning}"
  legend.clue: "{place}：{number}"
  legend.clue_in: "{place}：{squares}中有{number}"
