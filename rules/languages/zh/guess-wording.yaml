name: guess-wording
wording:
  guess.clue.on-square: "{place}的{number}"
  guess.clue.posted: "{place}的{number}"
  guess.shown: "{number}"
  guess.shown.8: "8"
  guess.shown.11: "11"
  guess.shown.18: "18"
  noun.neighbour: "{count}个邻格"
  noun.undecided_neighbour: "{count}个未定的邻格"
  noun.other_square: "另外{count}格"

  guess.stuck: 没有一定安全的格子。
  guess.unproven: 没有格子被证明安全。
  guess.local: "{square}的安全概率是{safe}，属于局部猜雷：{source}。"
  guess.global: "{square}的安全概率是{safe}，属于全局猜雷：{source}。"
  guess.estimated: "{chance}（估计值）"
  guess.estimate.alone: "其他格子都更危险，差距超过了估计的误差（{error}个百分点）。"
  guess.estimate.among: "估计可能有{error}个百分点的误差，所以{others}也许同样安全。在它们当中，按粗略的雷的比例和开空的机会选了{square}。"
  guess.estimate.among-clear: "估计可能有{error}个百分点的误差，所以{others}也许同样安全。在它们当中，按粗略的雷的比例和周围无雷的机会选了{square}。"
  guess.source.needs: "{clue}在{squares}中需要{need}"
  guess.source.still-needs: "{clue}在{squares}中还差{need}"
  guess.source.remainder: "{needs}，其中{taken}个在{inner}周围，剩下{left}个在{squares}中"
  guess.source.interior: "它是不挨着任何数字的{count}格之一，这些格子里约有{mines}"
  guess.source.interior-few: "它是不挨着任何数字的{count}格之一，而且通常没有雷剩给这些格子"
  guess.source.left-over: 它不挨着任何数字，只有雷有剩余时它才是雷
  guess.source.clues: "它的风险来自{clues}，并结合了{basis}"
  guess.source.unseen: "没有数字管得到它，所以它的风险来自{basis}"
  guess.basis.total: 总雷数
  guess.basis.density: 雷的密度
  guess.basis.rules: "{basis}和{rules}的规则"
  guess.blind: "没有格子被证明安全，也没有概率可以参考，所以{square}是盲猜。选它依据的是粗略的雷的比例，约{share}，来自{source}。"
  guess.blind.clues: 单个的数字
  guess.blind.board: 把雷平均分配
  guess.blind.nothing: "没有格子被证明安全，不知道总雷数也就算不出概率，所以{square}是盲猜。"

  guess.overlap.draws-away: "{held}，因为那里的雷同时也算进{other}"
  guess.overlap.keeps-off: "{other}也挨着{square}，而它在{among}中只需要{need}，所以{held}"
  guess.overlap.draws-in: "{square}的风险高于平均，因为那里的雷同时也算进{other}"
  guess.overlap.pushes-in: "{square}的风险高于平均，因为{other}挨着{shared}，而它在{among}中只需要{need}"
  guess.held.the-mine: "{squares}有雷的概率是{chance}"
  guess.held.by-one: "{square}是雷的概率是{chance}"
  guess.held.on-average: "{squares}中平均有{mines}个雷"
  guess.uneven.safer: "按全盘计算，{other}是雷的概率达到{chance}，所以{square}的风险低于平均。"
  guess.uneven.riskier: "按全盘计算，{other}是雷的概率只有{chance}，所以{square}的风险高于平均。"
  guess.ways: "同时满足{clues}的摆法有{ways}种，可能性相同，其中{with_a_mine}种里{square}是雷。"

  guess.cost.clears: "如果{square}是雷，{cleared}就安全，那么{demands}。"
  guess.cost.forced: "{clue}就要求{squares}也是雷"
  guess.cost.among: "{clue}在{squares}中还差{need}"
  guess.cost.leaves: "如果{square}是雷，{shared}中至多还有{left}个雷，那么{clue}在别处至少还需要{need}。"
  guess.cost.saves: "雷在{squares}则一个顶两个，所以它有{chance}的概率在那里。"
  guess.cost.rest: "其余的{chance}由{squares}分担，其中{square}占{risk}。"

  guess.chain.first: "如果{square}是雷，{clears}，那么{demand}。"
  guess.chain.next: "同时，{clears}，那么{demand}。"
  guess.chain.clears: "{clue}已满，使{squares}安全"
  guess.chain.rarer: "满足这些的布局较少，所以{square}的风险低于平均。"

  guess.frees.if-safe: "如果{square}安全：{numbers}。"
  guess.frees.squares: "{number}就能解出{squares}安全"
  guess.frees.dead-squares: "{number}只能解出{squares}安全，给不出新信息"
  guess.frees.opening: "{number}就会开空"
  guess.frees.wins: "{number}就能解完全局"
  guess.frees.next-guess: "{number}解不出安全格，那时最安全的是{next}，安全概率{safe}"
  guess.frees.others-nothing: 其他数字都解不出安全格
  guess.frees.others-too: 其他数字也都能解出安全格
  guess.frees.others-some: "开出{numbers}（{chance}）也能解出安全格"
  guess.frees.first-number: "开出{number}（概率{chance}）"
  guess.frees.next-number: "开出{number}（{chance}）"
  guess.frees.always: "如果{square}安全，那么无论开出几，都可以确定{safe}。"
  guess.frees.always-by-mines: "如果{square}安全，那么无论开出几，都可以确定{mines}，{safe}。"
  guess.frees.never-of-use: "它解出的格子给不出新信息。"
  guess.frees.of-no-use: "但如果开出{numbers}（概率{chance}），解出的格子给不出新信息。"
  guess.frees.more: "如果{square}开出{number}（概率{chance}），还能解出{squares}安全。"
  guess.frees.by-total: "{squares}是靠剩余雷数解出的。"
  guess.frees.are-safe: "{squares}安全"
  guess.frees.are-mines: "{squares}是雷"
  guess.frees.everything: "如果{square}安全，那么无论开出几都能解完全局。"
  guess.frees.nothing-dead: "{square}只可能开出{number}，解不出安全格。"
  guess.twins.pair: "{squares}要么都安全，要么都是雷，所以点开一个就得到两个。"
  guess.twins.group: "{squares}要么全都安全，要么全都是雷，所以点开一个就全都得到。"

  guess.fifty-fifty.pair: "{squares}是死猜：任何数字都分不出它们，总雷数也不行。"
  guess.fifty-fifty.group: "{squares}是死猜：其中的雷可以互换位置，而所有数字和总雷数都不变。"
  guess.fifty-fifty.whenever: "只要{square}是雷，{swapped}也同样说得通，任何数字都分不出哪种才对：这是死猜。"
  guess.fifty-fifty.whenever-with: "只要{square}是雷，{witnesses}就也是雷。那时{swapped}也同样说得通，任何数字都分不出哪种才对：这是死猜。"
  guess.fifty-fifty.moved: "把这个雷移到{other}"
  guess.fifty-fifty.swapped: "把{squares}中的雷和安全格对调"
  guess.fifty-fifty.last: "{squares}是死猜：能分出它们的格子都取决于同一次二选一。"
  guess.fifty-fifty.open: "{squares}目前是二选一；{witnesses}的数字还有可能把它解开。"
  guess.fifty-fifty.open-elsewhere: "{squares}目前是二选一；别处的发现还有可能把它解开。"
  guess.fifty-fifty.looming: "{squares}有{chance}的概率是任何数字都解不开的死猜。"
  guess.fifty-fifty.looming-with: "有{chance}的概率，{witnesses}的雷会把{squares}封成死猜。"
  guess.fifty-fifty.corner: "角最好趁早点开，留到最后可能变成死猜。"
  guess.fifty-fifty.lost-anyway: "这些局里有一半本来就会输，所以{square}真正的代价至多是{added}，而不是它全部的风险{risk}。"

  guess.rival.safer: "{rival}更安全（安全概率{safe}）"
  guess.rival.as-safe: "{rival}同样安全"
  guess.rival.riskier: "{rival}的安全概率只有{safe}"
  guess.rival.but: "{rival}，但{reason}。"
  guess.rival.and: "{rival}，而且{reason}。"

  guess.by.endgame: "按最优下法，从{square}开始能赢下{share}，没有哪一格赢得更多。"
  guess.by.region: "别处的任何信息都帮不了{squares}，所以这里免不了要猜。从{square}开始能扫清{share}，没有更好的起点。"
  guess.by.play-out: "推演到终局，{square}至少能赢下{share}，在试过的{count}格中最多。"
  guess.by.unavoidable: "再等也躲不开这个二选一，不如现在就点{square}，它的数字也许还用得上。"
  guess.by.toss.endgame: "胜负就看这一下，点{rival}也一样。"
  guess.by.toss.region: "再等也没有用，不如现在就猜；点{rival}也一样。"
  guess.by.dead-square: "它只可能开出{number}，这个数字给不出任何新信息"
  guess.by.shortlist: 按风险和邻格粗略一看它就落后太多，没有再细算
  guess.by.tie: "点{rival}也一样。"
  guess.by.only-choice: 它是唯一还没确定的格子。
  guess.share: "{layouts}种可能的分布中的{wins}种（{chance}）"
  guess.wins.fewer: "只能赢{wins}种（{chance}）"
  guess.wins.dead: "{dead}：{wins}"
  guess.wins.later: "差别在之后的猜雷：点开{square}之后还有{ours}的概率输，点开{rival}之后是{theirs}。"
  guess.wins.later-never: "只要{square}安全，剩下的就不用再冒险；而点开{rival}之后还要猜，有{theirs}的概率输。"
  guess.wins.same: 效果一样
  guess.wins.no-more: 赢得不会更多
  guess.wins.level: "推演到终局，{square}至少能赢下{share}，{rival}也一样。"
  guess.afterwards: "{square}的风险之后还是要冒"

  guess.by.metric: "{square}更好，因为{say}（{figures}）"
  guess.by.metric.plain: "{square}更好，因为{say}"
  guess.by.metric.shown: "{square}更好，因为{say}：{advantage}"
  guess.by.metric.shown-close: "{square}略好一些，因为{say}：{advantage}"
  guess.by.metric.later: "往后多推演几步，{square}更好，因为{say}"
  guess.by.metric.picked: "选{square}是因为{say}"
  guess.by.metric.figures: "{say}（{figures}）"
  guess.by.metric.above-all: "{square}更好，最主要是因为{say}。"
  guess.by.metric.tips: "总的来看两者很接近，选{square}是因为{say}。"
  guess.by.metric.either: "点哪个都可以；{square}稍稍领先，因为{say}。"
  guess.by.metric.either-shown: "点哪个都可以；{square}稍稍领先，因为{say}：{advantage}。"
  guess.by.about-equal: "总的来看两者差不多"
  guess.by.metric.unnamed: "指标{metric}对它有利"
  guess.by.safety: "其次是{rival}，安全概率只有{safe}，所以选更安全的。"
  guess.by.safety-alone: "{rival}的安全概率只有{safe}，所以选更安全的。"
  guess.by.equal: "点{equal}和点{square}差不多一样好。"
  guess.by.network: 这是训练出来的神经网络的判断，不是规则推出来的。
  guess.by.rough-outlook: 点它之后马上又要猜的可能更小
  guess.figures.score: "得分高{margin}"
  guess.figures.measure: "{ours}比{theirs}"

  guess.advantage.progress: "{square}有{ours}的概率解出安全格，{rival}只有{theirs}"
  guess.advantage.always: "{square}一定能解出安全格，{rival}只有{theirs}的概率"
  guess.advantage.never: "{square}有{ours}的概率解出安全格，{rival}则完全不能"
  guess.advantage.always-never: "{square}一定能解出安全格，{rival}则完全不能"
  guess.advantage.fewer-neighbours: "{square}只有{our_neighbours}，有{ours}的概率解出安全格；{rival}有{their_neighbours}个，概率只有{theirs}"
  guess.advantage.leads-on: "数字已知的安全格没有用处，而{square}有{ours}的概率解出有用的安全格，{rival}只有{theirs}"
  guess.advantage.leads-on-alone: "{square}有{ours}的概率解出有用的安全格，而{rival}解出的格子数字都是已知的"
  guess.advantage.freed: "{square}平均能解出{ours}个安全格，{rival}只有{theirs}个"
  guess.advantage.next-guess: "解不出安全格时，{square}之后的下一次猜雷平均安全概率是{ours}，{rival}之后只有{theirs}"
  guess.advantage.next-guess-though: "{square}解出安全格的机会较少，但解不出时，下一次猜雷的平均安全概率是{ours}，{rival}之后只有{theirs}"
  guess.advantage.tighter: "{square}开出{our_number}能解出{freed}，它那时只剩{ours}未定，更容易接着解下去；而{rival}开出{their_number}解出的有用格子至少有{theirs}个"
  guess.advantage.numbers: "{rival}有{theirs}的概率开出{their_number}，而{square}最常见的数字{our_number}只占{ours}"
  guess.advantage.clear: "粗略地算，{square}未定的邻格有{ours}的概率全都安全，{rival}只有{theirs}"

  guess.first.safe: 游戏保证第一下是安全的。
  guess.first.any: "还没有任何数字，所以这是全局猜雷：除非游戏保护第一下，否则每一格的安全概率都是{safe}。"
  guess.first.zero: "游戏保证第一下开空。点{square}能打开{area}。"
  guess.first.zero-against: "游戏保证第一下开空。点{square}能打开{area}，点{rival}则是{theirs}格。"
  guess.first.kept-clear: "游戏保证第一下周围没有雷，点{square}最能利用这一点。"
  guess.first.blind: "没有概率能说明点哪里最有用，所以{square}是随意选的。"
  guess.first.corner: "{square}是角，只有{neighbours}"
  guess.first.square: "{square}有{neighbours}"
  guess.first.crowded: "{start}，是最少的，所以它的数字对每个邻格说明得最多。"
  guess.first.clear: "{start}，有{chance}的概率其中没有雷。"
  guess.first.opens: "{start}，有{chance}的概率其中没有雷，那样能打开{area}。"
  guess.first.rarer: "在{rival}开空能打开{area}，但概率只有{chance}。"
  guess.first.as-often: "在{rival}开空能打开{area}，概率是{chance}。"
  guess.area.about: "约{squares}"
  guess.area.at-least: "至少{squares}"
translations:
  the clues beside it leave it less likely to be a mine: 从旁边的数字看，它是雷的可能更小
  it is safer: 它更安全
  it has fewer undecided neighbours, so its number says more about each: 它未定的邻格更少，数字对每一格说明得更多
  it leaves a safer move to follow: 它之后的下一步更安全
  its number is more likely to give a safe move: 它的数字更可能解出安全格
  part of its risk is a 50/50 that would have to be faced anyway: 它的风险有一部分是迟早要面对的二选一
  it is a corner: 它是角
  it leads to fewer or safer guesses later: 之后要猜的次数更少，或者猜得更安全
  it leaves safer squares to fall back on: 它留下的备选格子更安全
  it leaves less doubt about how many mines lie beside the numbers: 它让数字旁边有多少雷变得更确定
  it rules out more layouts: 它能排除更多的雷的分布
  it leaves fewer 50/50s in the making: 它留下的潜在死猜更少
  it leaves fewer mines for the squares that no number touches: 它给不挨着数字的格子留下的雷更少
  a trained network expects more wins from the positions that it leads to: 训练出来的神经网络认为它之后的局面胜率更高
