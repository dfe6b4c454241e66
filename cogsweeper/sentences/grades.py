"""A grade in words: the verdict, and what the reason has too much or too little of."""

from collections.abc import Sequence

from cogsweeper.board.place_words import place_in_words
from cogsweeper.board.position import Position
from cogsweeper.board.unknown_words import option_clauses
from cogsweeper.sentences.conditions import condition, to_check
from cogsweeper.sentences.phrases import NAMED_SQUARES, Phrases
from cogsweeper.trace.grade import TOTAL, Grade


def grade_in_words(position: Position, grade: Grade, is_true_as_read: bool) -> str:
    """The text of a grade. Where its verdict assumes some doubts, `is_true_as_read` says which way it would go."""
    writer = _Writer(position, grade)
    words = position.wording
    sentences = [writer.verdict(is_true_as_read)]
    if grade.verdict == "unproven":
        sentences += writer.why_unproven()
    elif is_true_as_read:
        sentences += writer.about_reason()
    elif grade.against or (grade.verdict == "wrong" and grade.complete):
        sentences.append(writer.why_wrong())
    if not grade.complete and (grade.verdict != "undecided" or grade.assumes):
        sentences.append(words.say("grade.incomplete"))
    if position.doubts and not grade.assumes and not grade.passed:
        sentences.append(words.say("grade.as_read", doubts=to_check(position, position.doubts)))
    return words.paragraph(words.sentence(sentence) for sentence in sentences if sentence)


def about_spare_clues(position: Position, grade: Grade) -> str:
    """The sentence that names what a reason could do without. Empty if there is nothing."""
    if not grade.spare:
        return ""
    return position.wording.say("grade.spare", subjects=_subjects(position, grade.spare))


