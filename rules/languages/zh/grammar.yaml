name: grammar
# This translation was made by a language model.
language: {code: zh, name: 简体中文}
wording:
  sentence.stop: "。"
  sentence.space: ""

  list.comma: "、"
  list.semicolon: "；"
  list.and: "{first}和{last}"
  list.or: "{first}或{last}"
  list.and_phrase: "{first}，{last}"
  list.more: "另外{count}个"

  number.thousands: ","
  number.point: "."
  number.no: "0"
  number.0: "0"
  number.1: "1"
  number.2: "2"
  number.3: "3"
  number.4: "4"
  number.5: "5"
  number.6: "6"
  number.7: "7"
  number.8: "8"
  number.9: "9"

  percent.of: "{figure}%"
  percent.tiny: 不到0.1%
  percent.nearly_all: 超过99.9%
  percent.about: "约{percent}"

  noun.mine: "{count}个雷"
  noun.flag: "{count}面旗"
  noun.square: "{count}格"
  noun.covered_square: "{count}个未开格"
  noun.safe_square: "{count}个安全格"
  noun.run: "{count}段"
  noun.step: "{count}步"
  noun.layout: "{count}种分布"
  noun.move: "{count}步操作"
  noun.game: "{count}局"

  place.row: "第{name}行"
  place.column: "{name}列"
  place.rows: "第{names}行"
  place.columns: "{names}列"
  place.unseen: "{where}看不到的格子"
  place.way.above: "{squares}上方"
  place.way.below: "{squares}下方"
  place.way.left: "{squares}左边"
  place.way.right: "{squares}右边"
  place.way.above_left: "{squares}左上方"
  place.way.above_right: "{squares}右上方"
  place.way.below_left: "{squares}左下方"
  place.way.below_right: "{squares}右下方"
  place.way.far: "{where}{steps}步处"

  estimate.accuracy: "概率是估计值，每格的误差不超过{points}个百分点（95%置信）。"
  estimate.too_rough: 概率未能确定：各次抽样相差太大，给不出任何数字。
  estimate.named: "{name}（{figure}）"

  described.clue: "数字遵循{name}的规则"
  described.each: "对{place}，都有 {holds}"
  described.each_where: "对满足 {where} 的{place}，都有 {holds}"
  described.place.mine: 每个雷
  described.place.safe: 每个安全格
  described.place.square: 每一格
  described.place.row: 每一行
  described.place.column: 每一列
  described.place.line: 每一行和每一列
  described.place.block: 每个区块
  described.place.board: 整个棋盘
  described.mines: 雷
  described.safe: 安全格
  described.tile: "雷可以分成若干块，每块{size}格"
  described.one_group: "所有{members}连成一片"
  described.reach_edge: "所有{members}都与边缘相连"
  described.no_loop: "{rule}，且不成环"
  described.fleet: "{members}组成互不相连的几块，大小分别是{sizes}"
  described.sizes: "每片相连的{members}都有{sizes}格"
  described.shapes: "每片相连的{members}都是给定的形状之一"
  described.share: "{place}的雷数都相同"
  described.window: "{place}有{counts}个雷"
  described.around: "{place}{where}有{counts}个雷"
  described.around.king: 周围
  described.around.sides: 的上下左右
  described.around.corners: 的四个斜角
  described.around.offsets: "在偏移{offsets}处"
