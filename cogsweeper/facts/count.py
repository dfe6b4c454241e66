"""The commonest fact: a weighted sum of mines lies in a set of totals."""

from collections.abc import Collection, Iterable, Sequence

from cogsweeper.facts.fact import Fact, Known, Origin


def reachable(weights: Iterable[int]) -> int:
    """The sums that some choice of these positive weights makes, as a bit set."""
    sums = 1
    for weight in weights:
        sums |= sums << weight
    return sums


class Count(Fact):
    """The mines on `squares`, each counted by its weight or else as 1, add up to one of `totals`."""

    __slots__ = ("squares", "totals", "trigger", "weights")

    def __init__(
        self,
        origin: Origin,
        squares: tuple[int, ...],
        totals: tuple[int, ...],
        weights: tuple[int, ...] | None = None,
        trigger: tuple[int, bool] | None = None,
    ) -> None:
        """With a `trigger`, the count applies only if that square is a mine (True) or safe (False)."""
        self.origin = origin
        self.squares = squares
        self.totals = totals
        self.weights = weights
        self.trigger = trigger
        self.scope = squares if trigger is None else (trigger[0], *squares)

    def holds(self, mines: Collection[int]) -> bool:
        """Whether a whole layout, given as its mines, makes an allowed sum, or does not set off the trigger."""
        if self.trigger is not None and (self.trigger[0] in mines) != self.trigger[1]:
            return True
        if self.weights is None:
            return len([square for square in self.squares if square in mines]) in self.totals
        return sum(w for square, w in zip(self.squares, self.weights, strict=True) if square in mines) in self.totals

    def remainder(self, known: Known) -> tuple[list[int], list[int]]:
        """For an unweighted count: its unknown squares, and how many mines they may hold."""
        unknown = []
        found = 0
        for square in self.squares:
            mine = known.get(square)
            if mine is None:
                unknown.append(square)
            elif mine:
                found += 1
        room = found + len(unknown)
        return unknown, [total - found for total in self.totals if found <= total <= room]

    def terms(self, known: Known) -> tuple[dict[int, int], int]:
        """The unknown squares' weights, and the sums still allowed as a bit set.

        Sums are counted from the lowest one possible, so a negative weight adds its size when the square is safe.
        """
        weights: dict[int, int] = {}
        lowest = 0
        for square, weight in zip(self.squares, self.weights or (1,) * len(self.squares), strict=True):
            if square not in known:
                weights[square] = weight
                lowest += min(weight, 0)
            elif known[square]:
                lowest += weight
        span = sum(map(abs, weights.values()))
        allowed = sum(1 << (total - lowest) for total in self.totals if 0 <= total - lowest <= span)
        return weights, allowed

    def applies(self, known: Known) -> bool | None:
        """Whether the trigger has fired; None while its square is unknown."""
        if self.trigger is None:
            return True
        state = known.get(self.trigger[0])
        return None if state is None else state == self.trigger[1]

    def forced(self, known: Known) -> dict[int, bool] | None:
        """The squares that this sum alone settles; None if it can no longer hold.

        A sum that cannot be met, and whose trigger is unknown, settles the trigger's square instead.
        """
        if self.trigger is None:
            return self._forced_by_sum(known)
        applies = self.applies(known)
        if applies is None:
            return {self.trigger[0]: not self.trigger[1]} if self._forced_by_sum(known) is None else {}
        return self._forced_by_sum(known) if applies else {}

    def _forced_by_sum(self, known: Known) -> dict[int, bool] | None:
        """The unknown squares that the sum settles if it applies; None if it cannot be met."""
        if self.weights is not None:
            return self._forced_by_weights(known)
        unknown, needs = self.remainder(known)
        if len(needs) != 1:
            return {} if needs else None
        if needs[0] == 0:
            return dict.fromkeys(unknown, False)
        return dict.fromkeys(unknown, True) if needs[0] == len(unknown) else {}

    def _forced_by_weights(self, known: Known) -> dict[int, bool] | None:
        """The unknown squares that have one value in every way to make an allowed weighted sum; None if there is no
        way.
        """
        weights, allowed = self.terms(known)
        if not allowed & reachable(map(abs, weights.values())):
            return None
        settled: dict[int, bool] = {}
        for weight in set(weights.values()):
            others = list(weights.values())
            others.remove(weight)
            sums = reachable(map(abs, others))
            may_skip = bool(sums & allowed)
            may_add = bool(sums << abs(weight) & allowed)
            if may_skip != may_add:
                settled |= {square: may_add == (weight > 0) for square in weights if weights[square] == weight}
        return settled

    def open_squares(self, known: Known) -> tuple[int, ...]:
        """The unknown squares that the sum constrains, after its trigger if that is unknown; none once it must hold."""
        applies = self.applies(known)
        if applies is False:
            return ()
        if self.weights is None:
            unknown, needs = self.remainder(known)
            always_holds = len(needs) == len(unknown) + 1
        else:
            weights, allowed = self.terms(known)
            unknown = list(weights)
            always_holds = not reachable(map(abs, weights.values())) & ~allowed
        if always_holds:
            return ()
        return (self.scope[0], *unknown) if applies is None else tuple(unknown)

    def worth_flipping(self, mines: Collection[int], known: Known) -> Sequence[int]:
        """Its mines if the layout has too many of them, and otherwise its safe squares."""
        squares = self.open_squares(known)
        if self.weights is not None:
            return squares
        has_too_many = sum(square in mines for square in self.squares) > self.totals[-1]
        return [square for square in squares if (square in mines) == has_too_many] or squares
