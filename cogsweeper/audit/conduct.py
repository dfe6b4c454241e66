"""The decisions of an engine under test, as its `game` line and the rule files describe them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

from cogsweeper.game.log import Header, WonBy
from cogsweeper.rulebook.checks import names_used
from cogsweeper.rulebook.engines import DECISIONS, EngineSpec
from cogsweeper.rulebook.expressions import Expression

Unknowns = Mapping[str, Callable[[], Iterable[Any]]]
"""For each name whose value the log does not tell, a function that gives the values that it may have."""

_FLAGS_ARE_RIGHT = "flags == total and wrong_flags == 0"
_WON_WHEN: dict[WonBy, str] = {
    "flagging": _FLAGS_ARE_RIGHT,
    "both": f"usually and {_FLAGS_ARE_RIGHT}",
    "either": f"usually or {_FLAGS_ARE_RIGHT}",
}


class Answer(Enum):
    """What an engine must decide. Each value holds the outcomes that are allowed."""

    NO = frozenset({False})
    MAYBE = frozenset({False, True})
    YES = frozenset({True})

    @classmethod
    def of(cls, truth: bool) -> "Answer":
        return cls.YES if truth else cls.NO


class Conduct:
    """Answers for one game. Where nothing describes a decision, the engine makes it in the usual way."""

    def __init__(self, header: Header, engines: Sequence[EngineSpec]) -> None:
        """Each of the `engines` changes what the header and those before it describe."""
        self._of_the_game = {"width": header.width, "height": header.height, "total": header.mines}
        self._conditions: dict[str, list[str]] = {}
        self.settings: dict[str, Any] = {}
        """What the descriptions set besides decisions, by keys such as `flood.over`."""
        if header.won_by in _WON_WHEN:
            self._conditions["won"] = [_WON_WHEN[header.won_by]]
        described = [item for engine in engines for item in engine.by_key().items()]
        for key, value in described:
            if key in DECISIONS:
                self._conditions.setdefault(key, []).append(value)
            else:
                self.settings[key] = value
        self.described_parts = {key.partition(".")[0] for key, _ in described}
        """The sections that the `engines` have, such as `flood` and `won`."""

    def is_usual(self, decision: str) -> bool:
        return decision not in self._conditions

    def asks_about(self, decision: str, *names: str) -> bool:
        """Whether the decision depends on any of these names."""
        return any(not names_used(text).isdisjoint(names) for text in self._conditions.get(decision, ()))

    def decide(self, decision: str, usually: Answer, unknowns: Unknowns | None = None, **values: Any) -> Answer:
        """What the engine decides where an ordinary one answers `usually`. It is MAYBE if that hangs on an unknown."""
        answer = usually
        for text in self._conditions.get(decision, ()):
            open_names = {"usually": answer.value.copy, "maybe": Answer.MAYBE.value.copy, **(unknowns or {})}
            answer = Answer(_outcomes(_compiled(decision, text), self._of_the_game | values, open_names))
        return answer


@lru_cache(maxsize=1024)
def _compiled(decision: str, text: str) -> Expression:
    return DECISIONS[decision].parse(text, "condition")


def _outcomes(condition: Expression, values: dict[str, Any], unknowns: Unknowns) -> frozenset[bool]:
    """The truth values that a condition can take. An unknown is tried in each way only once the condition reads it."""
    try:
        return frozenset({bool(condition.evaluate(values))})
    except KeyError as missing:
        [name] = missing.args
    outcomes: set[bool] = set()
    for value in unknowns[name]():
        outcomes |= _outcomes(condition, values | {name: value}, unknowns)
    return frozenset(outcomes)
