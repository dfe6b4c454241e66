name: review-report
wording:
  review.report.headline: "共{games}：{won}胜（{share}），{lost}负。"
  review.report.headline.unfinished: "共{games}：{won}胜（{share}），{lost}负，{unfinished}局未完成。"
  review.report.luck: "按平均运气，你的胜局数应为{expected}，实际为{won}：{luck}。"
  review.report.luck.even: "运气不好不坏"
  review.report.luck.good: "运气偏好，属于正常波动"
  review.report.luck.bad: "运气偏差，属于正常波动"
  review.report.luck.good.rare: "运气格外好"
  review.report.luck.bad.rare: "运气格外差"
  review.report.luck.unknown: "有些猜雷的概率太不确定，无法评判运气。"
  review.report.trend: "前一半对局平均每局因失误损失{early}的胜率，后一半为{late}。"
  review.report.trend.pace: "3BV/s从{early}变为{late}。"
  review.report.trend.few: "局数太少，看不出趋势。"
  review.report.clicks: "有鼠标记录的{games}共{clicks}，废操作占{share}；IOE {ioe}。"
  review.report.order.some_undated: "有{count}局没有日期，能排序的有{dated}局。"
  review.report.order.by_file: "有{count}局没有日期，所以按文件顺序排列，未必是实际的先后顺序。"
  review.report.period.dates: "{first}至{last}"
  review.report.period.games: "第{first}至{last}局"
  review.report.period.undated: 无日期
  review.report.copies: "另以其他格式存为{files}，只统计一次。"
  review.report.passed_over: "略过了{count}个不含对局的文件：{files}。"
  review.report.skipped: "跳过{file}：{reason}"
  review.report.bad_luck: 猜法合理但踩雷
  review.report.bad_luck.row: （猜法合理但踩雷）
  review.report.nothing_loses: "没有：既未发现失误，也没有猜错。"
  review.report.about_cost: "损失指丢掉的胜率，折合成局数：合计{cost}，每局最多为1。冒了险即使猜对也计入。"
  review.report.missed_share: "{count}（{share}）"
  review.report.more_rows: "另有{count}项"
  review.report.moves_of: "{title}：{moves}"
  review.report.about_place: "{place}：{text}"

  review.name.game: "第{number}局"
  review.name.game_of_file: "{file}第{number}局"

  review.figure.about: "约{figure}"
  review.figure.under: "不到{figure}"
  review.figure.undecided: 未定
  review.figure.seconds: "{figure}秒"
  review.figure.out_of: "{part}/{whole}"
