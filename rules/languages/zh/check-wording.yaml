name: check-wording
wording:
  check.sound.position: 这个局面是可能出现的。
  check.sound.layout: 这份雷的分布没有问题。
  check.sound.game: 这些报告都可能出自一个正常的游戏。
  check.sound.so_far: 没有发现错误，但未能全部检查。
  check.faulty.position: 这个局面不可能出现：除非抄错了棋盘，否则是游戏有错。
  check.faulty.with_flags: 如果每面旗下都是雷，这个局面就不可能出现。
  check.faulty.layout: 这份雷的分布自相矛盾：生成它的程序有错。
  check.faulty.game: "游戏有错：从日志第{line}行起，它的报告不可能都正确。"
  check.fails_own_check: "这个局面是可能出现的，但没有通过你的检查。"
  check.fails_own_check_so_far: "这个局面没有通过你的检查。"
  check.player_at_fault: "玩家有{count}处失误。"
  check.nothing_checked: 没有检查任何内容。
  check.tally.all: "共检查{count}项：{outcomes}。"
  check.tally.at_fault: "{count}项有错"
  check.tally.in_order: "{count}项正常"
  check.tally.incomplete: "{count}项未能全部检查"
  check.tally.one_solution: "{count}项有唯一解"
  check.tally.several_solutions: "{count}项有多解"
  check.tally.needs_guess: "{count}项需要猜雷"

  check.note.no_total: 没有给出总雷数，因此只检查了数字。
  check.note.unknowns_filled_in: "这个分布没有给出全部未知量，所以假定了这些：{options}。"
  check.note.needs_mines: "你的检查{checks}需要知道雷的位置，因此没有运行。"
  check.note.needs_a_log: "你的检查{checks}需要对局日志，因此没有运行。"
  check.note.findings_cut: "只列出前{count}个问题。"
  check.note.conflict_too_large: 矛盾涉及的范围太大，无法精简，其中可能含有无关的数字。
  check.note.position_undecided: 计算量已达上限，无法确定是否存在符合的雷的分布。
  check.note.line_undecided: "无法确定是否有雷的分布符合日志第{line}行为止的报告。"
  check.note.pieces_undecided: 计算量已达上限，无法确定这些雷能否分成变体所要求的形状。
  check.note.move_unanswered: "日志第{line}行的操作没有\"shown\"，因此未作检查。"
  check.note.line_unreadable: "日志第{line}行无法读取，因此这一局的其余部分未作检查。"

  check.conflict_not_found: 没有任何雷的分布符合这些数字。要找出互相矛盾的那几个，所需计算量超过了上限。
  check.after_earlier_steps: "经过前面{count}步之后：{proof}"
  check.no_clue_of_this_kind: 别的种类的提示
  check.in_lines: "{lines}"
  check.in_whole_board: 整个棋盘
  check.at_squares: "{squares}"
  check.term.probe: 单击
  check.term.chord: 双击
  check.term.flag: 插旗
  check.term.unflag: 取消插旗
  check.term.won: 胜利
  check.term.lost: 失败
  check.term.unfinished: 未结束
  check.term.yes: 是
  check.term.no: 否

  repair.fits: "如果{repairs}，就不矛盾了。"
  repair.fits_or_others: "如果{repairs}，就不矛盾了；另有{count}种改法也可以。"
  repair.or_if: "，或者"
  repair.shows: "{place}显示{values}"
  repair.total: "总雷数是{total}"
  repair.flag_off: "去掉{square}的旗"
  repair.not_a_mine: "{square}不是雷"
  repair.no_clue_at: "去掉{place}的数字"
  repair.no_clue_for: "去掉{place}的数字"

  check.progress: 正在检查
  check.rest.with_option: 加上--all可全部显示。
  check.rest.in_python: 可在报告的属性中查看。
  check.more_reports: "另见{titles}；{rest}"
  check.more_findings: "“{kind}”一类还有{count}个；{rest}"
  check.more_steps: "另有{count}步未显示；{rest}"
  check.more_single_clue_steps: "只用一个数字的{count}步未显示；{rest}"
  check.on_line: "日志第{line}行：{finding}"
  check.title_with_line: "{name}（从第{line}行起）"
  check.untitled.position: 一个局面
  check.untitled.layout: 一份雷的分布
  check.untitled.game: 一局游戏
  check.suspects: "最可能出错的是：{suspects}。"
  check.suspects_if_total_is_right: "如果总雷数没错，最可能出错的是：{suspects}。"
  check.suspect: "{square}（{chance}）"
  check.kind_with_count: "{kind}（{count}）"
  check.legend.in_conflict: "[ ] 互相矛盾"
  check.legend.wrong: "( ) 有错"
  check.legend.mine: M 雷
  check.legend.layouts_differ: "[ ] 两种分布的不同之处"

  finding.kind.conflict: 矛盾
  finding.kind.wrong_flag: 标错雷
  finding.kind.wrong_total: 总雷数不符
  finding.kind.wrong_layout: 雷的分布不符
  finding.kind.first_probe: 第一下违背承诺
  finding.kind.wrong_number: 数字错误
  finding.kind.broken_rule: 违反规则
  finding.kind.changed_number: 数字变化
  finding.kind.covered_again: 变回未开
  finding.kind.safe_square_exploded: 安全格爆炸
  finding.kind.mine_did_not_explode: 雷没有爆炸
  finding.kind.flood: 开空错误
  finding.kind.result: 胜负误判
  finding.kind.unfair: 不公平

  finding.check.conflict: 矛盾
  finding.check.flag_on_safe_square: 旗插在安全格上
  finding.check.flag_off_layout: 旗下没有雷
  finding.check.flags_clash: 旗互相矛盾
  finding.check.wrong_total: 总雷数不符
  finding.check.mine_listed_twice: 重复布雷
  finding.check.mine_under_number: 数字下有雷
  finding.check.shown_mine_missing: 显示的雷不存在
  finding.check.mine_in_first_probe: 第一下的范围内有雷
  finding.check.wrong_number: 数字错误
  finding.check.wrong_variant_number: 变体数字错误
  finding.check.broken_rule: 违反规则
  finding.check.too_many_mines: 雷太多
  finding.check.changed_number: 数字变化
  finding.check.covered_again: 变回未开
  finding.check.number_out_of_range: 数字超出范围
  finding.check.fatal_first_probe: 第一下踩雷
  finding.check.first_probe_not_zero: 第一下不是0
  finding.check.safe_square_exploded: 安全格爆炸
  finding.check.mine_did_not_explode: 雷没有爆炸
  finding.check.probe_ignored: 点击被忽略
  finding.check.short_flood: 开空没开完
  finding.check.overreaching_flood: 开空开过头
  finding.check.stray_explosion: 不该有的爆炸
  finding.check.play_after_loss: 失败后仍在继续
  finding.check.passed_over: "漏开"
  finding.check.passed_over_to_the_end: "直到结束仍漏开"
  finding.check.play_after_win: "胜利后仍在继续"
  finding.check.win_after_explosion: 踩雷后未判失败
  finding.check.loss_without_explosion: 没踩雷却判失败
  finding.check.early_win: 过早判胜
  finding.check.missed_win: 漏判胜利
  finding.check.unfair: 不公平

  bot.progress: 正在游戏
  bot.hunch: "数字已不可信，点{square}只是凭感觉。"
  bot.other_start: "从{square}开局同样合适，还能试试棋盘的另一处。"
  bot.last_flags: "安全格已全部点开，剩下的都是雷，而这个游戏要求给它们插旗。"
  bot.gives_up: "已经没有值得一试的操作，机器人放弃这一局。"
  bot.exercise.chord: "{square}周围的雷都已确定，在那里双击就能打开其余的格子。"
  bot.exercise.short_chord: "测试：旗不够时，在{square}双击不应打开任何格子。"
  bot.exercise.spare_flag: "测试：旗多了一面时，在{square}双击不得打开插了旗的格子。"
  bot.exercise.wrong_chord: "测试：有一面旗插错了位置，在{square}双击应当输掉这一局。"
  bot.exercise.flag_on_number: "测试：在已点开的{square}插旗，旁边的双击不应把它算进去。"
  bot.exercise.probe_on_flag: "测试：{square}插着旗时，点击不应把它打开。"
  bot.exercise.flag_in_flood: "测试：{square}的旗插在开空可能到达的地方。"
  bot.exercise.flag_off: "{square}是安全的，所以把旗取下。"
  bot.exercise.probe_again: "测试：再点一次{square}，不应有任何变化。"
  bot.exercise.too_many_flags: "测试：只要{square}的旗是错的，插多少旗都不应获胜。"
  bot.exercise.flags_first: "测试：在还有安全格未开时给所有的雷插旗，最后插{square}。"
  bot.exercise.probes_first: "测试：点开最后几个安全格时，{square}的雷不插旗。"
  bot.exercise.before_chords: "现在还没有双击能打开{square}，所以直接点开它，把结束这一局留给双击。"
  bot.exercise.mine_last: "测试：虽然只剩一个安全格，点到{square}的雷仍应输掉这一局。"
  bot.result.won: 本局胜利。
  bot.result.lost: 本局失败。
  bot.result.unfinished: 本局未完成。
  bot.no_fault: 没有发现错误。
  bot.at_fault: 游戏有错。
  bot.input_ended: 输入在一局中途结束，已检查到该处为止。
  bot.game_title: "第{number}局"
  bot.faulty_games: "游戏有错：{games}中有{count}局违反了它自己的规则。"
  bot.no_fault_in_games: "{games}中没有发现错误。"
  bot.how_lines_count: 行号按每局各自的日志计算：第1行是开局，第2行是第一下点击。

