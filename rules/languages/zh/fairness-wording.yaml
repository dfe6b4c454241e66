name: fairness-wording
wording:
  fairness.biased: "游戏有错：这{games}存在偏差。公平的游戏得到这一结论的概率不超过{level}。"
  fairness.biased_guesses: "这{games}里猜雷的结果不符合概率：不是游戏存在偏差，就是玩家知道雷的位置。公平的游戏得到这一结论的概率不超过{level}。"
  fairness.no_bias: "对{games}做了{count}项检验，没有发现偏差。"
  fairness.too_few: "局数太少，无法判断是否公平：这{count}局没有显出偏差，但至少需要{enough}局，轻微的偏差则需要几百局。"
  fairness.too_few_for_any_test: "局数太少，无法判断是否公平：这{count}局没有显出偏差，但还需要更多局。"
  fairness.also_faulty: "其中有{count}局，游戏违反了它自己的规则。"
  fairness.completed_at_random: "有{games}没有给出最终的雷的分布，已按各局显示的内容随机补全。这样检验仍然有效，但偏差更难看出。"
  fairness.only_guesses: "有{games}的规则使公平的布雷也不均匀，因此只检验了其中的猜雷。"
  fairness.suggestion: "每一局都是可能出现的。用{option}可以检验布雷是否公平。"
  fairness.chance.tiny: 不到十亿分之一
  fairness.chance.one_in: "不超过1/{count}"

  fairness.about.square: "最异常的格子{square}的雷数"
  fairness.about.band: "{band}的雷数"
  fairness.about.evenness: 所有格子的不均匀程度
  fairness.about.edges: 边上的雷数
  fairness.about.top_edge: 最上一行的雷数
  fairness.about.bottom_edge: 最下一行的雷数
  fairness.about.left_edge: 最左一列的雷数
  fairness.about.right_edge: 最右一列的雷数
  fairness.about.corners: 角上的雷数
  fairness.about.top_half: 上半部分的雷数
  fairness.about.left_half: 左半部分的雷数
  fairness.about.distance_0: 第一下点到的雷数
  fairness.about.distance_1: 紧挨第一下的雷数
  fairness.about.distance_2: 离第一下两格的雷数
  fairness.about.distance_3: 离第一下三格的雷数
  fairness.about.first_row: 第一下所在行的雷数
  fairness.about.first_column: 第一下所在列的雷数
  fairness.about.clumping: 相邻的雷的对数
  fairness.about.repeats: 雷的分布相同的两局的对数
  fairness.about.guesses: "{count}次猜雷中猜错的次数"

  fairness.band.rows.single: "第{first}行"
  fairness.band.rows.pair: "第{first}行和第{last}行"
  fairness.band.rows.run: "第{first}至{last}行"
  fairness.band.columns.single: "{first}列"
  fairness.band.columns.pair: "{first}列和{last}列"
  fairness.band.columns.run: "{first}至{last}列"
  fairness.table.observed: 实际
  fairness.table.expected: 公平时
  fairness.table.p: 校正后的p值
  fairness.table.too_few: 局数太少
  fairness.table.side_effect: "{p}  连带影响"
  fairness.table.biased: "{p}  有偏差"
