"""What each kind of proof is called: the name that programs read, and the words that a player is shown for it.

A name is an identifier. It stands in JSON, in CSV files and in stored progress, so it is the same in every language and
every release. Most names are those of the patterns in rule files. Those made here are for proofs that match no pattern.
"""

from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.steps import Step

SINGLE_CLUE = "single clue"
MINE_COUNTING = "Mine counting"
"""Any proof that uses the total of mines, and matches no pattern."""
LONG_DEDUCTION = "many-clue deduction"
"""A proof that was not found within the budget, though the square is certain."""

_AFTER_CLUE_COUNT = "-clue deduction"
_CLUE_COUNTS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_AFTER_RULES = " rule"
_UNNAMED_RULE = "variant rule"


def pattern_of(step: Step) -> str:
    """The name of a step's pattern. A step that matches no pattern is named for the facts that it uses."""
    if step.is_routine:
        return SINGLE_CLUE
    if step.pattern:
        return step.pattern
    if step.uses_total:
        return MINE_COUNTING
    if len(step.clues) == 1:
        return SINGLE_CLUE
    if step.clues:
        return deduction_name(len(step.clues))
    return rules_name(step.rules)


def deduction_name(clue_count: int) -> str:
    """The name of any proof from this many clues that matches no pattern, such as `three-clue deduction`."""
    count = _CLUE_COUNTS[clue_count] if clue_count < len(_CLUE_COUNTS) else str(clue_count)
    return count + _AFTER_CLUE_COUNT


def clue_count_of(name: str) -> int | None:
    """The count of clues from which `deduction_name` made this name. None for any other name."""
    if not name.endswith(_AFTER_CLUE_COUNT):
        return None
    count = name.removesuffix(_AFTER_CLUE_COUNT)
    if count in _CLUE_COUNTS:
        return _CLUE_COUNTS.index(count)
    return int(count) if count.isdecimal() else None


def pattern_title(name: str, words: Wording) -> str:
    """A pattern's name as it is shown by itself, in a table or a heading."""
    return _shown(name, "review.pattern.title", words)


def pattern_phrase(name: str, words: Wording) -> str:
    """A pattern's name as it stands inside a sentence, such as `the 1-2-1 pattern`."""
    return _shown(name, "review.pattern.phrase", words)


def _shown(name: str, form: str, words: Wording) -> str:
    """The words for a pattern's name. `form` starts the keys of either the titles or the phrases."""
    if words.has(f"{form}.of.{name}"):
        return words.say(f"{form}.of.{name}")
    clue_count = clue_count_of(name)
    if clue_count is not None:
        return words.say(f"{form}.clues", count=words.spelled(clue_count))
    if name.endswith(_AFTER_RULES):
        return words.say(f"{form}.rules", rules=words.listed(_rules_in(name)))
    return words.say(f"{form}.named", name=words.translated(name))


def rules_name(rules: list[str]) -> str:
    """The name of a proof that uses no clue, but only the rules of these variants."""
    if not rules:
        return _UNNAMED_RULE
    *others, last = rules
    listed = f"{', '.join(others)} and {last}" if others else last
    return listed + _AFTER_RULES


def _rules_in(name: str) -> list[str]:
    """The variants from which `rules_name` made this name."""
    return name.removesuffix(_AFTER_RULES).replace(" and ", ", ").split(", ")
