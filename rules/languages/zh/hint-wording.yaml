name: hint-wording
wording:
  hint.heading: "提示{grade}（共3级）"
  hint.safe_exists: 有确定的一步：可以证明某一格安全。
  hint.mine_exists: 有确定的一步：可以证明某一格是雷，但证明不了任何一格安全。
  hint.safe_if: "没有一定安全的格子，但如果{condition}，就能证明有一格安全。"
  hint.wrong_flag: 你有一面旗插错了。
  hint.wrong_flags: "你有{count}面旗插错了。"
  hint.look: "看看{places}。"
  hint.look_near: "看看{square}附近，想想{places}。"
  hint.number: "{clues}的数字"
  hint.numbers: "{clues}的数字"
  hint.total: 剩余雷数
  hint.rules: "{rules}的规则"
  hint.must_guess: 没有确定的一步：只能猜雷。
  hint.only_mines: 没有一定安全的格子：只能猜雷。有些雷可以证明，但开不出新的格子。
  hint.none_in_piece: 棋盘的这一部分没有一定安全的格子。猜雷之前，先看看别处。
  hint.no_safe_found: 没有找到安全的格子。
  hint.best_guess: "最值得一试的是{square}。"
  hint.next_where: 提示2会告诉你看哪里。
  hint.next_proof: 提示3会给出推理。
  hint.next_guess: 提示2会指出最值得一试的格子。
  hint.next_reason: 提示3会说明原因。
  hint.none_found: 没有找到确定的一步。
  hint.finished: 所有安全的格子都已点开：这一局完成了。
  hint.piece_finished: 这一部分已没有安全的格子，但棋盘在它的边缘之外可能还有。
  hint.promised_safe: 点哪一格都行：游戏保证第一下是安全的。
  hint.promised_zero: 点哪一格都行：游戏保证第一下能开空。
  hint.impossible: "这个局面不可能出现。{reason}"

  why.heading: "{square}为什么？"
  why.verdict: "{verdict}。"
  why.wrong_flag: "{verdict}，所以这面旗插错了。"
  why.from_flag: "推理从你在{flags}的旗出发，这面旗是对的。"
  why.from_flags: "推理从你在{flags}的旗出发，这些旗都是对的。"
  why.from_many: "推理从你的{count}面旗出发，这些旗都是对的。"
  why.shown_mine: "{square}是游戏已经显示出来的雷。"
  why.uncovered: "{square}已经点开了。"
  why.in_doubt: "识别的结果是{condition}，但这一点存疑。"
  why.promised: "如果第一下点{square}，它就是安全的，这是游戏保证的。"

  note.cropped: 棋盘在边缘之外还有，所以只用了数字，没有用总雷数。
  note.no_total: "没有给出总雷数，所以只用了数字。可以在棋盘上方写上 `mines: N`。"
  note.no_odds: "计算概率和猜雷需要总雷数，或者雷的密度，例如0.2（{density}）。"
  note.odds_undecided: 概率未能确定：局面太大，在允许的计算量内既数不完也无法抽样。
  note.promised: 第一下保证安全，所以现在哪一格都没有风险。
  note.flags_clash: "那些未经证明的旗不可能全对；`cogsweeper check` 会说明原因。"
  note.fit_undecided: 是否有符合的分布未能确定：允许的计算量先用完了。
  note.some_engines: 只用了选定的推理方式，所以可能还有别的格子是确定的。
  note.incomplete: 允许的计算量用完了，有些格子未能判定：它们也可能是确定的。
  note.flags_to_blame: 数字本身没有矛盾；矛盾出在被当作雷的旗上。
  note.flag_is_wrong: "可以证明{flags}的旗插错了。"
  note.blame_undecided: 没有符合这个局面的分布，但还没找出是哪些数字的问题，允许的计算量就用完了。
