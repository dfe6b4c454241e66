"""Metasweeper's EVF replays in plain Python, in each version of the format's specification.

sweeping-view, which reads AVF and RMV where native code cannot run, knows only version 3 of this format.
"""

from collections.abc import Iterable, Iterator

from cogsweeper.formats.replays.mouse_recording import PREFLAG, MouseEvent, MouseRecording, WholeReads

NEWEST_VERSION = 4

_IS_CONVERTED = 0b0000_1000  # in the summary, from version 4
_CLASSIC_MODE = 0
_MOUSE_CODES = dict(enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr", PREFLAG, "cc", "l", "r", "m"), 1))
"""By the byte that starts an event. `cc` puts both buttons down, and `l`, `r` and `m` press or release one."""
_END = 0
_END_WITHOUT_CHECKSUM = 255  # before version 4
# Version 4 has these events too.
_GAME_STATES = range(81, 100)
_SQUARE_CHANGES = range(100, 200)
_NUMBER_METRIC = 200
_TEXT_METRIC = 201
_PAUSE = 255


class _Fields(WholeReads):
    def number(self, length: int, signed: bool = False) -> int:
        return int.from_bytes(self.read(length), signed=signed)

    def text(self) -> bytes:
        """The bytes up to the next zero. They are not decoded, since a converted replay may be in any encoding."""
        return b"".join(iter(lambda: self.read(1), b"\0"))

    def skip_texts(self, count: int) -> None:
        for _ in range(count):
            self.text()


def read_evf(data: bytes) -> MouseRecording:
    """The recording in an EVF file up to `NEWEST_VERSION`. Raises EOFError or ValueError if it is damaged."""
    fields = _Fields(data)
    version = fields.number(1)
    summary = fields.number(1)
    if version >= 3:
        fields.read(1)  # the settings
    height = fields.number(1)
    width = fields.number(1)
    total = fields.number(2)
    square_pixels = fields.number(1)
    mode = fields.number(2)
    fields.read(2)  # the 3BV
    if version >= 4:
        microseconds = _start_time_of_version_4(fields, is_converted=bool(summary & _IS_CONVERTED))
    else:
        microseconds = _start_time_before_version_4(fields, has_device=version >= 2)
    mines = _mines(fields, width, height)
    if len(mines) != total:
        raise ValueError("the layout does not have its total of mines")
    events = _events_of_version_4(fields) if version >= 4 else _events_before_version_4(fields)
    return MouseRecording(
        width=width,
        height=height,
        mines=mines,
        square_pixels=square_pixels,
        events=list(_as_presses_and_releases(events)),
        # The settings say that they are on in games that had none, and ms-toollib never plays them.
        has_question_marks=False,
        is_classic_mode=mode == _CLASSIC_MODE,
        began=microseconds / 1e6,
    )


def _start_time_before_version_4(fields: _Fields, has_device: bool) -> int:
    """Read the rest of the header, and return when the game began in microseconds, or 0 if it does not say."""
    fields.read(3)  # the game's length
    fields.skip_texts(4)  # the program, and the player's three names
    began = fields.text()
    fields.skip_texts(3 if has_device else 2)  # the end time, the country and the device
    return int(began) if began.isdigit() else 0


def _start_time_of_version_4(fields: _Fields, is_converted: bool) -> int:
    """Read the rest of the header, and return when the game began in microseconds."""
    fields.read(4 + 2)  # the game's length, and the country
    began = fields.number(8)
    fields.read(8)  # the end time
    fields.skip_texts(6 if is_converted else 4)  # the program, any converter and encoding, and the player's names
    fields.read(fields.number(2))  # the device
    return began


def _mines(fields: _Fields, width: int, height: int) -> list[tuple[int, int]]:
    """The layout has a bit for each square, row by row."""
    squares = width * height
    bits = "".join(f"{byte:08b}" for byte in fields.read((squares + 7) // 8))
    return [(square % width, square // width) for square in range(squares) if bits[square] == "1"]


def _mouse_code(kind: int) -> str:
    if kind not in _MOUSE_CODES:
        raise ValueError("an event is of no known kind")
    return _MOUSE_CODES[kind]


def _events_before_version_4(fields: _Fields) -> Iterator[MouseEvent]:
    while (kind := fields.number(1)) not in (_END, _END_WITHOUT_CHECKSUM):
        milliseconds = fields.number(3)
        yield MouseEvent(_mouse_code(kind), fields.number(2), fields.number(2), milliseconds)


def _events_of_version_4(fields: _Fields) -> Iterator[MouseEvent]:
    """Each time and place is given as a change from the one before. Events that are not the mouse's are passed over."""
    fields.skip_texts(fields.number(2))  # the names of the metrics
    milliseconds = x = y = 0
    while (kind := fields.number(1)) != _END:
        milliseconds += fields.number(2 if kind == _PAUSE else 1)
        if kind in _SQUARE_CHANGES:
            fields.read(2 + 2)
        elif kind == _NUMBER_METRIC:
            fields.read(2 + 8)
        elif kind == _TEXT_METRIC:
            fields.read(2)
            fields.text()
        elif kind != _PAUSE and kind not in _GAME_STATES:
            x += fields.number(2, signed=True)
            y += fields.number(2, signed=True)
            yield MouseEvent(_mouse_code(kind), x, y, milliseconds)


def _as_presses_and_releases(events: Iterable[MouseEvent]) -> Iterator[MouseEvent]:
    """The events with RAWVF's codes, each of which says which way its button went."""
    is_down = dict.fromkeys("lrm", False)
    for event in events:
        code = event.code
        if code in is_down:
            code += "r" if is_down[code] else "c"
        if code == "cc":
            code = "sc"
        elif code[0] in is_down and code != "mv":
            is_down[code[0]] = code[1] == "c"
        yield event._replace(code=code)
