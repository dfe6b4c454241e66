"""Fonts for pictures: how wide a text is, and which of the system's fonts can paint it."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from cogsweeper.errors import InputError, quoted

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont, ImageFont

    Font = FreeTypeFont | ImageFont


class Typeface(NamedTuple):
    """The names of a typeface's files, which Pillow looks for in the system's font folders."""

    regular: str
    bold: str


BUILT_IN = Typeface("", "")
"""Pillow's own, which is always there, but has little more than ASCII."""
TYPEFACES = (
    Typeface("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    Typeface("arial.ttf", "arialbd.ttf"),
    Typeface("Arial.ttf", "Arial Bold.ttf"),
    Typeface("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    BUILT_IN,
    # These have Chinese characters too: first those of Linux, then those of Windows, then those of macOS.
    Typeface("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"),
    Typeface("NotoSansCJKsc-Regular.otf", "NotoSansCJKsc-Bold.otf"),
    Typeface("SourceHanSansSC-Regular.otf", "SourceHanSansSC-Bold.otf"),
    Typeface("wqy-microhei.ttc", "wqy-microhei.ttc"),
    Typeface("wqy-zenhei.ttc", "wqy-zenhei.ttc"),
    Typeface("msyh.ttc", "msyhbd.ttc"),
    Typeface("simhei.ttf", "simhei.ttf"),
    Typeface("Hiragino Sans GB.ttc", "Hiragino Sans GB.ttc"),
    Typeface("STHeiti Light.ttc", "STHeiti Medium.ttc"),
    Typeface("Arial Unicode.ttf", "Arial Unicode.ttf"),
)
"""In order of preference."""
_ASCII_SIGNS = str.maketrans({"≤": "<=", "≥": ">="})
_IN_NO_FONT = "\U0010ffff"
_TRIAL_SIZE = 24
_LETTERS_QUOTED = 5

# Widths as a share of the font size. They are those of Helvetica, rounded up.
_NARROW_LETTERS, _NARROW = " iljtfr.,:;'()-", 0.32
_BROAD_LETTERS, _BROAD = "mwMW%", 0.85
_CAPITAL = 0.69
_USUAL = 0.57
_WIDE_IN_CHINESE_FONTS = "“”…≤≥"


def text_width(text: str, size: float) -> float:
    """About how wide a text is in any sans-serif font, since an SVG cannot know which one will show it."""
    return size * sum(map(_letter_width, text))


def typeface_for(texts: Iterable[str]) -> Typeface:
    """The first installed typeface that has every letter of these texts. Raises InputError if there is none."""
    text = "".join(texts)
    missing = set(text)
    for typeface in TYPEFACES:
        font = font_of(typeface, _TRIAL_SIZE)
        if font is not None:
            lacking = _letters_lacking(font, spelled_for(typeface, text))
            if not lacking:
                return typeface
            missing = min(missing, lacking, key=len)
    examples = "".join(sorted(missing)[-_LETTERS_QUOTED:])
    raise InputError(
        f"no font was found that has letters such as {quoted(examples)}; name the picture .svg, or install "
        "Noto Sans CJK (fonts-noto-cjk on Debian and Ubuntu) for Chinese, or DejaVu Sans for other alphabets"
    )


def spelled_for(typeface: Typeface, text: str) -> str:
    """A text as this typeface can paint it: Pillow's own needs `<=` for `≤`."""
    return text.translate(_ASCII_SIGNS) if typeface == BUILT_IN else text


@cache
def font_of(typeface: Typeface, size: int, is_bold: bool = False) -> "Font | None":
    """A typeface at a size in pixels, or None if it is not installed. Regular stands in for a missing bold."""
    from PIL import ImageFont

    if typeface == BUILT_IN:
        return ImageFont.load_default(size)
    first_face = None
    for face in _faces_in(typeface.bold if is_bold else typeface.regular, size):
        # One file may hold a face for each region, and they draw some characters differently.
        family = face.getname()[0] or ""
        if family.endswith(" SC"):
            return face
        first_face = first_face or face
    if first_face is None and is_bold:
        return font_of(typeface, size)
    return first_face


def _faces_in(file_name: str, size: int) -> "Iterator[FreeTypeFont]":
    """Each face in the font file with this name, or none if there is no such file."""
    from PIL import ImageFont

    for index in count():
        try:
            yield ImageFont.truetype(file_name, size, index)
        except OSError:
            return


def _letters_lacking(font: "Font", text: str) -> set[str]:
    """The letters of a text for which a font paints only its sign for a missing one."""
    sign_for_missing = bytes(font.getmask(_IN_NO_FONT))
    letters = {letter for letter in text if not letter.isspace()}
    return {letter for letter in letters if bytes(font.getmask(letter)) == sign_for_missing}


def _letter_width(letter: str) -> float:
    if letter in _NARROW_LETTERS:
        return _NARROW
    if letter in _BROAD_LETTERS:
        return _BROAD
    if letter in _WIDE_IN_CHINESE_FONTS or unicodedata.east_asian_width(letter) in "WF":
        return 1
    return _CAPITAL if letter.isupper() else _USUAL
