name: grade-wording
wording:
  grade.proven: "已证明：{truth}。"
  grade.follows: "已证明：{truth}，你的理由足以说明这一点。"
  grade.does_not_follow: "{truth}，但你的理由还不足以说明这一点。"
  grade.unproven: "未能证明：{square}是雷或安全都有可能。"
  grade.wrong: "错了：{truth}。"
  grade.undecided: "{square}未能判定：允许的计算量用完了。"
  grade.then_follows: 在这个前提下，你的理由足以说明这一点。
  grade.then_does_not_follow: 即使如此，你的理由也不足以说明这一点。

  grade.spare: "用不着{subjects}。"
  grade.chance: "{square}是雷的概率是{chance}。"
  grade.against.clues: "由{subjects}可以证明。"
  grade.against.rules: 不用任何数字，由规则就能推出。
  grade.unproven_flags: "你在{flags}的旗未经证明，所以不算数。"
  grade.incomplete: 评判还没有全部完成，允许的计算量就用完了，所以可能还有更短的理由。
  grade.as_read: "这里按识别的结果来评判。存疑的有：{doubts}。"

  grade.allows.board: "整个棋盘也容许这种情况：{arrangement}。"
  grade.allows.numbers.none: "不引用任何数字，就排除不了这种情况：{arrangement}。"
  grade.allows.numbers.several: "你指出的{count}个数字也容许这种情况：{arrangement}。"
  grade.allows.with_total.none: "只看总雷数，也容许这种情况：{arrangement}。"
  grade.allows.with_total.several: "你指出的{count}个数字加上总雷数，也容许这种情况：{arrangement}。"
  grade.arrangement.mines_first: "{mines}，而{safe}安全"
  grade.arrangement.safe_first: "{safe}安全，而{mines}"
  grade.arrangement.safe: "{safe}安全"
  grade.unknowns: "在这种分布里，{values}。"

  grade.rules_out.clues: "要加上{subjects}才能排除它。"
  grade.rules_out.since: "{subject}排除了这种情况：{how}。"
  grade.breaks.too_many: "那样它就有{mines}了"
  grade.breaks.too_few.none: 那样它就没有地方放雷了
  grade.breaks.too_few.several: "那样它最多只能有{mines}"

  grade.drawn.reason: 你的理由容许下面这种分布，但它不是真实的分布：
  grade.drawn.board: 下面是符合整个棋盘的一种分布：
  grade.on_page.reason: 棋盘上画的雷是你的理由所容许的一种分布，它不是真实的分布。
  grade.on_page.board: 棋盘上画的雷是符合所有数字的一种分布。
  grade.legend.cited: "[ ] 已引用"
  grade.legend.spare: ( ) 多余
  grade.legend.missing: ( ) 缺少
  grade.see_why: "`cogsweeper explain` 加上 `--why {square}` 会给出推理。"

  grade.marks.line: "第{line}行"
  grade.marks.labelled: "第{line}行（{labels}）"
  grade.marks.drill: "第{number}题"
  grade.marks.passed: "{answer}：通过。"
  grade.marks.passed_without_reason: "{answer}：通过，但没有给出理由。"
  grade.marks.failed: "{answer}：未通过。"
  grade.marks.summary: "{count}个答案中有{passed}个通过。"
  grade.marks.unread: "另有{count}行无法评判。"

  app.claim.about: "检验你自己的判断：一步操作，以及能证明它的数字"
  app.claim.title: "检验判断"
  app.claim.heading: "你的判断"
  app.claim.kind: "这一格是什么"
  app.claim.kind.safe: "安全"
  app.claim.kind.mine: "是雷"
  app.claim.total: "我还用到了总雷数"
  app.claim.check: "检验"
  app.claim.clear: "重新选"
  app.claim.pick_square: "先选一个未开格，再选能证明它的数字。"
  app.claim.says.safe: "你认为{square}安全。"
  app.claim.says.mine: "你认为{square}是雷。"
  app.claim.pick_numbers: "现在选出能证明它的数字。"
  app.claim.numbers: "你指出了{clues}。"
  app.train.reasons: "要我说出理由"
  app.train.reasons.about: "每一步都要指出能证明它的数字，蒙对的不算。"
