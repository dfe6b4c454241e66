"""Filling in the sentences of one language, and the little grammar that joins them."""

from collections.abc import Iterable, Mapping, Sequence

from cogsweeper.rulebook.expressions import filled
from cogsweeper.rulebook.language import ENGLISH, Language, on_one_line

_SPELLED_BELOW = 10
_REMEMBERED_BELOW = 100  # The form of a sentence is cached for counts below this.
_HALF_A_DIGIT = 0.0005  # Percentages have one decimal, so a chance this near to 0 or 1 would round to it.
_LONGEST_LIST = 14
_CLOSING_MARKS = tuple(".?!:。？！：")  # noqa: RUF001
_QUOTES = "\"'”’」"  # noqa: RUF001


class Wording:
    """Every word that an answer shows comes from here, so that no code depends on the language.

    A sentence is taken from the rule files in force, else from the language, else from English.
    """

    def __init__(self, language: Language = ENGLISH, replaced: Mapping[str, str] | None = None) -> None:
        """`replaced` are the sentences that rule files give, by key."""
        self.language = language
        self.replaced = dict(replaced or {})
        self._templates: dict[tuple[str, int | None], str | None] = {}

    def say(self, key: str, /, **gaps: object) -> str:
        """The sentence or clause at this key, with its gaps filled."""
        template = self._template(key)
        if template is None:
            raise KeyError(key)
        return filled(template, gaps) if gaps else template

    def has(self, key: str) -> bool:
        """Whether there is a sentence at this key, in this language or in English."""
        return self._template(key) is not None

    def plural(self, key: str, number: int, /, **gaps: object) -> str:
        """The form of a sentence that agrees with `number`, which also fills the gap `count` unless that is given."""
        template = self._template(key, number)
        if template is None:
            raise KeyError(key)
        return filled(template, {"count": self.digits(number), **gaps})

    def translated(self, text: str) -> str:
        """Something that a rule file says, in this language if it has a translation, and else as it is written."""
        if self.language is ENGLISH:
            return text
        return self.language.translations.get(on_one_line(text), text)

    def listed(self, items: Iterable[str], joiner: str = "and", most: int = _LONGEST_LIST) -> str:
        """`A, B and C`; `joiner` may also be `or`. A list longer than `most` ends with how many were left out."""
        words = list(items)
        if len(words) > most:
            kept = most - 2
            words[kept:] = [self.say("list.more", count=len(words) - kept)]
        if len(words) < 2:
            return "".join(words)
        return self.say(f"list.{joiner}", first=self.say("list.comma").join(words[:-1]), last=words[-1])

    def clauses(self, clauses: Iterable[str]) -> str:
        """Clauses that have commas of their own, as one list: `A; B; C`."""
        return self.say("list.semicolon").join(clauses)

    def joined(self, phrases: Iterable[str]) -> str:
        """Phrases that may hold lists of their own: `one from A1 and B1, and two from C1 and D1`."""
        *others, last = list(phrases) or [""]
        if not others:
            return last
        return self.say("list.and_phrase", first=self.say("list.comma").join(others), last=last)

    def digits(self, number: int) -> str:
        """A whole number in digits, with this language's mark between thousands: `1,234`."""
        return f"{number:,}".replace(",", self.say("number.thousands")) if abs(number) >= 1000 else str(number)

    def decimal(self, value: float, places: int) -> str:
        """A number to so many decimal places, with this language's point: `2.50`."""
        return f"{value:.{places}f}".replace(".", self.say("number.point"))

    def spelled(self, number: int) -> str:
        """A small number as a word, and any other in digits."""
        return self.say(f"number.{number}") if 0 <= number < _SPELLED_BELOW else self.digits(number)

    def counted(self, number: int, noun: str, spell: bool = False) -> str:
        """`1 mine` or `3 mines`, from the key `noun.mine`. With `spell`: `no mines`, `one mine`, `three mines`."""
        count = self.digits(number)
        if spell:
            count = self.spelled(number) if number else self.say("number.no")
        return self.plural(f"noun.{noun}", number, count=count)

    def percent(self, chance: float) -> str:
        """A rounded percentage that never shows a doubt as a certainty."""
        if 0 < chance < _HALF_A_DIGIT:
            return self.say("percent.tiny")
        if 1 - _HALF_A_DIGIT <= chance < 1:
            return self.say("percent.nearly_all")
        figure = f"{100 * chance:.1f}".removesuffix(".0")
        return self.say("percent.of", figure=figure.replace(".", self.say("number.point")))

    def sentence(self, clause: str) -> str:
        """A clause with a capital and a full stop. Clauses lack them, so that they can be joined to others."""
        text = capitalised(clause.strip())
        is_closed = text.rstrip(_QUOTES).endswith(_CLOSING_MARKS)
        return text if is_closed else text + self.say("sentence.stop")

    def without_stop(self, sentence: str) -> str:
        """A sentence as a clause, to go inside another."""
        return sentence.strip().rstrip(".").removesuffix(self.say("sentence.stop"))

    def paragraph(self, sentences: Iterable[str]) -> str:
        """Sentences one after another. Empty ones are left out."""
        return self.say("sentence.space").join(filter(None, sentences))

    def run_on(self, clauses: Sequence[str]) -> str:
        """Clauses as sentences one after another, but with no full stop after the last, so that they can be quoted."""
        return self.paragraph([*map(self.sentence, clauses[:-1]), *clauses[-1:]])

    def _template(self, key: str, number: int | None = None) -> str | None:
        """The text at a key, in the form for `number` if one is given. None if no language has it."""
        asked = key, number
        if asked in self._templates:
            return self._templates[asked]
        template = self._in(self.language, key, number)
        if template is None:
            template = self._in(ENGLISH, key, number)
        if number is None or abs(number) < _REMEMBERED_BELOW:
            self._templates[asked] = template
        return template

    def _in(self, language: Language, key: str, number: int | None) -> str | None:
        """The text at a key in one language, or a rule file's in its place; None if neither has it."""
        # A rule file that replaces `mines.several` leaves `mines.one` as it is, so it is asked form by form.
        for form in _forms(key, number, language):
            text = self.replaced.get(form)
            if text is None:
                text = language.sentence(form)
            if text is not None:
                return text
        return None


def _forms(key: str, number: int | None, language: Language) -> list[str]:
    """The keys under which a sentence for this number may stand, the most fitting first."""
    if number is None:
        return [key]
    for_none = [f"{key}.none"] if number == 0 else []
    return [*for_none, f"{key}.{language.plural_form(number)}", f"{key}.several", key]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
