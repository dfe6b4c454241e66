"""Games saved by Simon Tatham's Mines: records of `KEY:LENGTH:VALUE`."""

import re
from typing import NamedTuple

from cogsweeper import limits
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.boards.tatham import described_layout
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.replays.recorder import Recorder
from cogsweeper.game.log import MoveType

_RECORD = re.compile(r"\s*+([A-Za-z]{2,8}) *+: *+([0-9]{1,9}) *+:(.*)")
_CLICK = re.compile(r"([OFC])([0-9]{1,7}),([0-9]{1,7})")
_KINDS: dict[str, MoveType] = {"O": "probe", "F": "flag", "C": "chord"}
_KEYS_OF_ACTIONS = ("MOVE", "SOLVE", "RESTART")
_HEAD_LENGTH = 4000  # characters, within which the first record must stand


class _Action(NamedTuple):
    """A record of something that the player did, which Undo can take back."""

    key: str
    value: str
    line: int


def is_tatham_save(text: str) -> bool:
    """Whether the text starts as a game saved by one of Simon Tatham's puzzles does."""
    return re.search(r"^[ \t]*+SAVEFILE *+:", text[:_HEAD_LENGTH], re.I | re.M) is not None


def read_tatham_save(text: str, options: ReadOptions) -> Reading:
    """The game in a save, without the moves that were undone. Its header counts the deaths among those."""
    facts, actions = _records(text)
    for key in ("GAME", "PARAMS", "DESC", "STATEPOS"):
        if key not in facts:
            raise InputError(f"this save is cut off or damaged: it has no {key} record")
    if facts["GAME"].lower() != "mines":
        raise InputError(f"this is a save of the puzzle {quoted(facts['GAME'])}, not of Mines")
    size = re.match(r"([0-9]{1,7})(?:x([0-9]{1,7}))?", facts.get("CPARAMS", facts["PARAMS"]).lower())
    if size is None or not re.fullmatch("0*[1-9][0-9]{0,8}", facts["STATEPOS"]):
        raise InputError("this save is damaged: its PARAMS or STATEPOS record cannot be read")
    standing_count = int(facts["STATEPOS"]) - 1  # The actions after these were undone.
    if len(actions) < standing_count:
        raise InputError(f"this save is cut off: it promises {standing_count:,} moves, but holds {len(actions):,}")
    description = facts.get("PRIVDESC", facts["DESC"]).lower()
    layout = described_layout(description, int(size[1]), int(size[2] or size[1]), options.rulebook())
    recorder, notes = _play_last_attempt(layout, actions[:standing_count])

    seconds = None
    if len(actions) == standing_count and re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", facts.get("TIME", "")):
        seconds = float(facts["TIME"])
    log = recorder.log(seconds)
    if undone_deaths := _undone_deaths(facts, is_lost=recorder.game.result == "lost"):
        log.header.undone_deaths = undone_deaths
        notes.append(layout.rules.wording.plural("review.file.undone_deaths", undone_deaths))
    return Reading(log, "tatham_save", notes, layout.rules)


def _undone_deaths(facts: dict[str, str], is_lost: bool) -> int:
    """How often the player hit a mine and took it back.

    The UI record, such as `D3`, counts every death, including one that ended the game.
    """
    deaths = re.match(r"D([0-9]{1,9})", facts.get("UI", "").upper())
    if deaths is None:
        return 0
    standing_deaths = 1 if is_lost else 0
    return max(int(deaths[1]) - standing_deaths, 0)


def _play_last_attempt(layout: Layout, actions: list[_Action]) -> tuple[Recorder, list[str]]:
    """Play the moves after the last restart, up to any request for the solution. Notes tell of either."""
    recorder = Recorder(layout)
    notes = []
    first_probe = layout.first
    restarts = [index for index, action in enumerate(actions) if action.key == "RESTART"]
    if restarts:
        notes.append(layout.rules.say("review.file.restarted"))
        restart, *actions = actions[restarts[-1] :]
        grid = recorder.grid
        first_probe = described_layout(restart.value.lower(), grid.width, grid.height, layout.rules).first
    if first_probe is not None:
        recorder.click("probe", first_probe)
    for action in actions:
        if action.key == "SOLVE" or action.value.upper() == "S":
            notes.append(layout.rules.say("review.file.solved"))
            break
        _play_move(action, recorder)
    return recorder, notes


def _records(text: str) -> tuple[dict[str, str], list[_Action]]:
    """A save's records: the value of each that describes the game, by its key, and the player's actions in order."""
    if text.count("\n") + text.count(";") > limits.RECORDED_CLICKS:
        raise InputError(f"the game has more than the limit of {limits.RECORDED_CLICKS:,} clicks")
    facts: dict[str, str] = {}
    actions = []
    for number, line in enumerate(text.split("\n"), 1):
        record = _RECORD.fullmatch(line)
        if record is None:
            if facts and line.strip("` \t"):
                raise InputError(f"{quoted(line.strip())} is not a record of KEY:LENGTH:VALUE", line=number)
            continue
        key, length, value = record[1].upper(), int(record[2]), record[3].strip()
        if key not in _KEYS_OF_ACTIONS:
            facts[key] = value
        elif len(value) == length:
            actions.append(_Action(key, value, number))
        else:
            raise InputError(f"this move is cut off or altered: its length is not {length}", line=number)
    return facts, actions


def _play_move(move: _Action, recorder: Recorder) -> None:
    """Make the clicks of one MOVE record, such as `O3,1;F2,0`, in which O probes, F flags and C chords."""
    for part in move.value.upper().split(";"):
        if not part:
            continue
        click = _CLICK.fullmatch(part)
        square = recorder.square_at(int(click[2]), int(click[3])) if click else None
        if click is None or square is None:
            raise InputError(f"{quoted(part)} is not a move on this board", line=move.line)
        recorder.click(_KINDS[click[1]], square)
