name: unknowns-wording
wording:
  unknown.truth.is: "{name}成立"
  unknown.truth.is_not: "{name}不成立"
  unknown.truth_of.is: "{name}对{place}成立"
  unknown.truth_of.is_not: "{name}对{place}都不成立"
  unknown.value.is: "{name}是{value}"
  unknown.value.is_not: "{name}不是{value}"
  unknown.value_of.is: "{place}的{name}是{value}"
  unknown.value_of.is_not: "{place}的{name}不是{value}"
  direction.up: 上
  direction.up_right: 右上
  direction.right: 右
  direction.down_right: 右下
  direction.down: 下
  direction.down_left: 左下
  direction.left: 左
  direction.up_left: 左上
  folded.unknowns: 未知量的可能取值减少了
  subject.given: "{subject}（已知{given}）"

  entails.value: "{subject}的真实值只能是{values}，所以{conclusion}"
  entails.value_given: "{subject}的真实值只能是{values}，而{given}，所以{conclusion}"
  entails.clue: "要满足{subject}，只能是{conclusion}"
  entails.clue_given: "因为{given}，要满足{subject}，只能是{conclusion}"
  entails.rule: "{subject}要遵守规则，只能是{conclusion}"
  entails.rule_given: "因为{given}，{subject}要遵守规则，只能是{conclusion}"
  entails.total: "算上已确定的所有雷，要满足总雷数，只能是{conclusion}"
  entails.declared: "按规则，只能是{conclusion}"
  entails.declared_given: "{given}，所以{conclusion}"

  clashes.value: "{subject}的真实值只能是{values}，与它显示的不符"
  clashes.value_given: "{subject}的真实值只能是{values}，这与{given}矛盾"
  clashes.clue: "{subject}无法满足"
  clashes.clue_given: "当{given}时，{subject}无法满足"
  clashes.rule: "{subject}无法遵守规则"
  clashes.rule_given: "当{given}时，{subject}无法遵守规则"
  clashes.total: "算上已确定的所有雷，总雷数无法满足"
  clashes.declared: "有一个未知量没有可取的值"
  clashes.declared_given: "不可能{given}"

  described.place.letter: 每个字母
  described.place.direction: 每个方向
  described.unknown.truth: "{place}有一个名为{name}的未知量，它成立或不成立"
  described.unknown.direction: "{place}有一个名为{name}的未知方向"
  described.unknown.range: "{place}有一个名为{name}的未知量，取值范围是{values}"
  described.unknown.number: "{place}有一个名为{name}的未知量，它是{values}"
