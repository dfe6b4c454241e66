name: undecided-wording
wording:
  why.unsettled: "{square}尚未确定：允许使用的推理没能得出结论。"
  why.untouched: "{square}无法确定：它不挨着任何数字。"
  why.untouched_with_total: "{square}无法确定：它不挨着任何数字，按总雷数它是雷或安全都可以。"
  why.mines_at: "{squares}是雷"
  why.two_layouts: "{square}无法确定：两种情况都说得通。在一种符合所有数字的分布里，{mines}；在另一种里，雷换到了{others}。"
  why.spare_mines: "{square}无法确定：两种情况都说得通。在一种符合所有数字的分布里，{mines}；在另一种里则不是。"
  why.chance: "它是雷的概率是{chance}。"
  why.estimate: "它是雷的概率是{chance}（估计值，误差{error}）。"
  why.sealed: "别处的任何信息都帮不了{squares}，所以这里免不了要猜。"
  why.is_the_guess: 没有格子被证明安全，而这一格就是最好的猜法。
  why.other_guess: "没有格子被证明安全，最好猜{square}（安全概率{safe}）。"
