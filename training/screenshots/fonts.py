"""The fonts that tiles are drawn in: Debian's packages, unpacked into a folder and not installed."""

import random
import subprocess
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

FAMILIES = {
    "sans": "dejavu-core liberation2 roboto-unhinted open-sans lato cantarell inter oxygen cabin crosextra-carlito "
    "league-spartan manrope sora b612 clear-sans tuffy opendin paratype",
    "serif": "urw-base35 roboto-slab liberation2 dejavu-core",
    "rounded": "comfortaa quicksand dosis eurofurence national-park routed-gothic",
    "typewriter": "jetbrains-mono hack go ocr-b 3270",
    "square": "jura play millimetre gemunu-libre bebas-neue yanone-kaffeesatz ocr-a",
    "playful": "comic-neue humor-sans tomsontalks staypuft cherrybomb lobster leckerli-one",
    "pixel": "pc amiga proggy xfonts-base xfonts-terminus xfonts-75dpi",
    "segment": "dseg",
}
SYMBOLS = ["noto-color-emoji", "materialdesignicons-webfont", "font-awesome", "symbola"]
_NOT_DIGITS = ("D050000L", "StandardSymbols", "Weather", "SEGG", "Hairline", "Thin", "-ISO", "KOI", "curs", "olgl")
_NOT_DIGITS += (
    "decsess",
    "nil2",
    "arabic",
    "cu-",
    "cud",
    "hangl",
    "jiskan",
    "gb16",
    "gb24",
    "k14",
    "symb1",
    "symb0",
    "symb2",
    "micro",
)
_HEIGHT = 48

Font = ImageFont.FreeTypeFont


def _package(name: str) -> str:
    return name if name.startswith("xfonts") else f"fonts-{name}"


def fetch(folder: Path) -> None:
    """Downloads and unpacks into `folder` each package of fonts that is not there yet."""
    folder.mkdir(parents=True, exist_ok=True)
    for package in map(_package, sorted({*" ".join(FAMILIES.values()).split(), *SYMBOLS})):
        if not (folder / package).exists():
            subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
            archive = next(folder.glob(f"{package}_*.deb"))
            subprocess.run(["dpkg-deb", "-x", archive, folder / package], check=True)
            archive.unlink()


class Fonts:
    """The fonts of some families in a folder, with those for emoji and icons."""

    def __init__(self, folder: Path, families: list[str]) -> None:
        self.folder = folder
        self.families = families
        self._files = {name: self._files_in(name) for name in " ".join(FAMILIES.values()).split()}
        self.emoji = ImageFont.truetype(self._files_in("noto-color-emoji")[0], 109)
        self.icons, self.awesome, self.symbola = (opened(self._files_in(name)[0]) for name in SYMBOLS[1:])

    def _files_in(self, name: str) -> list[Path]:
        """The font files of one package, less those that are known to have no usable digits."""
        files = (self.folder / _package(name)).rglob("*")
        return sorted(
            file
            for file in files
            if file.name.endswith((".ttf", ".otf", ".pcf.gz"))
            and file.is_file()
            and not any(part in file.name.lower() for part in map(str.lower, _NOT_DIGITS))
        )

    def pick(self, rng: random.Random, family: str | None = None) -> Font:
        """A random font that has digits, from this family if it is in use and else from any."""
        weights = [{"sans": 6, "pixel": 2.5, "segment": 0.4}.get(each, 1) for each in self.families]
        if family not in self.families:
            family = rng.choices(self.families, weights)[0]
        while True:
            file = rng.choice(self._files[rng.choice(FAMILIES[family].split())])
            is_slanted = "ital" in file.name.lower() or "obli" in file.name.lower()
            if (not is_slanted or rng.random() < 0.15) and (font := opened(file)) and _has_digits(font):
                return font


@cache
def _has_digits(font: Font) -> bool:
    """Whether a font draws all the digits. It draws one and the same stand-in for every character that it lacks."""
    return mask_of(font, "8").height > 4 and len({mask_of(font, each).tobytes() for each in "12345678m"}) == 9


@cache
def opened(file: Path) -> Font | None:
    """The font in a file, or None if it opens at no size. A bitmap font opens only at its own."""
    for size in [_HEIGHT, *range(5, 35)]:
        try:
            return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
        except OSError:
            continue
    return None


@cache
def mask_of(font: Font, text: str) -> Image.Image:
    """The ink of some text, with no margin."""
    image = Image.new("L", (_HEIGHT * (len(text) + 1), 2 * _HEIGHT))
    ImageDraw.Draw(image).text((_HEIGHT // 3, _HEIGHT // 4), text, 255, font)
    return image.crop(image.getbbox() or (0, 0, 1, 1))


@cache
def emoji_of(font: Font, text: str) -> Image.Image:
    image = Image.new("RGBA", (140, 132))
    ImageDraw.Draw(image).text((0, 0), text, font=font, embedded_color=True)
    return image.crop(image.getbbox() or (0, 0, 1, 1)).resize((48, 48), Image.Resampling.BOX)
