"""A skin: one invented game's way of drawing every kind of square, and whole boards drawn in it."""

import random
from dataclasses import dataclass, replace
from functools import lru_cache

import glyphs
import numpy as np
from fonts import Fonts, mask_of
from glyphs import Colour, any_colour, apart, colour_on, inked, shifted
from PIL import Image, ImageFilter

FAMILIES = {"bevel": 5, "gaps": 4, "lines": 2, "checker": 1.5, "merged": 3, "glossy": 2, "pictured": 1.5}
FAMILIES |= {"text": 1, "round": 0.6}
_USUAL_INKS = [(0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0), (0, 128, 128), (0, 0, 0), (110,) * 3]
_HIDDEN = "#F?"


@dataclass(frozen=True)
class Face:
    """A square with nothing on it. Lengths are fractions of its side."""

    fill: Colour
    gap_colour: Colour
    gap: float = 0
    is_gap_even: bool = True
    radius: float = 0
    bevel: float = 0
    light: tuple[float, float] = (70, -70)
    rim: float = 0
    rim_colour: Colour = (0, 0, 0)
    slope: tuple[float, float, float] = (0, 0, 0)
    """How the brightness changes across, down and outwards."""
    grain: float = 0
    is_dotted: bool = False

    def drawn(self, width: int, height: int, seed: int) -> Image.Image:
        """The face as an image of this size. `seed` decides its grain."""
        y, x = np.mgrid[:height, :width].astype(np.float32) + 0.5
        gap = self.gap * height
        before, after = (gap / 2, gap / 2) if self.is_gap_even else (np.ceil(gap), 0)
        near = np.minimum(x, y) - before
        far = np.minimum(width - x, height - y) - after
        radius = self.radius * (min(width, height) - gap)
        across = np.maximum(radius - np.minimum(x - before, width - x - after), 0)
        down = np.maximum(radius - np.minimum(y - before, height - y - after), 0)
        depth = np.minimum(near, far)
        if radius:
            depth = np.where((across > 0) & (down > 0), radius - np.hypot(across, down), depth)
        u, v = x / width - 0.5, y / height - 0.5
        shade = self.slope[0] * u + self.slope[1] * v + self.slope[2] * (u * u + v * v)
        shade += np.clip(self.bevel * height + 0.5 - depth, 0, 1) * np.where(near < far, *self.light) * (self.bevel > 0)
        if self.grain:
            noise = np.random.default_rng(seed)
            coarse = noise.normal(0, self.grain, (noise.integers(4, 20),) * 2).astype(np.float32)
            shade += np.asarray(Image.fromarray(coarse).resize((width, height), int(noise.choice([0, 2]))))
        pixels = np.add(self.fill, shade[..., None], dtype=np.float32)
        if self.rim:
            pixels += np.clip(self.rim * height + 0.5 - depth, 0, 1)[..., None] * (self.rim_colour - pixels)
        outside = np.clip(0.5 - depth, 0, 1) * ((x + y) % 2 if self.is_dotted else 1)
        pixels += outside[..., None] * (self.gap_colour - pixels)
        return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


_face_drawn = lru_cache(16)(Face.drawn)


