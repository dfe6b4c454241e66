language: {code: nl, name: Nederlands, plural_forms: [one, several], plural_rule: n != 1}
wording:
  summary.probe: "Open {squares}."
  list.and: "{first} en {last}"
translations:
  Each 2x2 block holds a mine.: Elk blok van 2x2 bevat een mijn.
