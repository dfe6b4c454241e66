name: review-patterns
wording:
  review.pattern.title.named: "{name}"
  review.pattern.title.clues: "{count}个数字的推理"
  review.pattern.title.rules: "{rules}规则"
  review.pattern.title.of.single clue: 单个数字
  review.pattern.title.of.many-clue deduction: 多个数字的推理
  review.pattern.title.of.variant rule: 变体规则
  review.pattern.phrase.named: "{name}定式"
  review.pattern.phrase.clues: "{count}个数字的推理"
  review.pattern.phrase.rules: "{rules}规则"
  review.pattern.phrase.of.single clue: 单个数字的推理
  review.pattern.phrase.of.eight-clue deduction: 8个数字的推理
  review.pattern.phrase.of.many-clue deduction: 多个数字的推理
  review.pattern.phrase.of.variant rule: 变体规则
  review.pattern.phrase.of.T-pattern: T形定式
  review.pattern.phrase.of.Dependency chain: 依赖链
  review.pattern.phrase.of.Mine counting: 数雷
  review.pattern.phrase.of.Combinations: 组合数雷

  review.pattern.mines_left: "剩余雷数为{count}。"
  review.pattern.key: "#是未开的格子，F是已知的雷，_是已开的格子或棋盘之外。旋转或镜像后同样成立。"
  review.pattern.look_up: "`{command}`可以画出定式并给出推理。"

# The names of the patterns in rules/reasoning/patterns.yaml, and what it says about them.
translations:
  1-3-1 corner: 1-3-1拐角
  2-2-2 corner: 2-2-2拐角
  T-pattern: T形
  Dependency chain: 依赖链
  Mine counting: 数雷
  Combinations: 组合数雷
  A number with as many covered squares as it needs.: 数字周围未开的格子数正好等于它还缺的雷数。
  A number whose mines are all known.: 数字周围的雷已经全部找到。
  Two numbers need as many mines, and one sees all the other's squares. Its extra square is safe.:
    两个数字缺的雷数相同，其中一个挨着另一个的所有格子。它多出的那一格安全。
  1-1 with several squares left over, which are all safe.: 多出好几格的1-1，这些格子都安全。
  A number sees all another's squares, and has one more square and one more mine. That square is the mine.:
    一个数字挨着另一个数字的所有格子，并且多一格、多一个雷。多出的那一格就是雷。
  1-2 with several more squares, and as many more mines.: 多出好几格的1-2，多几格就多几个雷。
  On an open wall, the shared squares take one mine at most.: 在两端开放的直边上，公共格里最多有一个雷。
  1-2C with a higher number in place of the 2, and as many more squares.: 把1-2C中的2换成更大的数字，格子也相应增多。
  1-2C from both ends.: 从两端各用一次1-2C。
  1-1 once known mines are taken off.: 减去已知的雷之后就是1-1。
  1-2C once known mines are taken off.: 减去已知的雷之后就是1-2C。
  1-2-1 once known mines are taken off.: 减去已知的雷之后就是1-2-1。
  A 1 in a hole, with a 1 behind it.: 洞里是1，它后面也是1。
  H1 with the hole one square deeper.: 洞再深一格的H1。
  H1 with the numbers two apart.: 两个数字隔开一格的H1。
  Three squares of one 1 lie inside another.: 一个1的三个格子都在另一个1的范围内。
  Three shared squares take one mine at most.: 三个公共格里最多有一个雷。
  Three shared squares take two mines at most.: 三个公共格里最多有两个雷。
  Three shared squares take two mines at most, beside a 4.: 三个公共格里最多有两个雷，旁边是4。
  Two shared squares take one mine at most.: 两个公共格里最多有一个雷。
  Each 1 lets the 3 have one mine at most.: 每个1最多只能给3提供一个雷。
  Each outer 2 gives the middle one a mine at least.: 两侧的2各给中间的2至少提供一个雷。
  The 2 takes one mine from each 1.: 2从两个1那里各得到一个雷。
  Bounds carried through four numbers.: 雷数的上下限经四个数字依次传递。
  Four 1s in a loop, of which no three settle anything.: 四个1连成一圈，只看其中三个得不出任何结论。
  Separate sets use up the total, so the rest is safe.: 互不重叠的几组格子用完了剩余的雷，所以其余格子安全。
  Only a shared mine satisfies both numbers within the total.: 剩余雷数有限，只有共用一个雷才能同时满足两个数字。
