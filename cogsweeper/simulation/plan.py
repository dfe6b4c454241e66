"""What a simulation plays: the level, the players and their rules, in a form that can be sent to a worker."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

from cogsweeper.game.levels import FirstProbe, Level
from cogsweeper.guessing.policy import policy_of
from cogsweeper.rulebook.guessing import GuessingSpec
from cogsweeper.rulebook.library import built_in
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.source import parse_source
from cogsweeper.simulation.players import Player

_PLAYERS_EDITION = 1
"""Raise this when a change to the code makes a player choose other moves, so that no saved run mixes the two."""
_WORDS_OF_A_POLICY = {"metrics": {"__all__": {"say"}}}


class RuleText(NamedTuple):
    """A rule file as workers get it, since they may not share our disk. A built-in one has no text."""

    name: str
    text: str | None


class Entrant(NamedTuple):
    """One player of a simulation, with its rule files and what the report calls it."""

    player: Player
    rules: tuple[RuleText, ...] = ()
    label: str = ""


class Plan(NamedTuple):
    """Which boards a simulation deals, and who plays them.

    Its `repr` goes into the fingerprints of saved runs, so a new or renamed field would orphan them.
    """

    level: Level
    entrants: tuple[Entrant, ...]
    """One player, or two to compare."""
    first_probe: FirstProbe = "safe"
    seed: int = 0

    def fingerprint(self) -> str:
        """A short hash of all that decides the results, by which a saved run is matched with its plan."""
        policies = [spec.model_dump_json(exclude=_WORDS_OF_A_POLICY) for spec in self.policies()]
        return short_hash((_PLAYERS_EDITION, self.unlabelled(), policies))

    def unlabelled(self) -> "Plan":
        return self._replace(entrants=tuple(each._replace(label="") for each in self.entrants))

    def policies(self) -> list[GuessingSpec]:
        """How each entrant would guess under its rule files."""
        return [policy_of(rulebook_of(each.rules)).spec for each in self.entrants]


def short_hash(value: object) -> str:
    """Sixteen hexadecimal digits that stand for a value's `repr`."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def rule_texts(rules: Rulebook) -> tuple[RuleText, ...]:
    """The files of a rulebook, in the form that is sent to workers."""
    return tuple(RuleText(each.file.name, None if each.built_in else each.text) for each in rules.sources)


@lru_cache(maxsize=8)
def rulebook_of(texts: tuple[RuleText, ...]) -> Rulebook:
    """The rulebook that these files make. It undoes `rule_texts`."""
    return Rulebook(built_in(name) if text is None else parse_source(text, name, name) for name, text in texts)
