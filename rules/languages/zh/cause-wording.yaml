name: cause-wording
wording:
  cause.known: "如果{bug}，一切就都说得通。"
  cause.inferred: "如果{slips}，所有数字就都对得上。"
  cause.possible: "可能的原因：{name}。{text}"
  cause.possible_for_all: "所有错误可能的共同原因：{name}。{text}"
  cause.none_for_all: "没有哪一个原因能解释全部错误。各自的第一个错误按类别统计如下：{kinds}。"
  cause.undecided: "计算量已达上限，无法确定{name}能否解释这些错误。"
  cause.search_ran_out: 查找原因时计算量已达上限，因此可能还有别的原因。
  cause.too_little_evidence: 只有一个数字出错，还不足以断定原因。多检查几局就能看出它是否重现。
  cause.several_fit: "有{count}个原因都说得通"
  cause.tell_apart: "只要有一局{mine}是雷而{clue}是数字，就能区分其中两个：这颗雷在{first}下计为{first_weight}，在{second}下计为{second_weight}。"
  cause.give_layouts: 在每局结束时给出"mines"可以缩小范围。
  cause.check_more: 请把更多局放在一起检查，或让机器人继续玩下去。
  cause.about_file: "在这个引擎中，{slips}。不检查它的开空。"
  cause.saved: "已将{name}写入{path}；使用--rules {path}即可按这种引擎的方式计算数字。"
  cause.not_saved: "没有推断出原因，因此未写入{path}。"
  cause.others_fit: "这未必正确，因为另有{count}个原因也说得通。多检查几局，或使用bot --play-on，可以缩小范围。"

  slip.and: "，并且"
  slip.never_counted: "{mine}从未被数到"
  slip.counted_too: "{mine}也被数了进去"
  slip.twice: "{mine}被数了两次"
  slip.mine.on_square: "{square}的雷"
  slip.mine.last-square: 最后一格（右下角）的雷
  slip.mine.first-square: 第一格（左上角）的雷
  slip.mine.first-and-last-squares: 第一格或最后一格的雷
  slip.mine.top-right-corner: 右上角的雷
  slip.mine.bottom-left-corner: 左下角的雷
  slip.mine.corners: 四个角上的雷
  slip.mine.on_edge: "{edge}的雷"
  slip.mine.along_edge: "对{edge}的数字来说，同在这条边上、与它相邻的雷"
  slip.mine.at_offset: "从数字{way}处的雷"
  slip.mine.in_row: "从数字{way}那一行的雷"
  slip.mine.in_column: "从数字{way}那一列的雷"
  slip.mine.sides: 数字上下左右的雷
  slip.mine.diagonals: 与数字斜向相邻的雷
  slip.mine.second-ring: 离数字两格远的雷
  slip.edge.first-row: 第一行
  slip.edge.last-row: 最后一行
  slip.edge.first-column: 第一列
  slip.edge.last-column: 最后一列
  slip.edge.edges: 边上
  slip.way.and: "、"
  slip.way.one-up: 往上一格
  slip.way.one-down: 往下一格
  slip.way.one-left: 往左一格
  slip.way.one-right: 往右一格
  slip.way.two-up: 往上两格
  slip.way.two-down: 往下两格
  slip.way.two-left: 往左两格
  slip.way.two-right: 往右两格
  slip.wraps: "数字越过{sides}，数到了对侧的雷"
  slip.wraps_by_negative_index: "数字越过{sides}，数到了对侧的雷（例如下标-1读到了另一端）"
  slip.side.top: 上边
  slip.side.bottom: 下边
  slip.side.left: 左边
  slip.side.right: 右边

translations:
  ? "numbers count only the four squares at their sides"
  : "数字只数上下左右四格"
  ? "each number is the one for the square with x and y swapped"
  : "每个数字都来自x和y对调后的那一格"
  ? "a 0 opens only the four squares at its sides, and not those at its corners"
  : "0只打开上下左右四格，不打开斜角的格子"
  ? "fewer mines were dealt than the total says, as when two land on one square"
  : "实际布的雷比总雷数少（例如两颗雷落在同一格）"
  ? "more mines were dealt than the total says, as when a loop runs once too often"
  : "实际布的雷比总雷数多（例如循环多执行了一次）"
  ? "rows wrap round, as when neighbours are taken by flat index, so that a row's end touches the next row's start"
  : "各行首尾相接，行末与下一行的行首相邻（例如按一维下标取相邻格）"
  ? "opposite edges join, as when coordinates are taken modulo the size of the board"
  : "棋盘的对边相连（例如坐标对棋盘尺寸取模）"
  ? "rows wrap round when mines are counted, though not in floods"
  : "计算数字时各行首尾相接，开空时则不然"
  ? "opposite edges join when mines are counted, though not in floods"
  : "计算数字时对边相连，开空时则不然"
  ? "mines in the first row and column are never counted, as when a bound reads > 0 for >= 0"
  : "第一行和第一列的雷从未被数到（例如把边界条件>= 0写成了> 0）"
  ? "mines in the last row and column are never counted, as when a bound reads < size - 1 for < size"
  : "最后一行和最后一列的雷从未被数到（例如把边界条件< size写成了< size - 1）"
