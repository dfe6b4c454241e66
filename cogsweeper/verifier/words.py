"""Checking that the sentences of a step, or of a conflict, say what its claims say."""

from collections.abc import Iterator, Sequence

from cogsweeper.board.position import Position
from cogsweeper.errors import InputError
from cogsweeper.rulebook.language import built_in_codes, built_in_language
from cogsweeper.sentences.arguments import sentences_for
from cogsweeper.sentences.conditions import assumption_sentence
from cogsweeper.sentences.phrases import Phrases
from cogsweeper.sentences.steps import rule_sentences, step_text
from cogsweeper.trace.claims.claim import Bound, Claim
from cogsweeper.trace.steps import Sentence, SquareSet, Step
from cogsweeper.verifier.formula import Formula
from cogsweeper.verifier.rejection import RejectedError, require
from cogsweeper.verifier.scope import Scope


def in_edition(position: Position, edition: str) -> Position | None:
    """The position with the very sentences that a trace was worded with; None if those are not at hand."""
    code = edition.rpartition("-")[0]
    if code not in built_in_codes():
        return None
    worded = position.in_language(built_in_language(code))
    return worded if worded.rules.edition == edition else None


def sentences_of(argument: Sequence[Claim], position: Position) -> list[Sentence]:
    """An argument's sentences, worded afresh from its claims, which must have been checked."""
    try:
        return sentences_for(argument, Phrases(position))
    except (InputError, KeyError, ValueError, AssertionError):
        raise RejectedError("its claims fit no sentence") from None


def require_same_words(step: Step, position: Position) -> None:
    """Every sentence must be just what the step's claims, rules and doubts give."""
    quotes = [sentence for sentence in step.sentences if sentence.role == "rule"]
    for quote in quotes:
        require(_is_a_true_quote(quote, step, position), f"it misquotes its rules: {quote.text}")
    expected = [*quotes, *sentences_of(step.argument, position)]
    if step.assumes:
        expected.append(assumption_sentence(position, step.assumes))
    for said, meant in zip(step.sentences, expected, strict=False):
        require(said.text == meant.text, f'it says "{said.text}", where its claims say "{meant.text}"')
        require(said == meant, f'the sets or clues of "{said.text}" are not those of its claim')
    require(len(step.sentences) == len(expected), "its sentences and its claims differ in number")
    texts = [step_text(expected, pattern, position.wording) for pattern in (None, step.pattern)]
    require(step.text in texts, "its text is not its sentences")


def _is_a_true_quote(quote: Sentence, step: Step, position: Position) -> bool:
    """Whether a sentence that quotes a rule is one that the rules which its step cites would give."""
    book = position.rules
    rules = [rule for rule in book.rules if rule.variant in step.rules]
    if quote in rule_sentences(position, step.rules, step.clues, rules):
        return True
    # An expression with no `say` is quoted from its file's `about`, which a trace does not carry.
    files = (source.file for source in book.sources if source.file.name in step.rules)
    return any(file.clue and file.clue.has_formulas and not file.clue.say for file in files)


def require_true_sets(step: Step, scope: Scope) -> None:
    """For a step whose words cannot be made again: each set in a sentence must follow from what is in force there."""
    levels: list[list[Bound]] = [[]]
    """The bounds in force, by the supposition that they rest on. The first of each further level is the supposition."""
    is_refuted = False
    for sentence in step.sentences:
        require(set(sentence.clues) <= set(step.clues), "a sentence uses a clue that the step does not cite")
        require(step.uses_total or not sentence.uses_total, "a sentence uses the total, which the step does not cite")
        bounds = list(map(_bound, sentence.sets))
        if sentence.role == "suppose":
            require(sentence.depth == len(levels) and len(bounds) == 1, "a supposition is out of place")
            levels.append(bounds)
            is_refuted = False
            continue
        if sentence.depth < len(levels) - 1:
            require(is_refuted and sentence.depth == len(levels) - 2, "a supposition is dropped before it has failed")
            supposed = levels.pop()[0]
            other_counts = set(range(len(supposed.squares) + 1)) - set(supposed.counts)
            levels[-1].append(Bound(squares=supposed.squares, counts=tuple(sorted(other_counts))))
        is_refuted = sentence.role == "contradiction"
        in_force = [bound for level in levels for bound in level]
        # A contradiction must be impossible as it stands, and any other sentence once one of its bounds is denied.
        denials: Sequence[Bound | None] = [None] if is_refuted else bounds
        for denied in denials:
            require(not _is_possible(step, sentence, in_force, denied, scope), f'"{sentence.text}" does not follow')
        levels[-1] += bounds


def _bound(squares: SquareSet) -> Bound:
    return Bound(squares=tuple(squares.squares), counts=tuple(squares.counts), minus=tuple(squares.minus))


def _is_possible(step: Step, sentence: Sentence, in_force: list[Bound], denied: Bound | None, scope: Scope) -> bool:
    """Whether a sentence's clues, the step's rules and the bounds in force allow the `denied` bound to be false."""
    position = scope.board.position
    formula = Formula(position, dict(scope.known)) if sentence.uses_total else scope.board.formula

    def literals() -> Iterator[int]:
        yield from (formula.literal(square, is_mine) for square, is_mine in scope.known.items())
        yield from (formula.clue(position.geometry.find_place(clue)) for clue in sentence.clues)
        yield from (formula.rule(rule.spec) for rule in position.rules.rules if rule.variant in step.rules)
        yield from (formula.sum(scope.weights_of(bound), bound.counts) for bound in in_force)
        if denied:
            yield formula.not_sum(scope.weights_of(denied), denied.counts)
        if sentence.uses_total:
            yield formula.total((), bool(step.rules))

    return formula.is_possible(list(literals()))
