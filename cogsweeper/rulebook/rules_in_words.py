"""What a variant's rules say, for a player to read."""

from cogsweeper.rulebook.shapes import LINE_NAMES
from cogsweeper.rulebook.source import Source
from cogsweeper.rulebook.unknowns import DIRECTIONS
from cogsweeper.rulebook.variant import ConnectSpec, CountSpec, Declaration, GroupsSpec, RuleSpec
from cogsweeper.rulebook.wording import Wording, capitalised


def quoted_text(say: str, words: Wording) -> str:
    """A rule file's own sentence, translated if it can be, and without its full stop."""
    return words.without_stop(words.translated(say))


def rule_in_words(rule: RuleSpec, words: Wording) -> str:
    """The rule's `say`, or else a description worked out from the rule. It has no full stop."""
    if rule.say:
        return quoted_text(rule.say, words)
    if isinstance(rule, Declaration):
        return capitalised(_unknown(rule, words))
    if rule.each:
        place = _place(rule.each, words)
        key = "described.each_where" if rule.where else "described.each"
        return words.say(key, place=place, where=rule.where, holds=rule.holds)
    if rule.tile:
        return words.say("described.tile", size=len(rule.tile))
    if rule.connect:
        return _connection(rule.connect, words)
    if rule.groups:
        return _groups(rule.groups, words)
    assert rule.count is not None
    return capitalised(_count(rule.count, words))


def clue_meaning(source: Source, words: Wording) -> str | None:
    """How this file changes what a clue means. None if it leaves that alone."""
    board = source.file.board
    # A board's squares are there to be seen, and need no words.
    is_told = board and (board.say or not board.squares)
    parts = [part for part in (board if is_told else None, source.file.clue) if part]
    if not parts:
        return None
    said = [part.say for part in parts if part.say] or [source.file.about or ""]
    sentences = [quoted_text(text, words) for text in said if text]
    if not sentences:
        return words.say("described.clue", name=source.file.name)
    return words.paragraph([*map(words.sentence, sentences[:-1]), sentences[-1]])


def _place(shape: object, words: Wording) -> str:
    is_named = shape in (*LINE_NAMES, "mine", "safe", "square", "board")
    return words.say(f"described.place.{shape if is_named else 'block'}")


def _unknown(rule: Declaration, words: Wording) -> str:
    owner = rule.unknown.each
    place = words.say(f"described.place.{'safe' if owner == 'clue' else owner}")
    values = rule.unknown.values
    if values is None:
        return words.say("described.unknown.truth", place=place, name=rule.name)
    if values == DIRECTIONS:
        return words.say("described.unknown.direction", place=place, name=rule.name)
    if isinstance(values, str):
        return words.say("described.unknown.range", place=place, name=rule.name, values=values)
    listed = words.listed(map(str, values), "or", most=len(values))
    return words.say("described.unknown.number", place=place, name=rule.name, values=listed)


def _connection(spec: ConnectSpec, words: Wording) -> str:
    key = "described.reach_edge" if spec.to else "described.one_group"
    rule = words.say(key, members=words.say(f"described.{spec.what}"))
    return rule if spec.loops else words.say("described.no_loop", rule=rule)


def _groups(spec: GroupsSpec, words: Wording) -> str:
    members = words.say(f"described.{spec.what}")
    if spec.fleet:
        sizes = words.listed((str(len(piece)) for piece in spec.fleet), most=len(spec.fleet))
        return words.say("described.fleet", members=members, sizes=sizes)
    if spec.size:
        return words.say("described.sizes", members=members, sizes=words.listed(map(str, spec.size), "or"))
    return words.say("described.shapes", members=members)


def _count(spec: CountSpec, words: Wording) -> str:
    if spec.totals == "share":
        return words.say("described.share", place=_place(spec.window, words))
    counts = words.listed(map(str, spec.totals), "or")
    if spec.window is not None:
        return words.say("described.window", place=_place(spec.window, words), counts=counts)
    shape = spec.around_mine or spec.around_safe
    if isinstance(shape, str):
        where = words.say(f"described.around.{shape if shape in ('sides', 'corners') else 'king'}")
    else:
        offsets = [str(list(offset)) for offset in shape or ()]
        where = words.say("described.around.offsets", offsets=words.listed(offsets, most=len(offsets)))
    centre = _place("mine" if spec.around_mine else "safe", words)
    return words.say("described.around", place=centre, counts=counts, where=where)
