name: review-terminal
wording:
  review.heading.game_bug: 游戏错误
  review.heading.decider: 胜负手
  review.heading.luck: 运气
  review.heading.skill: 技术
  review.heading.lessons: 教训
  review.heading.pace: 速度
  review.heading.clicks: 点击
  review.heading.pauses: 停顿
  review.heading.note: 备注
  review.heading.moves: 全部操作
  review.heading.notable_moves: 猜雷与失误
  review.heading.wasted_clicks: 废操作
  review.heading.causes: 输在哪里
  review.heading.patterns: 定式
  review.heading.trend: 趋势
  review.heading.impossible_games: 游戏显示自相矛盾的对局
  review.heading.notes: 备注
  review.heading.moves_behind: 对应的各步

  review.column.by_move: 步数
  review.column.time: 时间
  review.column.square: 格子
  review.column.cost: 损失
  review.column.times: 次数
  review.column.fatal: 踩雷
  review.column.costliest: "损失最大（文件 #步）"
  review.column.met: 遇到
  review.column.missed: 漏看
  review.column.usual_time: 通常用时
  review.column.slowest: 最慢
  review.column.found_at: 出现位置
  review.column.won: 获胜
  review.column.expected: 期望
  review.column.cost_a_game: 每局损失
  review.column.pace: 3BV/s
  review.column.ioe: IOE
  review.column.course: 课程
  review.column.pattern: 定式
  review.column.solved: 答对
  review.column.due: 待复习

  review.action.probe: "点开{square}"
  review.action.chord: "双击{square}"
  review.action.flag: "标雷{square}"
  review.action.unflag: "取消标雷{square}"

  review.verdict.first: 第一下
  review.verdict.proven: 可判定
  review.verdict.forced_guess: 只能猜
  review.verdict.poor_guess: 猜法欠佳
  review.verdict.needless_guess: 不必猜
  review.verdict.proven_mine: 可判定的雷
  review.verdict.unproven_flag: 无依据的旗
  review.verdict.wrong_flag: 标错雷
  review.verdict.unflag: 取消标雷
  review.verdict.undecided: 未能判定

  review.wasted_click.idle_probe: 无效左键
  review.wasted_click.idle_flag: 无效右键
  review.wasted_click.idle_chord: 无效双击
  review.wasted_click.flag_removed: 取消标雷
  review.wasted_click.wrong_flag: 标错雷
  review.wasted_click.flag_put_back: 重新标雷
  review.wasted_click.mine_hit: 踩雷

  review.show.move: "第{move}步（共{moves}步）：{action}"
  review.show.move.timed: "第{move}步（共{moves}步），{seconds}秒：{action}"
  review.show.finding: "第{move}步：{text}"
  review.show.finding.with_line: "第{move}步，文件第{line}行：{text}"
  review.show.more_findings: "另有{count}处，可用`check`列出。"
  review.show.more_moves: "另有{count}步；--all可列出每一步"
  review.show.pause: "第{move}步之前停了{seconds}秒。{text}"
  review.show.paused_here: "玩家在这里停了{seconds}秒。{text}"
  review.show.agent: "程序的想法："
  review.show.game_bug: "游戏错误："
  review.show.off_the_board: 棋盘之外

  review.next.page: "页面已写入{file}。"
  review.next.move: "--move N显示某一步及其推理；再加上--again，可以从那里接着玩。"
  review.next.all: "--all列出每一步，--html FILE生成页面。"
  review.next.report_options: "--all列出每次失误；--html FILE生成页面。"
  review.next.report_commands: "`replay FILE --move N`显示某一步。对这些录像运行`train`，可以练习漏看之处。"

  review.step.keys: "回车 下一步，b 上一步，m 下一个失误，d 胜负手，或输入步数，\nt 从这里重试，s 总结，q 退出："
  review.step.no_later_mistake: "后面没有失误或猜雷了。"
  review.step.no_deciding_move: "这一局没有哪一步决定胜负。"
  review.step.no_such_key: "{key}不是可用的按键。"
  review.step.no_such_move: "步数的范围是1至{moves}。"
  review.step.again.same_mines: "从第{move}步之前重试，雷的分布不变。输入help查看命令。"
  review.step.again.fitting_mines: "从第{move}步之前重试，雷的分布符合那一局显示过的全部内容。输入help查看命令。"