class _Writer:
    def __init__(self, position: Position, grade: Grade) -> None:
        self.position = position
        self.grade = grade
        self.phrases = Phrases(position)
        self.words = position.wording
        self.mines = set(grade.counterexample or ())

    def verdict(self, is_true_as_read: bool) -> str:
        grade = self.grade
        say = self.words.say
        is_mine = (grade.claim == "mine") == is_true_as_read
        truth = self.phrases.are([grade.square], is_mine)
        if grade.assumes:
            return say("doubt.moves", condition=condition(self.position, grade.assumes), moves=truth)
        if grade.verdict in ("unproven", "undecided"):
            return say(f"grade.{grade.verdict}", square=grade.square)
        if grade.verdict == "wrong":
            return say("grade.wrong", truth=truth)
        if grade.follows is None:
            return say("grade.proven", truth=truth)
        return say("grade.follows" if grade.follows else "grade.does_not_follow", truth=truth)

    def about_reason(self) -> list[str]:
        """For a true move: what was spare in a reason that shows it, or what one that does not fails to rule out."""
        grade = self.grade
        sentences = []
        if grade.assumes and grade.follows is not None:
            sentences.append(self.words.say("grade.then_follows" if grade.follows else "grade.then_does_not_follow"))
        sentences.append(about_spare_clues(self.position, grade))
        if grade.follows is False:
            sentences += [self._what_the_reason_allows(), self._unknowns(), self._what_rules_it_out()]
            sentences.append(self._unproven_flags())
        return sentences

    def why_unproven(self) -> list[str]:
        grade = self.grade
        sentences = []
        if grade.counterexample is not None:
            sentences.append(self.words.say("grade.allows.board", arrangement=self._arrangement()))
            sentences += [self._unknowns(), self._unproven_flags()]
        if grade.mine_probability is not None:
            chance = self.words.percent(grade.mine_probability)
            sentences.append(self.words.say("grade.chance", square=grade.square, chance=chance))
        return sentences

    def why_wrong(self) -> str:
        against = self.grade.against
        if not against:
            return self.words.say("grade.against.rules")
        return self.words.plural("grade.against.clues", len(against), subjects=_subjects(self.position, against))

    def _what_the_reason_allows(self) -> str:
        """The sentence which says that the clues that the player cited also allow the counterexample."""
        because = self.grade.because or []
        clue_count = len(because) - (TOTAL in because)
        key = "grade.allows.with_total" if TOTAL in because else "grade.allows.numbers"
        count = self.words.spelled(clue_count)
        return self.words.plural(key, clue_count, count=count, arrangement=self._arrangement())

    def _what_rules_it_out(self) -> str:
        """Names what is missing. If that is one plain number, it also says how the arrangement breaks it."""
        missing = self.grade.missing
        if not missing:
            return ""
        subjects = _subjects(self.position, missing)
        if len(missing) == 1 and (how := self._how_it_breaks(missing[0])):
            return self.words.say("grade.rules_out.since", subject=subjects, how=how)
        return self.words.plural("grade.rules_out.clues", len(missing), subjects=subjects)

    def _how_it_breaks(self, citation: str) -> str:
        """A clause that gives the mines which a clue would have in the arrangement, if those alone show its fault."""
        if citation == TOTAL:
            return ""
        clue = self.position.clue(citation)
        if not clue.counts_mines or clue.number is None or self.position.options:
            return ""
        names = self.position.geometry.names
        known_mines = {*self.grade.right_flags, *names(clue.given_mines)}
        named_mines = known_mines | self.mines.intersection(self.grade.near)
        seen = names(clue.covered | clue.given_mines)
        least = len(named_mines.intersection(seen))
        most = len(set(seen).difference(self._safe_squares_named()))
        if least > clue.number:
            return self.words.say("grade.breaks.too_many", mines=self.phrases.mines(least))
        if most < clue.number:
            return self.words.plural("grade.breaks.too_few", most, mines=self.phrases.mines(most))
        return ""

    def _arrangement(self) -> str:
        """The counterexample near the move, starting with what it has in the move's own square."""
        mines = self.mines.intersection(self.grade.near)
        safe = self._safe_squares_named()
        say = self.words.say
        if self.grade.claim == "safe" and not safe:
            return self.phrases.mines_at(mines)
        safe_names = self.phrases.names(safe)
        if self.grade.claim == "safe":
            return say("grade.arrangement.mines_first", mines=self.phrases.mines_at(mines), safe=safe_names)
        if not mines:
            return say("grade.arrangement.safe", safe=safe_names)
        return say("grade.arrangement.safe_first", safe=safe_names, mines=self.phrases.mines_at(mines))

    def _unknowns(self) -> str:
        """What the arrangement takes a variant's unknowns to be, as far as the clues in question depend on them."""
        geometry = self.position.geometry
        if geometry.unknowns is None or not self.grade.near_unknowns:
            return ""
        chosen = [geometry.unknowns.options[geometry.index_of(name)] for name in self.grade.near_unknowns]
        return self.words.say("grade.unknowns", values=self.words.joined(option_clauses(chosen, [], self.words)))

    def _safe_squares_named(self) -> list[str]:
        """The arrangement's safe squares near the move. Of many, only its own and those that missing clues count."""
        grade = self.grade
        safe = [square for square in grade.near if square not in self.mines]
        if len(safe) <= NAMED_SQUARES:
            return safe
        wanted = {grade.square}
        for citation in grade.missing:
            if citation != TOTAL:
                wanted.update(self.position.geometry.names(self.position.clue(citation).looks_at))
        return [square for square in safe if square in wanted]

    def _unproven_flags(self) -> str:
        """Says why the arrangement may leave out some flags that the player was relying on."""
        grade = self.grade
        flagged = self.position.geometry.names(self.position.flags)
        ignored = [flag for flag in flagged if flag in grade.near and flag not in self.mines and flag != grade.square]
        if not ignored:
            return ""
        return self.words.plural("grade.unproven_flags", len(ignored), flags=self.phrases.names(ignored))


def _subjects(position: Position, citations: Sequence[str]) -> str:
    """`the 1 at B2, the 2 at C2 and the total of 10`."""
    return position.wording.listed(_subject(position, citation) for citation in citations)


def _subject(position: Position, citation: str) -> str:
    words = position.wording
    if citation == TOTAL:
        return words.say("subject.total_of", total=position.total)
    clue = position.clue(citation)
    key = "subject.clue" if clue.on_square else "subject.posted"
    return words.say(key, number=clue.text, place=place_in_words(citation, words))