translations:
  ? "{argument}"
  : "{argument}"
  ? "The flag at {square} is wrong. {proof(square)}"
  : "{square}的旗插错了。{proof(square)}"
  ? "The flag at {square} is wrong: the final layout has no mine there."
  : "{square}的旗插错了：最终的雷的分布中，那里没有雷。"
  ? "The flags at {clashing} cannot all be right, though the numbers do not say which is wrong. {argument}"
  : "{clashing}的旗不可能都对，但从数字看不出错的是哪一面。{argument}"
  ? "The total is given as {total}, but the layout holds {counted(mine_count, 'mine')}."
  : "总雷数写的是{total}，实际却有{counted(mine_count, 'mine')}。"
  ? "The layout puts more than {counted(mines_a_square, 'mine')} on {listed_twice}."
  : "{listed_twice}上布的雷超过了{counted(mines_a_square, 'mine')}。"
  ? "The game calls itself won, but not all of its covered squares hold mines."
  : "游戏判为胜利，但未点开的格子并不都是雷。"
  ? "{listed_twice} is dealt more than one mine."
  : "{listed_twice}被重复布了雷。"
  ? "{listed_twice} are dealt more than one mine."
  : "{listed_twice}被重复布了雷。"
  ? "The layout has a mine at {opened & mines}, which the game uncovered as safe."
  : "{opened & mines}有雷，游戏却把它当作安全格点开了。"
  ? "The layout has mines at {opened & mines}, which the game uncovered as safe."
  : "{opened & mines}有雷，游戏却把它当作安全格点开了。"
  ? "The layout has no mine at {shown_mines - mines}, where the game showed one."
  : "{shown_mines - mines}没有雷，游戏却在那里显示了雷。"
  ? "The layout has a mine at {promised & mines}, which had to be clear for the first probe at {first}."
  : "{promised & mines}有雷，但第一下点在{first}，那里本不该有雷。"
  ? "{square} shows {shows}, but it touches {counted(size(near), 'mine')}: {near}."
  : "{square}显示{shows}，周围却有{counted(size(near), 'mine')}：{near}。"
  ? "{square} shows {shows}, but it touches 0 mines."
  : "{square}显示{shows}，周围却没有雷。"
  ? "{square} shows {shows}, but under these rules it should show {should_show}."
  : "{square}显示{shows}，但按这些规则应显示{should_show}。"
  ? "A rule of {variant} is broken {where}: {rule}."
  : "{where}违反了{variant}的一条规则：{rule}。"
  ? "A board of {counted(size(board), 'square')} has no room for {counted(total, 'mine')}."
  : "只有{counted(size(board), 'square')}的棋盘放不下{counted(total, 'mine')}。"
  ? "A board of {counted(size(board), 'square')} has no room for {counted(total, 'mine')} and a safe first probe."
  : "只有{counted(size(board), 'square')}的棋盘放了{counted(total, 'mine')}，就无法保证第一下安全。"
  ? "{square} showed {showed} on line {since}, and now shows {shows}."
  : "{square}在日志第{since}行显示{showed}，现在却显示{shows}。"
  ? "{square} was uncovered on line {since}, and is now covered again."
  : "{square}在日志第{since}行已经点开，现在又变回了未开。"
  ? "{square} shows {shows}, but whatever the layout it can show no less than {least}."
  : "{square}显示{shows}，但无论雷怎样分布，它至少也是{least}。"
  ? "{square} shows {shows}, but whatever the layout it can show at most {most}. If that stands for a mine, report * in its place."
  : "{square}显示{shows}，但无论雷怎样分布，它最多只能是{most}。如果这表示雷，请改用*报告。"
  ? "{square} shows {shows}, but whatever the layout it can show at most {most}."
  : "{square}显示{shows}，但无论雷怎样分布，它最多只能是{most}。"
  ? "{square} shows {shows}, but whatever the layout it can show no less than {least}. If that stands for a mine, report * in its place."
  : "{square}显示{shows}，但无论雷怎样分布，它至少也是{least}。如果这表示雷，请改用*报告。"
  ? "The first probe hit a mine at {square}, though the game promised that it would be safe."
  : "第一下就在{square}踩到了雷，而游戏承诺过第一下安全。"
  ? "The first probe shows {shows} at {square}, though the game promised no mine round it."
  : "第一下点开的{square}显示{shows}，而游戏承诺过它周围没有雷。"
  ? "{proven_safe(exploded)} exploded, though the game's own numbers prove it safe. {proof(proven_safe(exploded))}"
  : "{proven_safe(exploded)}爆炸了，但游戏自己给出的数字证明那里安全。{proof(proven_safe(exploded))}"
  ? "{proven_safe(exploded)} exploded, though the game's own numbers prove them safe. {proof(proven_safe(exploded))}"
  : "{proven_safe(exploded)}爆炸了，但游戏自己给出的数字证明那里安全。{proof(proven_safe(exploded))}"
  ? "{proven_mines(opened)} did not explode, though the game's own numbers prove it a mine. {proof(proven_mines(opened))}"
  : "{proven_mines(opened)}没有爆炸，但游戏自己给出的数字证明那里是雷。{proof(proven_mines(opened))}"
  ? "{proven_mines(opened)} did not explode, though the game's own numbers prove them mines. {proof(proven_mines(opened))}"
  : "{proven_mines(opened)}没有爆炸，但游戏自己给出的数字证明那里是雷。{proof(proven_mines(opened))}"
  ? "The {in_words(type)} at {square} should have uncovered {aimed - opened - shown_mines}, but the game did not report it."
  : "在{square}{in_words(type)}本应打开{aimed - opened - shown_mines}，游戏却没有报告。"
  ? "The flood from {square} stopped short: {due - opened - shown_mines} is next to a 0 that it opened, yet still covered."
  : "从{square}开空没有开完：{due - opened - shown_mines}紧挨着刚打开的0，却仍然未开。"
  ? "The flood from {square} stopped short: {due - opened - shown_mines} are next to a 0 that it opened, yet still covered."
  : "从{square}开空没有开完：{due - opened - shown_mines}紧挨着刚打开的0，却仍然未开。"
  ? "The {in_words(type)} at {square} also uncovered {opened - allowed}, which no flood from there can reach."
  : "在{square}{in_words(type)}时还打开了{opened - allowed}，但从那里开空到不了这些格子。"
  ? "The {in_words(type)} at {square} also uncovered {opened - allowed}, though this game does not flood."
  : "在{square}{in_words(type)}时还打开了{opened - allowed}，但这个游戏不会自动开空。"
  ? "The {in_words(type)} at {square} set off {shown_mines}, which it had no right to open."
  : "在{square}{in_words(type)}时引爆了{shown_mines}，但这一步不该打开那里。"
  ? "The chord at {square} set off {shown_mines}, which it had no right to open: a chord opens only the unflagged neighbours of a number that has all its flags."
  : "在{square}双击时引爆了{shown_mines}，但这一步不该打开那里：只有旗已插满的数字才能双击，而且只打开它周围没插旗的格子。"
  ? "The game answered a {in_words(type)} at {square} after a mine had ended it."
  : "踩雷结束之后，游戏仍响应了在{square}的{in_words(type)}。"
  ? "The game calls itself {in_words(result)}, but a mine exploded at {exploded}."
  : "游戏报告的结果是“{in_words(result)}”，但{exploded}的雷已经爆炸。"
  ? "The game calls itself lost, but no mine exploded."
  : "游戏判为失败，但没有雷爆炸。"
  ? "The game calls itself lost, but every safe square was uncovered first."
  : "游戏判为失败，但在那之前所有安全格都已点开。"
  ? "The game calls itself won, but it has {counted(size(covered), 'covered square')} left and only {counted(total, 'mine')}."
  : "游戏判为胜利，但还剩{counted(size(covered), 'covered square')}，而总共只有{counted(total, 'mine')}。"
  ? "The game calls itself unfinished, but with {counted(total, 'mine')} on the board no safe square is left."
  : "游戏说尚未结束，但棋盘上有{counted(total, 'mine')}，安全格已经全部点开。"
  ? "{about}: {observed}, where a fair game gives about {expected}. The chance of that is {chance}."
  : "{about}：{observed}，而公平的游戏约为{expected}。出现这种偏差的概率{chance}。"
  ? "The flood from {square} stopped short: by the game's own rule it also opens {due - opened - shown_mines}."
  : "从{square}开空没有开完：按游戏自己的规则，还应打开{due - opened - shown_mines}。"
  ? "As it turns out, an earlier flood or chord should have uncovered {passed_over}."
  : "现在看来，先前的开空或双击本应打开{passed_over}。"
  ? "The probe at {square} uncovered it, though a flag stood there."
  : "{square}插着旗，却被点开了。"
  ? "The {in_words(type)} at {square} uncovered {opened}, where it should have opened nothing."
  : "在{square}{in_words(type)}时打开了{opened}，但这一步不该打开任何格子。"
  ? "The game answered a {in_words(type)} at {square}, though by its own rule it was won already."
  : "按游戏自己的规则这一局已经获胜，它却仍响应了在{square}的{in_words(type)}。"
  ? "The game calls itself lost, but by its own rule the mine at {exploded} does not end it."
  : "游戏判为失败，但按它自己的规则，{exploded}的雷不会结束这一局。"
  ? "The game calls itself won, but by its own rule it is not: it has {counted(total, 'mine')}, {counted(size(covered), 'covered square')} and {counted(size(flags), 'flag')}."
  : "游戏判为胜利，但按它自己的规则还没有获胜：现在有{counted(total, 'mine')}、{counted(size(covered), 'covered square')}和{counted(size(flags), 'flag')}。"
  ? "The game calls itself won, but it has {counted(size(covered), 'covered square')} left and only {counted(total, 'mine')}. If flags can win it, say so with \"won_by\" in its first line."
  : "游戏判为胜利，但还剩{counted(size(covered), 'covered square')}，而总共只有{counted(total, 'mine')}。如果插旗也能获胜，请在第一行用\"won_by\"说明。"
  ? "The game calls itself unfinished, but by its own rule it is won: it has {counted(total, 'mine')}, {counted(size(covered), 'covered square')} and {counted(size(flags), 'flag')}."
  : "游戏说尚未结束，但按它自己的规则已经获胜：现在有{counted(total, 'mine')}、{counted(size(covered), 'covered square')}和{counted(size(flags), 'flag')}。"
  ? "The game calls itself unfinished, but with {counted(total, 'mine')} on the board no safe square is left. If a win needs flags, say so with \"won_by\" in its first line."
  : "游戏说尚未结束，但棋盘上有{counted(total, 'mine')}，安全格已经全部点开。如果必须插旗才能获胜，请在第一行用\"won_by\"说明。"
  ? "No mine ever lay in {band}, where a fair game gives about {expected}. The chance of that is {chance}."
  : "{band}从未有过雷，而公平的游戏约有{expected}个。出现这种偏差的概率{chance}。"
