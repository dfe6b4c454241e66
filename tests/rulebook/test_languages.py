import copy
import pickle
import warnings

import pytest
from made_up_language import english_in, made_up
from support import ROOT, run

from cogsweeper.errors import InputError, RuleWarning
from cogsweeper.rulebook.expressions import gaps
from cogsweeper.rulebook.language import (
    ENGLISH,
    LanguageFile,
    built_in_codes,
    gap_fault,
    gaps_allowed,
    load_language,
    without_form,
)
from cogsweeper.rulebook.library import built_in, built_in_names
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.source import parse_as, parse_source, read_trusted
from cogsweeper.rulebook.translatable import texts_of_rule_files
from cogsweeper.rulebook.wording import Wording

POLISH = """
language:
  code: pl
  name: Polski
  plural_forms: [one, few, several]
  plural_rule: "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"
wording:
  noun.mine.one: "{count} mina"
  noun.mine.few: "{count} miny"
  noun.mine.several: "{count} min"
  list.and: "{first} i {last}"
"""


def language_from(folder, text):
    (folder / "words.yaml").write_text(text, encoding="utf-8")
    with warnings.catch_warnings(action="ignore"):
        return load_language(folder)


def test_a_language_has_its_own_plurals_and_falls_back_on_english(tmp_path):
    words = Wording(language_from(tmp_path, POLISH))
    assert [words.counted(count, "mine") for count in (1, 3, 5, 22)] == ["1 mina", "3 miny", "5 min", "22 miny"]
    assert words.listed(["A1", "B1", "C1"]) == "A1, B1 i C1"
    assert [words.counted(count, "square") for count in (1, 3)] == ["1 square", "3 squares"]


def test_a_language_that_lacks_sentences_says_so(tmp_path):
    (tmp_path / "words.yaml").write_text(POLISH + "  noun.mnie: x\n", encoding="utf-8")
    with pytest.warns(RuleWarning) as caught:
        load_language(tmp_path)
    misspelt, missing = (str(each.message) for each in caught)
    assert "line 12" in misspelt and "no such sentence" in misspelt
    assert "stay in English" in missing


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("wording: {list.and: '{first} i {last}'}", "must say which language"),
        (POLISH.replace("{last}", "{lats}"), "line 11: wording.list.and: {lats} cannot be filled"),
        (POLISH.replace("? 1 : 2", "? 1 : 3"), "does not list"),
        (POLISH.replace("n==1", "open(n)"), "is no plural rule"),
        (POLISH + "translations: {'A {B}': '{C}'}", "{C} cannot be filled"),
        ("wordin: {}", "Did you mean 'wording'"),
    ],
)
def test_a_faulty_language_is_refused_with_its_place_and_cause(tmp_path, text, cause):
    with pytest.raises(InputError) as refusal:
        language_from(tmp_path, text)
    assert cause in str(refusal.value)


def test_a_code_may_name_a_region_and_an_unknown_one_lists_the_known():
    assert load_language("zh-CN") is load_language("ZH_hans") is load_language("zh")
    with pytest.raises(InputError, match="give one of en, zh"):
        load_language("tlh")


def test_a_language_survives_copying_and_pickling():
    assert copy.deepcopy(ENGLISH) is pickle.loads(pickle.dumps(ENGLISH)) is ENGLISH
    assert pickle.loads(pickle.dumps(made_up())).sentences == made_up().sentences


def test_the_printed_file_is_a_whole_language(tmp_path):
    printed = run("rules", "language")[1]
    (tmp_path / "all.yaml").write_text(printed, encoding="utf-8")
    with warnings.catch_warnings(action="error"):
        assert load_language(tmp_path).sentences == ENGLISH.sentences


def test_every_rule_is_told_in_the_language_asked_for():
    for name in ("snake", "liar", "torus"):
        rules = load_rules([name], language=made_up())
        assert english_in(" ".join([*rules.clue_variants.values(), *map(rules.quote, rules.rules)])) == []


@pytest.mark.parametrize("code", built_in_codes()[1:])
def test_a_built_in_language_is_whole_and_has_nothing_stale(code):
    language = load_language(code)
    assert set(map(without_form, language.sentences)) == set(map(without_form, ENGLISH.sentences))
    assert set(language.translations) == set(texts_of_rule_files())
    for key, text in language.sentences.items():
        assert gap_fault(text, gaps_allowed(key)) is None, key
    for english, text in language.translations.items():
        assert gap_fault(text, gaps(english)) is None, english


@pytest.mark.parametrize("code", built_in_codes())
def test_each_sentence_is_found_without_reading_every_file(code):
    language = load_language(code)
    assert {key: language.sentence(key) for key in language.sentences} == language.sentences


@pytest.mark.parametrize("release", ["1", "2"])
def test_a_stored_file_that_replaces_every_sentence_still_opens(release):
    with warnings.catch_warnings(record=True, action="always") as caught:
        words = load_rules([ROOT / "tests" / "stored" / release / "wording.yaml"]).wording
    assert words.say("suppose.start", assumption="it") == "suppose it."
    assert caught
    assert all("there is no such sentence" in str(each.message) for each in caught)


def test_our_own_files_read_the_same_by_the_quick_way_as_by_the_thorough_one():
    for source in map(built_in, built_in_names()):
        assert source.file == parse_source(source.text, source.origin, "unnamed").file
    for language in map(load_language, built_in_codes()):
        for text in language.texts:
            assert read_trusted(LanguageFile, text) == parse_as(LanguageFile, text, "", "").content
        assert all(language.sentence(key) == text for key, text in language.sentences.items())
