"""What a variant's clues mean, for a player to read."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from cogsweeper.rulebook.board import BoardSpec
from cogsweeper.rulebook.clue import REGION_KIND, ClueSpec, KindSpec
from cogsweeper.rulebook.rules_in_words import as_formula, quoted_text
from cogsweeper.rulebook.shapes_in_words import ShapeWords
from cogsweeper.rulebook.wording import Wording, capitalised

_SAMPLE_NUMBER = "3"


class Subject(NamedTuple):
    """The clues that some sentences are about."""

    phrase: str
    """Such as `a clue`, or `a clue like 3W`."""
    is_on_a_region: bool = False


def main_clue_in_words(own: ClueSpec, merged: ClueSpec, board: BoardSpec, is_mixed: bool, words: Wording) -> list[str]:
    """Sentences, with no full stops, for what one file's `clue` says. Empty if it changes nothing.

    `merged` is the clue that all the files in use make together. If the board `is_mixed`, it has marked kinds as well.
    """
    keys = own.model_fields_set - {"say"}
    if own.say:
        say = quoted_text(own.say, words)
        return [words.say("described.for_unmarked", meaning=say) if is_mixed and keys else say]
    subject = Subject(words.say("described.subject.unmarked" if is_mixed else "described.subject.any"))
    return _Describer(merged, subject, board, words).sentences(keys)


def kind_in_words(name: str, kind: KindSpec, board: BoardSpec, words: Wording) -> list[str]:
    """Sentences, with no full stops, for what a named kind of clue means and how it is told from the others."""
    sample = kind.drawn.replace("#", kind.symbols[0] if kind.symbols else _SAMPLE_NUMBER)
    is_marked = kind.drawn != "#"
    if kind.say:
        say = quoted_text(kind.say, words)
        return [words.say("described.for_marked", meaning=say, sample=sample) if is_marked else say]
    if is_marked:
        phrase = words.say("described.subject.marked", sample=sample)
    else:
        phrase = words.say("described.subject.region" if name == REGION_KIND else "described.subject.named", name=name)
    subject = Subject(phrase, is_on_a_region=name == REGION_KIND or kind.is_in_margin)
    return _Describer(kind, subject, board, words).sentences({"read", *kind.model_fields_set})


class _Describer:
    """Works out true sentences from the keys of a clue. An expression is given as it is written."""

    def __init__(self, clue: ClueSpec, subject: Subject, board: BoardSpec, words: Wording) -> None:
        self._clue = clue
        self._subject = subject
        self._shapes = ShapeWords(board, words)
        self._words = words

    def sentences(self, keys: Collection[str]) -> list[str]:
        """Those for just these keys. Other files tell the keys that they set."""
        return list(map(capitalised, (*self._true_value(keys), *self._what_counts(keys), *self._as_shown(keys))))

    def _say(self, key: str, **gaps: object) -> str:
        return self._words.say(f"described.clue.{key}", clue=self._subject.phrase, **gaps)

    def _true_value(self, keys: Collection[str]) -> Iterator[str]:
        """Sentences for those of these keys that say where a clue looks, and what it reads there."""
        clue = self._clue
        if self._subject.is_on_a_region:
            where = self._words.say("described.around.region")
        else:
            where = self._shapes.around(clue.over)
        if clue.value:
            if "value" in keys:
                yield self._say("value", values=self._words.listed(map(as_formula, clue.value), "or"))
            if "over" in keys:
                yield self._say("looks", where=where)
        elif "over" in keys or "read" in keys:
            yield self._sight() if clue.read == "sight" else self._say(clue.read, where=where)
        if "by" in keys and clue.has_expressions:
            yield self._say("by", joined=self._shapes.joined(clue.by))

    def _sight(self) -> str:
        """The sentence for a clue that counts the safe squares which it can see."""
        if self._subject.is_on_a_region:
            return self._say("sight_in_region")
        shape = self._clue.over if "over" in self._clue.model_fields_set else "sides"
        return self._say("sight", directions=self._shapes.directions(shape))

    def _what_counts(self, keys: Collection[str]) -> Iterator[str]:
        """Sentences for those of these keys that change which mines count, or by how much."""
        clue = self._clue
        weight = clue.weight
        if "weight" in keys and isinstance(weight, str):
            yield self._say("weight", weight=as_formula(weight))
        elif "weight" in keys and not isinstance(weight, str) and clue.is_weighted:
            key = "weight" if weight.odd == weight.even else "weight_by_shade"
            yield self._say(key, weight=weight.even, shaded=weight.odd)
        if "blind_to" in keys and clue.blind_to:
            edges = (self._words.say(f"described.edge.{edge}") for edge in dict.fromkeys(clue.blind_to))
            yield self._say("blind_to", edges=self._words.listed(edges, "or"))
        if "transposed" in keys and clue.transposed:
            yield self._say("transposed")
        if "covered" in keys and clue.covered:
            yield self._say("covered")

    def _as_shown(self, keys: Collection[str]) -> Iterator[str]:
        """Sentences for those of these keys that make what a clue shows differ from its true value."""
        clue = self._clue
        words = self._words
        if "unsigned" in keys and clue.unsigned:
            yield self._say("unsigned")
        if "off_by" in keys and any(clue.off_by):
            errors = [self._error(error) for error in sorted(set(clue.off_by))]
            key = "off_by_in_list" if clue.shows_lists else "off_by"
            yield self._say(key, errors=words.listed(errors, "or", most=len(errors)))
        if "symbols" in keys and clue.symbols:
            pairs = [words.say("described.symbol", symbol=each, number=at) for at, each in enumerate(clue.symbols)]
            yield self._say("symbols_to_fit" if clue.fits else "symbols", symbols=words.listed(pairs, most=len(pairs)))
        if "fits" in keys and clue.fits:
            yield self._say("fits", fits=as_formula(clue.fits))
        if "holds" in keys and clue.holds:
            yield self._say("holds", holds=as_formula(clue.holds))

    def _error(self, error: int) -> str:
        """One value of `off_by` in words: right, or so much too high or too low."""
        if error == 0:
            return self._words.say("described.error.none")
        return self._words.say("described.error.high" if error > 0 else "described.error.low", amount=abs(error))
