name: training-wording
wording:
  review.drill.topic.50/50: 死猜
  review.drill.topic.best guess: 最佳猜法
  review.drill.topic.easy: 简单
  review.drill.topic.medium: 中等
  review.drill.topic.hard: 困难
  review.drill.topic.expert: 极难

  review.drill.title.course: "第{stage}关（共{stages}关）：{topic}"
  review.drill.title.weakness: "加练弱项：{topic}"
  review.drill.title.own: "来自{origin}"
  review.drill.title.again: "以前做过的一题"
  review.drill.origin: "{file}第{move}步"
  review.drill.ask.safe: "找出一个安全的格子。"
  review.drill.ask.mine: "找出一个雷。"
  review.drill.ask.guess: "没有能确定的格子。找出胜率最高的猜法。"
  review.drill.ask.fifty_fifty: "没有能确定的格子。找出一处以后任何数字都分辨不了的二选一。"
  review.drill.blanks: "空白的格子是安全的，但不显示数字。"
  review.drill.mines_in_all: "棋盘上共有{mines}，插着的旗都是对的。"
  review.drill.mines_left: "还剩{count}个雷。"
  review.drill.mines_left.flagged: "还剩{count}个雷，已插的旗都是对的。"

  review.drill.hint.numbers: "看{clues}的数字。"
  review.drill.hint.numbers.total: "把{clues}的数字和剩余雷数对照一下。"
  review.drill.hint.pattern: "要用到{pattern}。"
  review.drill.hint.part: "看{first}到{last}这一片。"

  review.drill.about.single clue: 数字周围未开的格子数正好等于它缺的雷数时，这些格子都是雷；旗已插够时，其余格子都安全。
  review.drill.about.1-1: 如果一个1挨着的格子另一个1也都挨着，它们就共用同一个雷，后者多出的那一格安全。
  review.drill.about.1-2: 2从它和1的公共格里最多只能得到一个雷。如果它另外只有一格，那一格就是雷。
  review.drill.about.1-2C: 直边上的2挨着1时，2的外侧是雷。它的另一个雷和1共用，所以1的外侧安全。
  review.drill.about.1-2-1: 直边上的1-2-1，两个1正对的格子是雷，2正对的格子安全。
  review.drill.about.1-2-2-1: 直边上的1-2-2-1，两个2正对的格子是雷，两个1正对的格子安全。
  review.drill.about.1-1R: 把每个数字减去周围的旗数，再找1-1。
  review.drill.about.1-2R: 把每个数字减去周围的旗数，再找相邻的1和2。
  review.drill.about.1-2-1R: 把每个数字减去周围的旗数，再找1-2-1。
  review.drill.about.H1: 洞里的1和它后面的1共用同一个雷，所以再往里的格子都安全。
  review.drill.about.1-3-1 corner: 拐角上的3从两边的1那里最多各得到一个雷，所以第三个雷在拐角的对角上。
  review.drill.about.three-clue deduction: 先看一个数字对它和第二个数字的公共格有什么限制，再把结论带到第三个数字。
  review.drill.about.Mine counting: 把各个数字缺的雷数加起来，同一格不要算两次，再和剩余雷数对照。
  review.drill.about.50/50: 找共用一个雷的几个格子：它们周围的每一格要么是雷，要么对两种分布显示同样的数字。
  review.drill.about.best guess: 最安全的格子往往最好；但如果稍险的格子开出的数字能确定别的格子，它可能更好。

  review.drill.flagged: "{square}已经插了旗"
  review.drill.uncovered: "{square}已经点开了"
  review.drill.right: "答对了。"
  review.drill.own_square.safe: "在你的对局里，该看出来的是{square}，它也安全。"
  review.drill.own_square.mine: "在你的对局里，该看出来的是{square}，它也是雷。"
  review.drill.right.safe: "答对了：{square}安全，依据是{pattern}。"
  review.drill.right.mine: "答对了：{square}是雷，依据是{pattern}。"
  review.drill.reason.shows_it: 你的理由足以说明这一点。
  review.drill.reason.mostly_spare: 你指出的大多用不着，所以这题不算解出。
  review.drill.reason.proof: 可以这样证明：
  review.drill.wrong: "这不是最好的猜法。"
  review.drill.wrong.safe: "不对：{square}安全。"
  review.drill.wrong.mine: "不对：{square}是雷。"
  review.drill.wrong.open: "不对：{square}无法确定。"
  review.drill.wrong.risky: "不对：{square}无法确定，有{chance}是雷。"
  review.drill.wrong.fifty_fifty: "不对：{square}不属于死猜。"
  review.drill.answer.safe: "{squares}安全，依据是{pattern}。"
  review.drill.answers.safe: "{squares}都安全，依据是{pattern}。"
  review.drill.answer.mine: "{squares}是雷，依据是{pattern}。"
  review.drill.answers.mine: "{squares}都是雷，依据是{pattern}。"
  review.drill.fifty_fifty: "{squares}各有一半的可能是雷，现在和以后的数字都分辨不了这两种情况。应当马上猜：风险躲不开，而开出的数字也许对别处有用。"
  review.drill.wins: "猜{square}的胜率是{wins}"
  review.drill.wins.estimate: "猜{square}的胜率估计是{wins}"
  review.drill.wins.both: "{answer}，{best}"

  review.sitting.keys: "输入一个格子，如C4；输入hint看提示，show看推理，quit退出。"
  review.sitting.point: "哪些数字能证明{square}？输入它们所在的格子，例如 B2 C2；如果用到剩余雷数，再加上 total。"
  review.sitting.drill: "第{number}题（共{count}题）。{title}"
  review.sitting.hint: "提示{number}/{count}："
  review.sitting.none_due: "没有待复习的题，下面都是新题。"
  review.sitting.due: "有{count}题待复习。"
  review.sitting.due.then_new: "有{count}题待复习，之后是新题。"
  review.sitting.due.next_time: "下次有{count}题待复习。"
  review.sitting.solved: "{count}题中答对{solved}题。"
  review.sitting.solved.not_all: "{count}题中答对{solved}题。没答对的题还会再出现。"
  review.sitting.passed: 已通过
  review.sitting.studied.none: "复盘了{games}，没有发现新的可练之处。"
  review.sitting.studied: "复盘了{games}，生成了{count}道新题。"
  review.sitting.weaknesses: "需要加强：{topics}。"
  review.sitting.no_weakness: "没有明显的弱项，接下来按课程练习。"
  review.sitting.imported: "已并入{file}中的进度。"
  review.sitting.kept_in: "进度保存在{file}。"