class Skin:
    """One invented game's style, drawn at random from a family, with squares of `side` pixels."""

    def __init__(self, rng: random.Random, fonts: Fonts, family: str, side: int) -> None:
        self.rng = rng
        self.fonts = fonts
        self.family = family
        self.seed = rng.getrandbits(32)
        self.height = side
        self.width = round(side * rng.uniform(0.55, 1.3)) if family == "text" and side > 14 else side
        self.covered, self.opened = self._faces()
        if rng.random() < 0.05:
            self.covered = replace(self.covered, grain=rng.uniform(5, 35))
        is_checked = family == "checker" or rng.random() < (0.6 if family == "merged" else 0.05)
        self.checks = rng.choice([-1, 1]) * rng.uniform(3, 16) if is_checked else 0
        self.covered_checks = self.checks if family == "checker" else 0
        self.lettering = glyphs.lettering(rng, fonts)
        self.scale = rng.uniform(0.5 if side < 20 else 0.28, 0.85) * (1 - self.opened.gap)
        self.stretch = rng.choice([1, 1, 1, rng.uniform(0.75, 1.7)])
        self.offset = rng.gauss(0, 0.025), rng.gauss(0, 0.08 if family == "pictured" else 0.035)
        tilt_chance = 0.5 if family == "pictured" else 0.03
        self.tilt = rng.uniform(-22, 22) if rng.random() < tilt_chance else 0
        self.one_ink = colour_on(rng, self.opened.fill) if rng.random() < 0.25 else None
        self.has_usual_inks = rng.random() < 0.4
        self.has_tints = rng.random() < 0.15
        self.has_pips = rng.random() < 0.03
        self.shows_zero = rng.random() < 0.05
        outline_chance = 0.4 if family == "pictured" else 0.1
        self.outline = (any_colour(rng), rng.random() < 0.5) if rng.random() < outline_chance else None
        self.plate = rng.random() < (0.8 if family == "pictured" else 0.03)
        self.pictured = {cell for cell in "#0F" if family == "pictured" and rng.random() < 0.45}
        self.kinds: dict[str, str] = {}
        """What the network should say of each kind of square drawn so far."""
        self._tiles: dict[tuple[str, int], np.ndarray] = {}

    def _faces(self) -> tuple[Face, Face]:
        """Random faces for a covered and for an uncovered square, as suits the family."""
        rng = self.rng
        family = self.family
        opened = any_colour(rng)
        covered = rng.choice([colour_on(rng, opened, least=15), shifted(opened, 40 if sum(opened) < 380 else -40)])
        line = rng.choice([shifted(opened, rng.choice([-1, -1, 1]) * rng.uniform(10, 80)), any_colour(rng)])
        thin = rng.uniform(0.015, 0.07)
        if family == "bevel":
            opened = rng.choice([opened, shifted((192, 192, 192), rng.gauss(0, 15))])
            covered = rng.choice([opened, opened, shifted(opened, rng.uniform(0, 30)), covered])
            line = shifted(opened, -rng.uniform(20, 90))
            strength = rng.uniform(25, 90)
            light = (strength * rng.uniform(0.6, 1.4), -strength)
            raised = Face(covered, line, rng.choice([0, 0, thin]), bevel=rng.uniform(0.05, 0.17), light=light)
            flat = Face(opened, line, thin, rng.random() < 0.4, is_dotted=rng.random() < 0.12)
            return raised, rng.choice([flat, flat, flat, replace(flat, gap=0, bevel=thin, light=(-strength / 2, 20))])
        if family in ("checker", "merged", "text"):
            lined = rng.choice([0, 0, 0, thin]) if family != "checker" else 0
            is_bare = family == "text" and rng.random() < 0.6
            self.is_bare = is_bare
            hidden = Face(opened if is_bare else covered, line, lined if family == "text" else 0)
            return hidden, Face(opened, line, lined)
        if family == "lines":
            face = Face(opened, line, thin, rng.random() < 0.5)
            boxed = replace(face, rim=rng.uniform(0.04, 0.14), rim_colour=colour_on(rng, opened))
            return rng.choice([(replace(face, fill=covered), face)] * 3 + [(boxed, replace(face, gap=0))])
        radius = 0.5 if family == "round" else rng.choice([0, rng.uniform(0.03, 0.25)])
        face = Face(opened, rng.choice([line, line, line, opened]), rng.uniform(0.03, 0.18), radius=radius)
        if rng.random() < 0.3:
            face = replace(face, rim=thin, rim_colour=shifted(opened, rng.uniform(-60, 60)))
        hidden = replace(face, fill=covered, rim_colour=shifted(covered, rng.uniform(-60, 60)))
        if family == "glossy":
            slope = (rng.choice([0, rng.gauss(0, 40)]), rng.gauss(-20, 40), rng.choice([0, rng.gauss(0, 120)]))
            hidden = replace(hidden, slope=slope, bevel=rng.choice([0, rng.uniform(0.03, 0.12)]), light=(40, -40))
            face = replace(face, slope=(0, rng.gauss(0, 15), rng.gauss(0, 30)))
        if family == "pictured":
            gap = rng.choice([0, 0, face.gap])
            hidden = replace(hidden, grain=rng.uniform(0, 14), gap=gap, fill=rng.choice([opened, covered]))
            face = replace(face, grain=rng.uniform(0, 10), gap=gap)
        return hidden, face

    def _glyph(self, cell: str, rng: random.Random, ground: Colour) -> tuple[Image.Image | None, str]:
        """What is drawn on a square of this kind, if anything, and the label that the network should give it."""
        if cell in self.pictured:
            return glyphs.picture(rng, self.fonts, ground), "picture"
        if cell == "F" and rng.random() < 0.07:
            return glyphs.wrong_flag(rng, self.fonts, ground), cell
        if cell == "F":
            return glyphs.flag(rng, self.fonts, ground), cell
        if cell == "*":
            return glyphs.mine(rng, self.fonts, ground), cell
        if cell == "?" and rng.random() < 0.25:
            return glyphs.doubtful_flag(rng, self.fonts, ground), cell
        if cell == "#" and self.family == "text" and self.is_bare:
            mark = rng.choice("#-.■□▒")
            mask = mask_of(self.fonts.symbola, mark)
            if mark in "-.":
                mask = mask.crop((-8, -14, mask.width + 8, mask.height + 14))
            return inked(mask, colour_on(rng, ground)), "blank" if mark in "■□" else "picture"
        if cell == "#" or (cell == "0" and not self.shows_zero):
            return None, "blank"
        wished = self.one_ink
        if self.has_usual_inks and cell in "12345678":
            wished = shifted(_USUAL_INKS[int(cell) - 1], rng.uniform(-20, 70))
        ink = colour_on(rng, ground, wished)
        if rng.random() < 0.04 and self.family != "pictured":
            ink = shifted(ground, rng.uniform(18, 45) * (1 if sum(ground) < 380 else -1))
        if self.has_pips and cell in "12345678":
            return inked(glyphs.pips(rng, int(cell)), ink), cell
        return inked(self.lettering(cell), ink), cell

    def tile(self, cell: str, parity: int) -> np.ndarray:
        """The pixels of one kind of square. `parity` is its colour on a chequered board."""
        checks = self.covered_checks if cell in _HIDDEN else self.checks
        key = (cell, parity if checks else 0)
        if key not in self._tiles:
            self._tiles[key] = np.asarray(self._drawn(cell, checks * parity))
        return self._tiles[key]

    def _drawn(self, cell: str, lighter: float) -> Image.Image:
        """Draws one kind of square, with its face `lighter` by so many levels, and records its label in `kinds`."""
        rng = random.Random(self.seed + ord(cell))
        face = self.covered if cell in _HIDDEN or (cell == "*" and rng.random() < 0.3) else self.opened
        if (self.has_tints and cell not in "#0") or (cell in "F*" and rng.random() < 0.2):
            face = replace(face, fill=shifted(tuple(part + rng.gauss(0, 35) for part in face.fill), 0))
        if cell in "F?" and self.family == "merged":
            face = replace(face, gap=0.15, radius=0.15, gap_colour=self.opened.fill)
        ground = face.fill
        image = _face_drawn(replace(face, fill=shifted(ground, lighter)), self.width, self.height, self.seed).copy()
        scale = self.scale
        if self.plate and cell in "12345678?":
            ground = self._add_plate(image)
            scale = min(scale, 0.58)
        glyph, self.kinds[cell] = self._glyph(cell, rng, ground)
        if glyph is None:
            return image
        if self.kinds[cell] in "012345678?" and not self.has_pips:
            if self.outline and apart(self.outline[0], glyph.getpixel((0, 0))[:3]) > 60:
                glyph = glyphs.outlined(glyph, *self.outline)
            if self.tilt:
                glyph = glyph.rotate(self.tilt, Image.Resampling.BILINEAR, expand=True)
            stretch = self.stretch
        else:
            scale = rng.uniform(0.55 if self.height < 20 else 0.4, 0.88) * (1 - face.gap)
            stretch = 1
        height = max(3, round(scale * self.height))
        width = max(1, min(round(height * stretch * glyph.width / glyph.height), round(self.width * 0.82)))
        glyph = glyph.resize((width, height), Image.Resampling.BOX)
        left = (self.width - width) / 2 + (self.offset[0] + rng.gauss(0, 0.015)) * self.width
        image.paste(glyph, (round(left), round((self.height - height) / 2 + self.offset[1] * self.height)), glyph)
        return image

    def _add_plate(self, image: Image.Image) -> Colour:
        """A sign, keycap or stone for a digit to stand on, the same for every digit."""
        rng = random.Random(self.seed)
        colour = any_colour(rng)
        size = round(self.width * rng.uniform(0.55, 0.95)), round(self.height * rng.uniform(0.65, 0.95))
        plate = Face(colour, colour, bevel=rng.choice([0, 0.1]), light=(35, -35), grain=rng.uniform(0, 14))
        shape = Face((255,) * 3, (0,) * 3, radius=rng.uniform(0, 0.5)).drawn(*size, 0).convert("L")
        if rng.random() < 0.4:
            shape = glyphs.picture(rng, self.fonts, colour).getchannel("A").resize(size)
            shape = shape.filter(ImageFilter.BoxBlur(size[0] / 10)).point(lambda level: 4 * level)
        image.paste(plate.drawn(*size, self.seed), ((self.width - size[0]) // 2, (self.height - size[1]) // 2), shape)
        return colour

    def board(self, rows: list[str]) -> Image.Image:
        """Draws these rows of board text as a whole board."""
        rng = self.rng
        is_merged = self.family == "merged"
        tiles = [
            [self.tile("0" if is_merged and cell == "#" else cell, (x + y) % 2) for x, cell in enumerate(row)]
            for y, row in enumerate(rows)
        ]
        pixels = np.array(tiles).transpose(0, 2, 1, 3, 4).reshape(len(rows) * self.height, -1, 3)
        if self.family == "glossy" and rng.random() < 0.6:
            light = np.array([[rng.gauss(0, 22) for _ in range(2)] for _ in range(2)], np.float32)
            light = np.asarray(Image.fromarray(light).resize(pixels.shape[1::-1], Image.Resampling.BILINEAR))
            pixels = (pixels + light[..., None]).clip(0, 255).astype(np.uint8)
        image = Image.fromarray(pixels)
        if is_merged:
            self.kinds["#"] = "blank"
            inset = rng.choice([128, rng.randint(128, 225)])
            image.paste(self.covered.fill, mask=self._region(rows, "#", inset, 255))
        elif self.family == "checker" and rng.random() < 0.7:
            image.paste(shifted(self.covered.fill, -45), mask=self._region(rows, _HIDDEN, 50, 135))
        return image

    def _region(self, rows: list[str], cells: str, least: int, most: int) -> Image.Image:
        """A contour band of the softened shape that some squares make together."""
        shape = Image.fromarray(np.array([[255 * (cell in cells) for cell in row] for row in rows], np.uint8))
        width = shape.width * self.width
        height = shape.height * self.height
        rim = self.height // 4
        shape = shape.resize((width, height), Image.Resampling.NEAREST).crop((-rim, -rim, width + rim, height + rim))
        shape = shape.filter(ImageFilter.BoxBlur(self.height / 8)).crop((rim, rim, width + rim, height + rim))
        return shape.point([255 * (least <= level <= most) for level in range(256)])


def any_skin(rng: random.Random, fonts: Fonts, families: list[str], side: int) -> Skin:
    """A skin from one of these families, each picked as often as FAMILIES says."""
    return Skin(rng, fonts, rng.choices(families, [FAMILIES[family] for family in families])[0], side)
