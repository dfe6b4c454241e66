"""Where a biased deal is uneven. One empty row also upsets the tests of its half and its edge, which are not to blame.

So the most uneven place is set aside and the rest of the board is tested again, until the rest is even. Whatever a
place holds, a fair deal is even outside it, so those tests are as valid as the first.
"""

from collections.abc import Sequence

from cogsweeper.audit.bands import deviance
from cogsweeper.audit.deals import Deal
from cogsweeper.audit.fairness_statistics import LEVEL, Place, apply_holm_correction, placed_tests
from cogsweeper.rulebook.wording import Wording
from cogsweeper.trace.report import FairnessTest

_MOST_PLACES = 6
_TIE_DIGITS = 6

Tests = list[tuple[FairnessTest, Place | None]]


def locate_bias(tests: Tests, deals: Sequence[Deal], words: Wording) -> list[FairnessTest]:
    """Mark the alarms among these corrected tests that only follow from others. Returns any further uneven bands."""
    further_bands = []
    set_aside: list[FairnessTest] = []
    latest = tests
    while len(set_aside) < _MOST_PLACES and (worst := _most_uneven(latest, deals, set_aside)):
        test, place = worst
        set_aside.append(test)
        if test.band and all(test.band != first.band for first, _ in tests):
            further_bands.append(test)
        deals = [deal.without(place(deal)) for deal in deals]
        deals = [deal for deal in deals if deal.eligible_count]
        latest = placed_tests(deals, words)
        apply_holm_correction(test for test, _ in latest)

    to_blame = {test.about for test in set_aside} | {test.about for test, _ in latest if _is_alarm(test)}
    still_tested = {test.name for test, _ in latest}
    for test, _ in tests:
        # An area that is no longer tested lay wholly in what was set aside, so it is another name for part of that.
        if set_aside and _is_alarm(test) and test.about not in to_blame and test.name in still_tested:
            test.is_side_effect = True
    return further_bands


def _most_uneven(
    tests: Tests, deals: Sequence[Deal], set_aside: list[FairnessTest]
) -> tuple[FairnessTest, Place] | None:
    """Of the tests of a place that raise an alarm, the one whose count is furthest out. A band wins a tie."""
    alarms = [(test, place) for test, place in tests if place and _is_alarm(test)]
    if any(test.name == "square" for test in set_aside):
        # Many odd squares are a matter for the test of evenness.
        alarms = [(test, place) for test, place in alarms if test.name != "square"]
    total = sum(deal.mine_count for deal in deals)

    def unevenness(alarm: tuple[FairnessTest, Place]) -> tuple[float, bool]:
        test, _ = alarm
        return round(deviance(test.observed, test.expected, total), _TIE_DIGITS), test.band is not None

    return max(alarms, key=unevenness, default=None)


def _is_alarm(test: FairnessTest) -> bool:
    return test.corrected_p is not None and test.corrected_p <= LEVEL
