name: grammar
language: {code: zh, name: 简体中文}
wording:
  sentence.stop: "。"
  sentence.space: ""
