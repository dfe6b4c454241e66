"""The checks of a user's variant that need all the files in use: its expressions' types, and its words' gaps."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cogsweeper.rulebook import vocabulary
from cogsweeper.rulebook.clue import ClueSpec
from cogsweeper.rulebook.expressions import ExpressionError, Kind
from cogsweeper.rulebook.language import gap_fault
from cogsweeper.rulebook.source import Key, Source
from cogsweeper.rulebook.unknowns import WORD_GAPS, UnknownSpec
from cogsweeper.rulebook.variant import VariantSpec

_RULE_WORD_GAPS = {"mine", "group", "closed", "squares", "conclusion"}
_PARITY = "(x+y)%2"
"""The way to say `odd` in a weight, which has no sets."""


class Written(NamedTuple):
    """One expression of a variant, with its place in the file."""

    key: Key
    text: str
    kinds: tuple[Kind, ...] = ("condition",)


def expressions_of(variant: VariantSpec) -> Iterator[Written]:
    """Every expression about the mines in a variant's clues and rules."""
    if variant.clue:
        yield from _expressions_of_clue(("clue",), variant.clue)
    for name, kind in (variant.clues or {}).items():
        yield from _expressions_of_clue(("clues", name), kind)
    for index, rule in enumerate(variant.rules):
        if rule.where:
            yield Written(("rules", index, "where"), rule.where)
        if rule.holds:
            yield Written(("rules", index, "holds"), rule.holds)


def _expressions_of_clue(key: Key, clue: ClueSpec) -> Iterator[Written]:
    """The `value`, `holds` and `fits` of the kind of clue at this key."""
    for index, text in enumerate(clue.value):
        place = (*key, "value") if len(clue.value) == 1 else (*key, "value", index)
        yield Written(place, text, ("number", "list"))
    if clue.holds:
        yield Written((*key, "holds"), clue.holds)
    if clue.fits:
        yield Written((*key, "fits"), clue.fits)


def speaks_of_shading(variant: VariantSpec) -> bool:
    """Whether any of a variant's clues or rules tells the squares of a chessboard's two colours apart."""
    texts = [written.text for written in expressions_of(variant)]
    for clue in filter(None, (variant.clue, *(variant.clues or {}).values())):
        if isinstance(clue.weight, str):
            texts.append(clue.weight)
        elif clue.weight.odd != clue.weight.even:
            return True
    return any(vocabulary.words_in(text) & {"odd", "even"} or _PARITY in "".join(text.split()) for text in texts)


def check_variant(source: Source, unknowns: Mapping[str, UnknownSpec]) -> None:
    """Raises InputError, with its place, at the first fault. `unknowns` are those of all the files in use."""
    for name, unknown in (source.file.unknowns or {}).items():
        if name in vocabulary.RESERVED:
            raise source.error(("unknowns", name), "expressions already use this word; choose another name")
        if unknown.words:
            check_gaps(source, ("unknowns", name, "words", "is"), unknown.words.is_, WORD_GAPS)
            check_gaps(source, ("unknowns", name, "words", "is_not"), unknown.words.is_not, WORD_GAPS)
    usual = vocabulary.with_unknowns(unknowns)
    for key, text, kinds in expressions_of(source.file):
        allowed = vocabulary.with_shown(usual) if key[-1] == "fits" else usual
        try:
            vocabulary.check(allowed, text, kinds)
        except ExpressionError as fault:
            raise source.error(key, str(fault)) from None
    for index, rule in enumerate(source.file.rules):
        own_words = rule.words.model_dump(exclude_none=True) if rule.words else {}
        for name, text in own_words.items():
            check_gaps(source, ("rules", index, "words", name), text, _RULE_WORD_GAPS)


def check_gaps(source: Source, key: Key, text: str, allowed: set[str]) -> None:
    """Raises InputError if this piece of wording has a `{gap}` that will not be filled."""
    if fault := gap_fault(text, allowed):
        raise source.error(key, fault)
