"""Every format that is read. To add one, write its module in `boards/` or `replays/` and give it a line here."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from cogsweeper.formats.boards import discord, mbf, metasweeper, mine_file, ptt, tatham
from cogsweeper.formats.reading import Reading, ReadOptions
from cogsweeper.formats.replays import logs, rawvf, tatham_save
from cogsweeper.formats.text import arrays, board_text

Content = TypeVar("Content", str, bytes)


class Format(NamedTuple, Generic[Content]):
    recognises: Callable[[Content], bool]
    """A quick look at the content. The first format to say yes gets the file."""
    read: Callable[[Content, ReadOptions], Reading]
    may_repeat: bool = False
    """Whether people put several of these in one file."""


def _is_picture(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")) or data[:4] + data[8:12] == b"RIFFWEBP"


def _read_picture(data: bytes, options: ReadOptions) -> Reading:
    from cogsweeper.errors import InputError

    raise InputError("is a picture; type the board as text, with # for a covered square")


def _outside_boards(recognises: Callable[[str], bool]) -> Callable[[str], bool]:
    """An address beside rows of squares is only their caption."""

    def has_rows(text: str) -> bool:
        lines = text.split("\n", 50)[:50]
        return sum(bool(line.strip()) and not line.strip("0123456789#F?*.-_ ,") for line in lines) > 2

    return lambda text: recognises(text) and not has_rows(text)


BINARY_FORMATS: tuple[Format[bytes], ...] = (
    Format(_is_picture, _read_picture),
    Format(mbf.is_mbf, mbf.read_mbf),
)
TEXT_FORMATS: tuple[Format[str], ...] = (
    Format(logs.is_log, logs.read_log),
    Format(tatham_save.is_tatham_save, tatham_save.read_tatham_save),
    Format(rawvf.is_rawvf, rawvf.read_rawvf),
    Format(metasweeper.is_metasweeper, metasweeper.read_metasweeper),
    Format(arrays.is_array, arrays.read_array, may_repeat=True),
    Format(discord.is_discord, discord.read_discord, may_repeat=True),
    Format(mine_file.is_mine_file, mine_file.read_mine_file, may_repeat=True),
    Format(mbf.is_hex_dump, mbf.read_hex_dump),
    Format(_outside_boards(ptt.is_ptt), ptt.read_ptt, may_repeat=True),
    Format(_outside_boards(tatham.is_game_id), tatham.read_game_id, may_repeat=True),
    Format(lambda text: True, board_text.read_board_text, may_repeat=True),
)
