name: doubt-wording
wording:
  doubt.shows: "{square}是{number}"
  doubt.is_blank: "{square}已点开"
  doubt.is_covered: "{square}未开"
  doubt.is_flagged: "{square}插着旗"
  doubt.is_mine: "{square}显示为雷"
  doubt.squares_are_right: "{squares}都识别对了"
  doubt.ends_at: "棋盘到{lines}为止"
  doubt.column: "{name}列"
  doubt.row: "第{name}行"
  doubt.is_whole: 这就是整个棋盘
  doubt.total: "总雷数是{total}"

  doubt.moves: "如果{condition}，那么{moves}。"
  doubt.more_moves: "如果{condition}，那么还有：{moves}。"
  doubt.step_assumes: "这一步假定{condition}。"
  doubt.guess_assumes: "这次猜雷假定{condition}。"
  doubt.odds_assume: "这些概率假定{condition}。"

  doubt.note: "存疑：{doubts}。只有注明了条件的各步才依赖于此。"
  doubt.no_uniqueness: 由于有一部分存疑，没有检验它是否只有一个解。
  doubt.unknown_skin: 无法识别这种皮肤：大部分数字和旗都不确定。操作之前，请先把棋盘和图片对照一下。
  doubt.unknown_skin_impossible: 无法识别这种皮肤：大部分数字和旗都不确定，按识别的结果也没有符合的分布。请改用文字输入或粘贴棋盘。
  doubt.misread: "没有符合的分布，棋盘多半是识别错了。先核对{suspects}，再怀疑游戏。"
  doubt.suspect: "{square}（识别为{shows}）"
  doubt.read_as_covered: 未开
  doubt.read_as_flag: 旗
  doubt.read_as_mine: 雷
  doubt.suspect_end: "是否{condition}"
  doubt.suspect_total: "总雷数（取为{total}）"
  doubt.suspect_others: "另外{count}格"
  doubt.suspect_all: 整个棋盘
  doubt.as_read: "按识别的结果，这个局面不可能出现。{reason}"
