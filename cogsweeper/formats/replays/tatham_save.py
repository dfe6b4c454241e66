"""Games saved by Simon Tatham's Mines: records of `KEY:LENGTH:VALUE`."""

import re

from cogsweeper import limits
from cogsweeper.board.layout import Layout
from cogsweeper.errors import InputError, quoted
from cogsweeper.formats.boards.tatham import described_layout
from cogsweeper.formats.options_and_result import Reading, ReadOptions
from cogsweeper.formats.replays.recorder import Recorder
from cogsweeper.formats.text.lines import Line
from cogsweeper.game.log import MoveType

_RECORD = re.compile(r"\s*+([A-Za-z]{2,8}) *+: *+([0-9]{1,9}) *+:(.*)")
_CLICK = re.compile(r"([OFC])([0-9]{1,7}),([0-9]{1,7})")
_KINDS: dict[str, MoveType] = {"O": "probe", "F": "flag", "C": "chord"}
_STATES = ("MOVE", "SOLVE", "RESTART")


def is_tatham_save(text: str) -> bool:
    return re.search(r"^[ \t]*+SAVEFILE *+:", text[:4000], re.I | re.M) is not None


def read_tatham_save(text: str, options: ReadOptions) -> Reading:
    facts, states = _records(text)
    for key in ("GAME", "PARAMS", "DESC", "STATEPOS"):
        if key not in facts:
            raise InputError(f"this save is cut off or damaged: it has no {key} record")
    if facts["GAME"].lower() != "mines":
        raise InputError(f"this is a save of the puzzle {quoted(facts['GAME'])}, not of Mines")
    size = re.match(r"([0-9]{1,7})(?:x([0-9]{1,7}))?", facts.get("CPARAMS", facts["PARAMS"]).lower())
    if size is None or not re.fullmatch("0*[1-9][0-9]{0,8}", facts["STATEPOS"]):
        raise InputError("this save is damaged: its PARAMS or STATEPOS record cannot be read")
    live = int(facts["STATEPOS"]) - 1
    if len(states) < live:
        raise InputError(f"this save is cut off: it promises {live:,} moves, but holds {len(states):,}")
    description = facts.get("PRIVDESC", facts["DESC"]).lower()
    layout = described_layout(description, int(size[1]), int(size[2] or size[1]), options.rulebook())
    recorder, notes = _last_attempt(layout, states[:live])
    seconds = float(facts["TIME"]) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", facts.get("TIME", "")) else None
    return Reading(recorder.log(seconds if len(states) == live else None), "a Tatham save", notes, layout.rules)


def _last_attempt(layout: Layout, states: list[tuple[str, Line]]) -> tuple[Recorder, list[str]]:
    recorder, notes, first = Recorder(layout), [], layout.first
    restarts = [index for index, (kind, _) in enumerate(states) if kind == "RESTART"]
    if restarts:
        notes.append(layout.rules.say("review.file.restarted"))
        description, states = states[restarts[-1]][1].text.lower(), states[restarts[-1] + 1 :]
        first = described_layout(description, recorder.grid.width, recorder.grid.height, layout.rules).first
    if first is not None:
        recorder.click("probe", first)
    for kind, line in states:
        if kind == "SOLVE" or line.text.upper() == "S":
            notes.append(layout.rules.say("review.file.solved"))
            break
        _play(line, recorder)
    return recorder, notes


def _records(text: str) -> tuple[dict[str, str], list[tuple[str, Line]]]:
    if text.count("\n") + text.count(";") > limits.RECORDED_CLICKS:
        raise InputError(f"the game has more than the limit of {limits.RECORDED_CLICKS:,} clicks")
    facts: dict[str, str] = {}
    states = []
    for number, line in enumerate(text.split("\n"), 1):
        record = _RECORD.fullmatch(line)
        if record is None:
            if facts and line.strip("` \t"):
                raise InputError(f"{quoted(line.strip())} is not a record of KEY:LENGTH:VALUE", line=number)
            continue
        key, value = record[1].upper(), record[3].strip()
        if key in _STATES:
            if len(value) != int(record[2]):
                raise InputError(f"this move is cut off or altered: its length is not {record[2]}", line=number)
            states.append((key, Line(number, value)))
        else:
            facts[key] = value
    return facts, states


def _play(line: Line, recorder: Recorder) -> None:
    for part in filter(None, line.text.upper().split(";")):
        click = _CLICK.fullmatch(part)
        square = recorder.square_at(int(click[2]), int(click[3])) if click else None
        if click is None or square is None:
            raise InputError(f"{quoted(part)} is not a move on this board", line=line.number)
        recorder.click(_KINDS[click[1]], square)
