"""The words for the first probe."""

from cogsweeper.board.position import Position
from cogsweeper.english import counted, percent
from cogsweeper.guessing.first_probe import Start
from cogsweeper.guessing.reasons.rival import is_corner, zero_opens


def first_probe_reasons(position: Position, starts: list[Start], risk: float, promise: str, is_blind: bool) -> str:
    geometry, best = position.geometry, starts[0]
    opens = zero_opens(position)
    names = dict(zip(("square", "rival"), (geometry.name(start.square) for start in starts), strict=False))

    def say(key: str, /, **gaps: object) -> str:
        return position.rules.say(f"guess.{key}", **names | gaps)

    def area(start: Start) -> str:
        return say(
            "area.at-least" if start.area_is_cut_short else "area.about", squares=counted(round(start.area), "square")
        )

    if is_blind:
        return f"{say('first.safe')} {say('first.blind')}"
    if promise == "zero" and not opens:
        return say("first.kept-clear")
    if promise == "zero":
        return say(
            "first.zero-against" if starts[1:] else "first.zero", area=area(best), theirs=f"{starts[-1].area:.0f}"
        )
    neighbours = counted(len(geometry.neighbours(best.square)), "neighbour", spell=True)
    start = say("first.corner" if is_corner(geometry, best.square) else "first.square", neighbours=neighbours)
    key = "first.crowded" if best.zero == 0 else "first.opens" if opens else "first.clear"
    sentences = [
        say(f"first.{promise}", safe=percent(1 - risk)),
        say(key, start=start, chance=percent(best.zero), area=area(best)),
    ]
    if starts[1:] and opens and best.zero > 0:
        other = starts[1]
        sentences.append(
            say(
                "first.rarer" if other.zero < best.zero else "first.as-often",
                area=area(other),
                chance=percent(other.zero),
            )
        )
    return " ".join(sentences)
