"""Drills from the player's own games, chosen and ordered so that no game or proof is dwelt on."""

import random
from collections import Counter
from collections.abc import Sequence

from cogsweeper.drills.building import own_drill
from cogsweeper.drills.easiest_deduction import need_of
from cogsweeper.drills.models import Drill
from cogsweeper.files import short_name
from cogsweeper.progress import progress
from cogsweeper.reviewing.report_models import Moment, Overview
from cogsweeper.reviewing.words import Words
from cogsweeper.rulebook.rulebook import CLASSIC


def games_in_turn(moments: Sequence[Moment]) -> list[Moment]:
    """Each game's first, then each game's second, and so on."""
    taken, turns = Counter[int](), []
    for moment in moments:
        turns.append((taken[moment.game], moment))
        taken[moment.game] += 1
    return [moment for _, moment in sorted(turns, key=lambda turn: turn[0])]


def varied_drills(moments: Sequence[Moment], report: Overview) -> list[Drill]:
    """A deduction that was passed over for several moves gives one drill."""
    made: list[tuple[int, Drill]] = []
    settled: set[tuple[int, str]] = set()
    with progress("Making drills", len(moments)) as advance:
        for moment in moments:
            drill = _from_game(moment, report)
            if drill and all(drill.key != other.key for _, other in made):
                need = need_of(drill.known)
                answers = {(moment.game, square) for square in (need.safe + need.mines if need else [])}
                if settled.isdisjoint(answers):
                    settled |= answers
                    made.append((moment.game, drill))
            advance()
    return _mixed(made)


def _mixed(made: list[tuple[int, Drill]]) -> list[Drill]:
    """In order, except that a drill waits while another can change both the game and the topic, or the game."""
    mixed, waiting = made[:1], made[1:]
    while waiting:
        game, last = mixed[-1]
        likeness = [(other == game, drill.topic == last.topic) for other, drill in waiting]
        mixed.append(waiting.pop(likeness.index(min(likeness))))
    return [drill for _, drill in mixed]


def _from_game(moment: Moment, report: Overview) -> Drill | None:
    file = short_name(report.rows[moment.game - 1].file)
    origin = Words(CLASSIC).say("drill.origin", file=file, move=moment.move)
    return own_drill(moment, origin, random.Random(moment.move))
