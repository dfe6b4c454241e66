name: reasoning
# The sentences of the files in rules/reasoning.
wording:
  sum.exact: "{subject}在{squares}中需要{count}"
  sum.some: "{subject}在{squares}中需要{amount}个雷"
  sum.some_more: "{subject}在{squares}中还差{amount}个雷"
  sum.none: "{subject}不允许{squares}中有雷"
  sum.no_more: "{subject}不允许{squares}中再有雷"
  bound.most: "{subject}在{squares}中至多允许{count}"
  bound.least: "{subject}在{squares}中至少需要{count}"
  sum.implied: "{subject}意味着{squares}中有{amount}个雷"
  sum.implied_besides: "已有{mines}，{subject}意味着{squares}中有{amount}个雷"
  sum.implied_by_rule: "{subject}要遵守规则，{squares}中就必须有{amount}个雷"
  sum.implied_by_rule_besides: "已有{mines}，{subject}要遵守规则，{squares}中就必须有{amount}个雷"
  sum.implied_by_ways: "{subject}要遵守规则，只能是{ways}。因此{squares}中有{amount}个雷"
  sum.total: "{left}，都在{squares}中"
  sum.total_part: "{left}，所以{squares}中有{amount}个雷"

  sum.needs: "{subject}需要{need}"
  sum.needs_least: "{subject}至少需要{need}"
  sum.allows: "{subject}只允许{need}"
  sum.allows_none: "{subject}不允许再有雷"
  sum.spill: "{demand}，所以即使{outside}，{squares}中也有{amount}个雷"
  sum.part: "{demand}，所以{squares}中有{amount}个雷"
  sum.so: "{demand}，所以{conclusion}"

  sum.gets: "{demand}，其中{shares}"
  sum.it_gets: "其中{shares}"
  sum.share: "{amount}个在{squares}中"
  sum.rest_of_it: "于是{squares}中有{amount}个雷"
  sum.rest_spill: "即使{outside}，{squares}中也有{amount}个雷"
  sum.takes_no_more: "它不能再有别的雷，所以{conclusion}"
  sum.takes_rest: "还差{count}个，而它另外只有{squares}，所以{conclusion}"
  sum.total_spent: "雷正好用完，所以{others}一定安全"
  sum.total_rest: "还差{count}个，而别处只有{squares}，所以{conclusion}"
  sum.total_over.none: "但是{left}"
  sum.total_over: "但是只{left}"
  sum.too_many: 这就太多了
  sum.too_little_room: "还差{missing}个，却只剩{squares}"
  sum.no_room: "还差{missing}个，却没有别的格子"

  sum.no_spare_mine: "{subject}一个雷也不能少，所以{holds}"
  sum.no_spare_room: "再多一个雷就超出{subject}的要求，所以{holds}"

  sum.together: "合起来，{squares}中有{amount}个雷"
  sum.box: "所以从{first}到{last}的方框里有{amount}个雷"
  sum.taken_from: "{whole}中共有{in_all}个雷，于是{squares}中有{amount}个"
  sum.compared: "两者都包含{shared}，所以{comparison}"
  sum.swapped: "把{old}换成{new}，就得到{squares}中有{amount}个雷"
  compare.alike: "{squares}相同（同为雷或同为安全）"
  compare.as_many: "{squares}中的雷与{others}中的一样多"
  compare.no_fewer: "{squares}中的雷不少于{others}中的"
  compare.more: "{squares}中的雷比{others}中的多{count}个"
  compare.more_at_least: "{squares}中的雷比{others}中的至少多{count}个"
  compare.more_at_most: "{squares}中的雷比{others}中的至多多{count}个"

  sum.times: "{what}算{times}次"
  sum.no_square: 没有多出的格子
  sum.first_side: "把{subjects}加起来：至少是{count}"
  sum.second_side: "把{subjects}加起来：至多是{count}"
  sum.same_squares: "两个和数的是同样的格子，区别只在于前者有{first}，后者有{second}"
  sum.gap: "前者减去后者必须达到{gap}，而这只是刚好做得到，所以{conclusion}"
  sum.gap_fails: "前者减去后者必须达到{gap}，而这做不到"

  parity.all_but: "合起来，除{square}外的每一格都被数了{times}"
  parity.all: "合起来，每一格都被数了{times}，所以它们的和必须是偶数"
  parity.so: "{sum}，所以{conclusion}"
  parity.fails: "但是{sum}"
  parity.sum: "它们的和是{total}，是{parity}"
  parity.any_sum: "无论怎样，它们的和都是{parity}"
  parity.twice: 两次
  parity.evenly: 偶数次
  parity.odd: 奇数
  parity.even: 偶数
