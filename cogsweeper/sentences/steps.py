"""The words of a step that go round its argument: the rules that it quotes, and the name of its pattern."""

from collections.abc import Collection, Iterable, Sequence

from cogsweeper.board.position import Position
from cogsweeper.rulebook.patterns import has_words
from cogsweeper.rulebook.rulebook import Rule
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.steps import Sentence


def rule_sentences(
    position: Position, variants: Collection[str], clues: Iterable[str], rules: Iterable[Rule]
) -> list[Sentence]:
    """Quotes what these variants make of a clue, what these clues' own kinds mean, and these rules."""
    book = position.rules
    words = position.wording
    quotes = [meaning for variant, meaning in book.clue_variants.items() if variant in variants]
    if book.kinds:
        kinds = (position.clue(clue).kind_name for clue in clues)
        quotes += [words.run_on(book.meaning_of_kind(kind)) for kind in kinds if kind in book.kinds]
    quotes += map(book.quote, rules)
    return [
        Sentence(text=words.sentence(words.say("rule", rule=quote)), role="rule") for quote in dict.fromkeys(quotes)
    ]


def pattern_in_words(pattern: str, words: Wording) -> str:
    """`1-2 pattern`, or a name that needs no such word, as `Mine counting` does not."""
    return words.translated(pattern) if has_words(pattern) else words.say("name.pattern", name=pattern)


def step_text(sentences: Sequence[Sentence], pattern: str | None, words: Wording) -> str:
    """A step as one paragraph, which ends with the name of its pattern if it is given one."""
    text = words.paragraph(sentence.text for sentence in sentences)
    return words.say("name.after_step", text=text, pattern=pattern_in_words(pattern, words)) if pattern else text
