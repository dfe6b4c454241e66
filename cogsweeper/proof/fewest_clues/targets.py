"""The squares that the solver knows to be certain, and that no step has settled yet."""

from collections.abc import Container, Hashable

from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.facts.count import Count
from cogsweeper.proof.knowledge import Knowledge
from cogsweeper.solver.survey import Survey


class Targets:
    """The squares on the board that are certain and still need a step."""

    def __init__(self, knowledge: Knowledge, survey: Survey) -> None:
        self._knowledge = knowledge
        safe_first = sorted(survey.certain, key=lambda square: (is_option(square), survey.certain[square], square))
        self.left = {square: survey.certain[square] for square in safe_first if self._is_wanted(square, survey)}
        """Each with whether it is a mine; the safe ones come first."""
        self.layout = survey.witness or frozenset()
        """The mines of one layout that fits."""
        self._likeness = {square: self._likeness_of(square) for square in self.left}

    def _is_wanted(self, square: int, survey: Survey) -> bool:
        """Whether a certain square or option is worth a search.

        A square past the edge of a cropped board is not, and nor is a value that a letter does not have if no clue
        shows that letter.
        """
        geometry = self._knowledge.position.geometry
        if geometry.unknowns is None or not is_option(square):
            return square < geometry.size
        if survey.certain[square] or geometry.unknowns.options[square].unknown.spec.each != "letter":
            return True
        return any(fact.origin.clue is not None for fact in self._knowledge.by_square.get(square, ()))

    def drop_settled(self) -> None:
        """Removes the targets that a step has settled since."""
        self.left = {square: mine for square, mine in self.left.items() if square in self._knowledge.unknown}

    def distinct(self, among: Container[int] | None = None) -> dict[int, bool]:
        """One target from each group that the local facts treat alike, with whether it is a mine.

        The squares of a group have the same proofs. With `among`, only those squares are considered.
        """
        firsts: dict[Hashable, int] = {}
        for square in self.left:
            if among is None or square in among:
                firsts.setdefault(self._likeness[square], square)
        return {square: self.left[square] for square in firsts.values()}

    def _likeness_of(self, square: int) -> Hashable:
        """A key that is equal for squares which are in the same plain counts, and in no other local fact."""
        facts = self._knowledge.by_square.get(square, ())
        are_plain_counts = all(isinstance(fact, Count) and not fact.weights and not fact.trigger for fact in facts)
        return tuple(facts) if are_plain_counts else square