translations:
  Mine counting: 数雷
  Combinations: 组合
  Parity: 奇偶
  Alike squares: 等价格
  Box: 方框
  "{A} {needs(A)}, so {are_safe(A)}.": "{A}{needs(A)}，所以{are_safe(A)}。"
  "{A} {room(A)}, so {are_mines(A)}.": "{A}{room(A)}，所以{are_mines(A)}。"
  ? "{A}{after(A)} needs {mines(need(A))} in {A & B}. {B}{after(B)} counts those squares too and allows no more,
    so {are_safe(B - A)}."
  : "{A}{after(A)}在{A & B}中需要{mines(need(A))}。{B}{after(B)}也挨着这些格子，而且不能再多，所以{are_safe(B - A)}。"
  ? "{A}{after(A)} allows {only(need(A))} in {A & B}. {B}{after(B)} needs {need(B)}, and has only {squares(B - A)}
    besides those, so {are_mines(B - A)}."
  : "{A}{after(A)}在{A & B}中只允许{only(need(A))}。{B}{after(B)}需要{need(B)}个，此外只有{squares(B - A)}，所以{are_mines(B - A)}。"
  ? "{A}{after(A)} allows {at_most(need(A))} in {A & B}. {B}{after(B)} needs {need(B)} in {where(B)},
    so {are_mines(B - A)}. That leaves {need(A)} in {A & B}, which satisfies {A}: {are_safe(A - B)}."
  : "{A}{after(A)}在{A & B}中允许{at_most(need(A))}。{B}{after(B)}在{where(B)}中需要{need(B)}个，所以{are_mines(B - A)}。于是{A & B}中恰有{need(A)}个雷，{A}已被满足：{are_safe(A - B)}。"
  "Every mine is accounted for, so {are_safe(TOTAL)}.": "所有的雷都已找到，所以{are_safe(TOTAL)}。"
  "{left(TOTAL)}, with only {squares(TOTAL)} still covered, so {are_mines(TOTAL)}.": "{left(TOTAL)}，而只剩{squares(TOTAL)}未开，所以{are_mines(TOTAL)}。"
  ? "{left(TOTAL)}. {holdings(SETS)}. That uses up the total, so {others(TOTAL - SETS)} must be safe."
  : "{left(TOTAL)}。{holdings(SETS)}。雷正好用完，所以{others(TOTAL - SETS)}一定安全。"
  ? "{left(TOTAL)}. {holdings(SETS)}. That adds up to {need(SETS)}, which comes down to {need(TOTAL)} only if every
    square that they share ({shared(SETS)}) is a mine and none lies outside them. So {conclusion}."
  : "{left(TOTAL)}。{holdings(SETS)}。加起来是{need(SETS)}个；要降到{need(TOTAL)}个，它们共用的格子（{shared(SETS)}）必须都是雷，而且别处不能有雷。所以{conclusion}。"
  ? "{left(TOTAL)}. {holdings(SETS)}. That leaves {mines(need(TOTAL) - need(SETS))} for the {squares(TOTAL - SETS)}
    outside, so {are_mines(TOTAL - SETS)}."
  : "{left(TOTAL)}。{holdings(SETS)}。剩下{mines(need(TOTAL) - need(SETS))}留给别处的{squares(TOTAL - SETS)}，所以{are_mines(TOTAL - SETS)}。"
  ? "{left(TOTAL)}. {holdings(SETS)}. With {squares(TOTAL - SETS)} outside them, that only just reaches the total,
    so no mine can serve two of them: {conclusion}."
  : "{left(TOTAL)}。{holdings(SETS)}。加上别处的{squares(TOTAL - SETS)}，才刚好凑够雷数，所以没有哪个雷能被两处共用：{conclusion}。"
