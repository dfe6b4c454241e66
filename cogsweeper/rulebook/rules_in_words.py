"""What a variant's rules on layouts say, for a player to read."""

from collections import Counter
from collections.abc import Iterable

from cogsweeper.rulebook.board import BoardSpec
from cogsweeper.rulebook.rule_specs import ConnectSpec, CountSpec, Declaration, GroupsSpec, RuleSpec
from cogsweeper.rulebook.shapes import LINE_NAMES, SQUARE_NAMES, Offset, Shape
from cogsweeper.rulebook.shapes_in_words import ShapeWords
from cogsweeper.rulebook.unknowns import DIRECTIONS
from cogsweeper.rulebook.wording import Wording, capitalised

_SHORTEST_RANGE = 4  # So many counts in a row, or more, are given as "1 to 4".


def quoted_text(say: str, words: Wording) -> str:
    """A rule file's own sentence, translated if it can be, and without its full stop."""
    return words.without_stop(words.translated(say))


def rule_in_words(rule: RuleSpec, board: BoardSpec, words: Wording) -> str:
    """The rule's `say`, or else a description worked out from the rule. It has no full stop.

    An expression cannot be put into words, and is given as it is written.
    """
    if rule.say:
        return quoted_text(rule.say, words)
    return capitalised(_Describer(ShapeWords(board, words), words).rule(rule))


def board_in_words(board: BoardSpec, words: Wording) -> list[str]:
    """The board's `say`, or else how its edges and layers join. A tiling is there to be seen, and needs no words."""
    if board.say:
        return [quoted_text(board.say, words)]
    sentences = []
    if board.layer:
        sentences.append(words.say("described.board.layers", width=board.layer[0], height=board.layer[1]))
    if board.wrap:
        sentences.append(words.say(f"described.board.wrap.{'both' if board.wrap is True else board.wrap}"))
    return sentences


class _Describer:
    """Works out a true sentence for each kind of rule."""

    def __init__(self, shapes: ShapeWords, words: Wording) -> None:
        self._shapes = shapes
        self._words = words

    def rule(self, rule: RuleSpec) -> str:
        if isinstance(rule, Declaration):
            return self._unknown(rule)
        if rule.each:
            return self._formula(rule, rule.each)
        if rule.tile:
            return self._words.say("described.tile", piece=self._shapes.piece(rule.tile))
        if rule.connect:
            return self._connection(rule.connect)
        if rule.groups:
            return self._groups(rule.groups)
        assert rule.count is not None
        return self._count(rule.count)

    def _place(self, shape: Shape, is_turned: bool = True) -> str:
        """All the places of one kind, such as `each row` or `each mine`."""
        if shape in (*LINE_NAMES, *SQUARE_NAMES, "board"):
            return self._words.say(f"described.place.{shape}")
        key = "described.place.piece" if is_turned else "described.place.unturned_piece"
        return self._words.say(key, piece=self._shapes.piece(shape))

    def _formula(self, rule: RuleSpec, each: Shape) -> str:
        words = self._words
        place = self._place(each, is_turned=rule.turned is not False)
        key = "described.each_where" if rule.where else "described.each"
        text = words.say(key, place=place, where=as_formula(rule.where or ""), holds=as_formula(rule.holds or ""))
        if rule.turned:
            text = words.say(f"described.turned.{rule.turned}", rule=text)
        if rule.over != "king":
            text = words.say("described.with_around", rule=text, where=self._shapes.around(rule.over))
        if rule.by != "sides":
            text = words.say("described.with_groups", rule=text, joined=self._shapes.joined(rule.by))
        return text

    def _unknown(self, rule: Declaration) -> str:
        words = self._words
        if rule.unknown.in_total:
            return words.say("described.unknown.in_total")
        owner = rule.unknown.each
        place = words.say(f"described.place.{'safe' if owner == 'clue' else owner}")
        values = rule.unknown.values
        if values is None:
            return words.say("described.unknown.truth", place=place, name=rule.name)
        if values == DIRECTIONS:
            return words.say("described.unknown.direction", place=place, name=rule.name)
        if isinstance(values, str):
            return words.say("described.unknown.range", place=place, name=rule.name, values=as_formula(values))
        return words.say("described.unknown.number", place=place, name=rule.name, values=self._one_of(values))

    def _connection(self, spec: ConnectSpec) -> str:
        words = self._words
        key = "described.reach_edge" if spec.to else "described.one_group"
        rule = words.say(key, members=words.say(f"described.{spec.what}"), joined=self._shapes.joined(spec.by))
        return rule if spec.loops else words.say("described.no_loop", rule=rule)

    def _groups(self, spec: GroupsSpec) -> str:
        words = self._words
        gaps = {"members": words.say(f"described.{spec.what}"), "joined": self._shapes.joined(spec.by)}
        if spec.size:
            sizes = words.plural("noun.square", max(spec.size), count=self._one_of(spec.size))
            return words.say("described.sizes", sizes=sizes, **gaps)
        if spec.shapes:
            return words.say("described.shapes", pieces=words.clauses(self._copies(spec.shapes)), **gaps)
        copies = self._copies(spec.fleet).items()
        pieces = (words.plural("described.copies", count, piece=piece) for piece, count in copies)
        return words.say("described.fleet", pieces=words.clauses(pieces), **gaps)

    def _copies(self, pieces: Iterable[tuple[Offset, ...]]) -> Counter[str]:
        """Each piece in words, with how often it is listed."""
        return Counter(self._words.say("described.a_piece", piece=self._shapes.piece(piece)) for piece in pieces)

    def _count(self, spec: CountSpec) -> str:
        words = self._words
        if spec.totals == "share":
            return words.say(f"described.share.{spec.window}")
        most = max(spec.totals)
        key = "described.exactly" if len(set(spec.totals)) == 1 else "noun.mine"
        mines = words.plural(key, most, count=self._one_of(spec.totals))
        if spec.window is not None:
            return words.say("described.window", place=self._place(spec.window), mines=mines)
        centre = self._place("mine" if spec.around_mine else "safe")
        where = self._shapes.around(spec.around_mine or spec.around_safe or ())
        return words.say("described.around", place=centre, mines=mines, where=where)

    def _one_of(self, numbers: Iterable[int]) -> str:
        """`1, 2 or 4`, or for a long unbroken run, `1 to 4`."""
        ordered = sorted(set(numbers))
        if len(ordered) >= _SHORTEST_RANGE and ordered[-1] - ordered[0] == len(ordered) - 1:
            return self._words.say("amount.range", least=ordered[0], most=ordered[-1])
        return self._words.listed(map(str, ordered), "or", most=len(ordered))


def as_formula(expression: str) -> str:
    """An expression as it stands in a sentence: on one line, and in backquotes."""
    return f"`{' '.join(expression.split())}`"
