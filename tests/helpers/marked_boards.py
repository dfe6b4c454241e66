"""Random games, and what befalls their screenshots: pointers, pen strokes, click markers, scaling and JPEG."""

import io

from PIL import Image, ImageDraw, ImageFilter

PENS = ["#ff0000", "#1060ff", "#00a020", "#000000", "#ffffff", "#ffe000", "#ff30d0"]
ARROW = [(0, 0), (0, 0.85), (0.2, 0.67), (0.35, 1), (0.48, 0.94), (0.34, 0.62), (0.6, 0.62)]


def random_game(rng, width, height):
    """The rows of a game in progress, in which some of the mines beside numbers are flagged."""
    squares = [(x, y) for y in range(height) for x in range(width)]
    mines = set(rng.sample(squares, len(squares) // 6))
    safe = [square for square in squares if square not in mines]

    def around(x, y):
        return [
            (x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if 0 <= x + dx < width and 0 <= y + dy < height
        ]

    numbers = {square: len(mines.intersection(around(*square))) for square in safe}
    shown = {}
    while len(shown) < len(safe) / 3:
        to_open = [min(rng.sample(safe, 4), key=numbers.get)]
        while to_open:
            square = to_open.pop()
            if square not in shown and numbers[square] == 0:
                to_open += around(*square)
            shown[square] = str(numbers[square])
    flagging = rng.choice([0, 0.3, 0.8])
    known_mines = [mine for mine in sorted(mines) if shown.keys() & around(*mine)]
    shown |= {mine: "F" for mine in known_mines if rng.random() < flagging}
    return ["".join(shown.get((x, y), "#") for x in range(width)) for y in range(height)]


def pointer(draw, rng, x, y, side):
    size = side * rng.uniform(0.6, 1.3)
    fill, outline = rng.sample(["white", "black"], 2)
    corners = [(x + (across - 0.25) * size, y + (down - 0.5) * size) for across, down in ARROW]
    draw.polygon(corners, fill, outline, max(1, round(size / 18)))


def stroke(draw, rng, x, y, side):
    points = [(x, y)]
    for _ in range(rng.randint(1, 3)):
        x, y = x + side * rng.uniform(-2, 2), y + side * rng.uniform(-2, 2)
        points.append((x, y))
    draw.line(points, rng.choice(PENS), max(1, round(side * rng.uniform(0.06, 0.25))))


def ring(draw, rng, x, y, side):
    radius = side * rng.uniform(0.4, 1.8)
    width = max(1, round(side * rng.uniform(0.05, 0.15)))
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), None, rng.choice(PENS), width)


def click_marker(draw, rng, x, y, side):
    radius = side * rng.uniform(0.15, 0.7)
    opacity = rng.choice(["60", "a0", "ff"])
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), rng.choice(PENS) + opacity)


def tooltip(draw, rng, x, y, side):
    draw.rectangle((x, y, x + side * 2.6, y + side * rng.uniform(0.8, 1.4)), "#ffffe1", "black")
    draw.text((x + side / 8, y + side / 8), "Saved at 12", "black", font_size=side / 2.2)


MARKS = [pointer, stroke, ring, click_marker, tooltip]


def marked(image, box, side, rng, mark):
    """A copy of the picture with one of `MARKS` somewhere in the box."""
    image = image.copy()
    x, y = rng.uniform(box[0], box[2]), rng.uniform(box[1], box[3])
    mark(ImageDraw.Draw(image, "RGBA"), rng, x, y, side)
    return image


def degraded(image, box, side, rng):
    """The picture after it has been scaled, and perhaps blurred and saved as a JPEG, and where the box then lies."""
    scale = rng.uniform(min(1, max(0.5, 13 / side)), 1.2)
    size = (round(image.width * scale), round(image.height * scale))
    across, down = size[0] / image.width, size[1] / image.height
    image = image.resize(size, rng.choice([Image.Resampling.BILINEAR, Image.Resampling.LANCZOS]))
    if rng.random() < 0.3:
        image = image.filter(ImageFilter.GaussianBlur(side * scale / 30))
    if rng.random() < 0.7:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=rng.randint(40, 90))
        image = Image.open(file).convert("RGB")
    return image, (box[0] * across, box[1] * down, box[2] * across, box[3] * down)
