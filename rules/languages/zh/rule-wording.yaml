name: rule-wording
wording:
  described.statement: "{names}的规则：{sentences}"
  described.shading: 格子像国际象棋棋盘那样间隔染色，A1是非染色格

  described.board.layers: "棋盘由{width}x{height}的若干层组成，每一格也与相邻层里同一位置及其周围的格子相邻"
  described.board.wrap.both: 棋盘的对边相连
  described.board.wrap.across: 棋盘的左右两边相连
  described.board.wrap.down: 棋盘的上下两边相连
  described.board.wrap.flat: 每一行的末尾与下一行的开头相连

  described.each: "对{place}，都有 {holds}"
  described.each_where: "对满足 {where} 的{place}，都有 {holds}"
  described.turned.any: "{rule}（经某种旋转或翻转后成立即可）"
  described.turned.all: "{rule}（经任何旋转或翻转后都成立）"
  described.with_around: "{rule}，其中 `around` 指{where}的格子"
  described.with_groups: "{rule}，其中每一片都是{joined}的"
  described.place.mine: 每个雷
  described.place.safe: 每个安全格
  described.place.square: 每一格
  described.place.row: 每一行
  described.place.column: 每一列
  described.place.line: 每一行和每一列
  described.place.board: 整个棋盘
  described.place.letter: 每个字母
  described.place.direction: 每个方向
  described.place.piece: "棋盘上每个{piece}（不论朝向）"
  described.place.unturned_piece: "棋盘上每个与规则所写朝向相同的{piece}"
  described.mines: 雷
  described.safe: 安全格
  described.tile: "雷可以分成若干块，各块可以相邻、朝向不限，每块都是一个{piece}"
  described.one_group: "所有{members}{joined}，连成一片"
  described.reach_edge: "每片{joined}的{members}都与边缘相连"
  described.no_loop: "{rule}，且不成环"
  described.sizes: "每片{joined}的{members}都恰好有{sizes}"
  described.shapes: "每片{joined}的{members}都是下列形状之一，朝向不限：{pieces}"
  described.fleet: "{joined}的各片{members}恰好是下列这些，朝向不限：{pieces}"
  described.a_piece: "{piece}"
  described.copies.several: "{piece}，共{count}个"
  described.share.row: 每一行的雷数都相同
  described.share.column: 每一列的雷数都相同
  described.share.line: 每一行的雷数都相同，每一列的雷数也都相同
  described.exactly.none: "0个雷"
  described.exactly.several: "恰好{count}个雷"
  described.window: "{place}有{mines}"
  described.around: "对{place}来说，{where}有{mines}"
  described.unknown.in_total: 有雷的格子里可能还多一个雷，数字和总雷数都把它计算在内
  described.unknown.truth: "{place}有一个名为{name}的未知量，它成立或不成立"
  described.unknown.direction: "{place}有一个名为{name}的未知方向"
  described.unknown.range: "{place}有一个名为{name}的未知量，取值范围是{values}"
  described.unknown.number: "{place}有一个名为{name}的未知量，它是{values}"

  described.subject.any: 数字
  described.subject.unmarked: 不带标记的数字
  described.subject.marked: "形如{sample}的数字"
  described.subject.named: "{name}类的数字"
  described.subject.region: 棋盘旁的数字
  described.for_marked: "对于形如{sample}的数字：{meaning}"
  described.for_unmarked: "对于不带标记的数字：{meaning}"
  described.clue.sum: "{clue}表示{where}的雷数"
  described.clue.run_lengths: "{clue}表示{where}各段连续的雷的长度，从短到长排列"
  described.clue.run_count: "{clue}表示{where}连续的雷有几段"
  described.clue.sight: "{clue}表示它{directions}能看到的安全格数，含自身，视线止于雷或边缘"
  described.clue.sight_in_region: "{clue}表示所在行、列或区域里第一个雷之前的安全格数"
  described.clue.value: "{clue}的值是 {values}"
  described.clue.looks: "{clue}看的是{where}的格子"
  described.clue.by: "对{clue}来说，每一片都是{joined}的"
  described.clue.weight: "在{clue}中，每个雷算作 {weight}"
  described.clue.weight_by_shade: "在{clue}中，染色格里的雷算作{shaded}，非染色格里的雷算作{weight}"
  described.clue.blind_to: "{clue}不计棋盘{edges}边缘上的雷"
  described.clue.transposed: "{clue}描述的是行列互换后的那一格"
  described.clue.covered: "{clue}所在的格子本身也可能是雷"
  described.clue.unsigned: "{clue}不带负号"
  described.clue.off_by: "{clue}{errors}"
  described.clue.off_by_in_list: "{clue}中有一个数{errors}，其余的都正确"
  described.clue.symbols: "{clue}用符号代替：{symbols}"
  described.clue.symbols_to_fit: "{clue}显示为符号，符号给出 `shown` 的值：{symbols}"
  described.clue.fits: "{clue}显示的值 `shown` 与真实的值 `value` 满足 {fits}"
  described.clue.holds: "在{clue}所在之处，都有 {holds}"
  described.symbol: "{symbol}代表{number}"
  described.error.low: "比真实值小{amount}"
  described.error.high: "比真实值大{amount}"
  described.error.none: 等于真实值
  described.edge.top: 上
  described.edge.bottom: 下
  described.edge.left: 左
  described.edge.right: 右

  described.around.king: 周围
  described.around.sides: 上下左右
  described.around.corners: 四个斜角
  described.around.block: 周围连同自身
  described.around.touching: 相邻位置
  described.around.region: 所在行、列或区域里
  described.around.offsets: "这些位置（{offsets}）"
  described.joined.king: 以边或角相连
  described.joined.sides: 以边相连
  described.joined.corners: 只以角相连
  described.joined.touching: 彼此相邻
  described.joined.offsets: "以这些步子（{offsets}）相连"
  described.along.king: 沿八个方向
  described.along.sides: 沿所在的行和列
  described.along.corners: 沿对角线
  described.along.offsets: "反复走这些步子（{offsets}）"
  described.step.none: 自身
  described.step.straight: "同行或同列相距{far}格"
  described.step.diagonal: "斜向相距{far}格"
  described.step.knight: 相距一个马步
  described.step.leap: "一个方向相距{far}格、另一个方向相距{near}格"
  described.step.left: "向左{far}格"
  described.step.right: "向右{far}格"
  described.step.up: "向上{far}格"
  described.step.down: "向下{far}格"
  described.piece.single: 单格
  described.piece.touching: 相邻两格
  described.piece.line: "{count}格的直条"
  described.piece.diagonal: "{count}格的斜条"
  described.piece.block: "{width}x{height}的方块"
  described.piece.hex: 由六个六边形围成的环
  described.piece.like: "与{squares}形状相同的图形"
