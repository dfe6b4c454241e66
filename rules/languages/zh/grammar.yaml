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
