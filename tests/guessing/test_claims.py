"""Each claim in the words for a guess, read back out of the English and held to a list of every layout."""

import random
import re
from collections import Counter
from itertools import combinations

import networkx as nx
import pytest
from support import board, rules_from

from cogsweeper.guessing.guess import choose_guess, compared_with_the_guess
from cogsweeper.guessing.reasons.phrases import GuessPhrases

SPELLED = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]
GAPS = {
    "S": r"([A-Z]\d+)",
    "L": r"((?:[A-Z]\d+(?:, | and | or ))*(?:[A-Z]\d+|\d+ more))",
    "P": r"((?:under |over )?[\d.]+)%",
    "N": rf"([\d.,]+|{'|'.join(SPELLED)})",
}
CHECKS = []


class Truth:
    """Every layout of a small classic position."""

    def __init__(self, position):
        self.position, self.geometry = position, position.geometry
        self.around = {square: set(self.geometry.neighbours(square)) for square in self.geometry.squares}
        self.layouts = [
            mines
            for mines in map(frozenset, combinations(position.covered, position.total))
            if all(len(self.around[clue] & mines) == position.cells[clue] for clue in position.clues)
        ]
        self.odds = {square: self.mean([square]) for square in position.covered}
        self.undecided = {square for square, risk in self.odds.items() if 0 < risk < 1}

    def mean(self, squares, layouts=None):
        layouts = layouts or self.layouts
        return sum(len(layout.intersection(squares)) for layout in layouts) / len(layouts)

    def with_a_mine(self, square):
        return [layout for layout in self.layouts if square in layout]

    def sees(self, square):
        return self.around[square] & self.undecided

    def outcomes(self, square):
        """By number: its chance if the square is safe, and the risks of the other undecided squares then."""
        safe = [layout for layout in self.layouts if square not in layout]
        by_number = {}
        for layout in safe:
            by_number.setdefault(len(self.around[square] & layout), []).append(layout)
        return {
            number: (
                len(layouts) / len(safe),
                {other: self.mean([other], layouts) for other in self.undecided - {square}},
            )
            for number, layouts in by_number.items()
        }

    def progress(self, square):
        return sum(chance for chance, risks in self.outcomes(square).values() if is_helpful(risks))

    def tells_more(self, square, number):
        """Whether this number wins, or frees a square whose own number is not known yet."""
        _, risks = self.outcomes(square)[number]
        layouts = [each for each in self.layouts if square not in each and len(self.around[square] & each) == number]
        is_alive = any(len({len(self.around[safe] & each) for each in layouts}) > 1 for safe in freed(risks))
        return is_alive or is_settled(risks)

    def leads_on(self, square):
        return sum(chance for number, (chance, _) in self.outcomes(square).items() if self.tells_more(square, number))

    def twins(self, members, witnesses=()):
        """The layouts whose mines on these squares could be swapped with no number on any other square changing."""
        layouts = set(self.layouts)
        return [
            layout
            for layout in self.layouts
            if layout.issuperset(witnesses)
            and (twin := layout.symmetric_difference(members)) in layouts
            and all(
                len(around & layout) == len(around & twin)
                for square, around in self.around.items()
                if square not in layout | twin
            )
        ]


def freed(risks):
    return {square for square, risk in risks.items() if risk == 0}


def is_settled(risks):
    return set(risks.values()) <= {0, 1}


def is_helpful(risks):
    return bool(freed(risks)) or is_settled(risks)


class Figure(str):
    def shows(self, value, unit=100):
        if self.startswith(("under", "over")):
            return 0 < (value if self.startswith("under") else 1 - value) < 0.001
        places = len(self.partition(".")[2])
        is_certain = unit == 100 and float(self) in (0, 100)
        return abs(float(self) - unit * value) <= (1e-7 if is_certain else 0.5 / 10**places + 1e-7)


class Listed(set):
    more = 0

    def are(self, squares):
        return self <= squares and len(self) + self.more == len(squares)


def parsed(kind, text, geometry):
    if kind == "S":
        return geometry.find(text)
    if kind == "L":
        squares = Listed(map(geometry.find, re.findall(r"[A-Z]\d+", text)))
        squares.more = sum(map(int, re.findall(r"(\d+) more", text)))
        return squares
    if kind == "N" and "." not in text:
        return SPELLED.index(text) if text in SPELLED else int(text.replace(",", ""))
    return Figure(text)


def claim(pattern):
    """In the pattern, <S> is a square, <L> a list of them, <P> a percentage, <N> a number, and <T> any text."""
    kinds = re.findall(r"<([SLPNT])>", pattern)
    expression = re.sub(r"<([SLPNT])>", lambda gap: GAPS.get(gap[1], "(.*?)"), pattern)

    def register(check):
        CHECKS.append((check, re.compile(expression), kinds))
        return check

    return register


@claim(r"\b<S> is (?:only |safer \()?<P> safe")
def safety(truth, square, safe):
    assert safe.shows(1 - truth.odds[square])


@claim(r"<S> is [\d.]+% safe, a global guess: it is one of <N> squares that no number touches, which share about <N> ")
def interior(truth, square, count, mines):
    unseen = [each for each in truth.undecided if truth.around[each].isdisjoint(truth.position.clues)]
    assert square in unseen
    assert count == len(unseen)
    assert Figure(mines).shows(truth.mean(unseen), unit=1)


@claim(r"he <N> at <S> (?:still needs|needs|touches [^.]*?needs only) <N> mines? among <T>(?:\.|, and the|, so)")
def needs(truth, number, clue, need, among):
    seen = truth.sees(clue)
    assert truth.position.cells[clue] == number
    assert {len(seen & layout) for layout in truth.layouts} == {need}
    assert among in (f"{SPELLED[len(seen)]} squares", truth.position.in_words(seen))


@claim(r"at <S> (?:still )?needs [^.]*?, and the \d at <S> accounts for <N> of them, which leaves <N> among <L>")
def remainder(truth, clue, inner, taken, left, squares):
    assert truth.sees(inner) < truth.sees(clue)
    assert squares.are(truth.sees(clue) - truth.sees(inner))
    assert {(len(truth.sees(inner) & each), len(squares & each)) for each in truth.layouts} == {(taken, left)}


@claim(r"n <P> of layouts there is a mine at <L>")
def where_the_mine_is(truth, chance, squares):
    assert chance.shows(sum(bool(squares & layout) for layout in truth.layouts) / len(truth.layouts))


@claim(r"<L> hold <N> mines on average")
def held_on_average(truth, squares, mines):
    assert mines.shows(truth.mean(squares), unit=1)


@claim(r"<L>(?: hold [\d.]+ mines on average)?, since a mine there also serves <T>\.")
def also_serves(truth, squares, clues):
    served = parsed("L", clues, truth.geometry)
    assert all(truth.around[square] & served for square in squares)


@claim(r"whole board, <S> is a mine in (?:only )?<P> of layouts")
def uneven(truth, square, chance):
    assert chance.shows(truth.odds[square])


@claim(r"A mine at <S> would clear <L>, so <T>\. ")
def cost_of_a_mine(truth, square, cleared, demands):
    layouts = truth.with_a_mine(square)
    assert truth.mean(cleared, layouts) == 0
    for demand in demands.split(", and the "):
        clue, wanted = re.fullmatch(r"(?:the )?\d at (\w+) would (.*)", demand).groups()
        seen = truth.sees(truth.geometry.find(clue))
        if among := re.fullmatch(r"still need (\w+) mines? among (.*)", wanted):
            assert truth.mean(seen, layouts) == SPELLED.index(among[1])
            assert among[2].endswith("squares") or truth.mean(
                parsed("L", among[2], truth.geometry), layouts
            ) == truth.mean(seen)
        else:
            forced = parsed("L", wanted, truth.geometry)
            assert forced <= seen
            assert truth.mean(forced, layouts) == len(forced) == truth.mean(seen)


@claim(r"With a mine at <S>, <T>\. Fewer layouts have all of that")
def chain(truth, square, links):
    layouts = truth.with_a_mine(square)
    for clue, cleared in re.findall(rf"at {GAPS['S']} would be full and clear {GAPS['L']}", links):
        assert parsed("L", cleared, truth.geometry) <= truth.sees(truth.geometry.find(clue))
        assert truth.mean(parsed("L", cleared, truth.geometry), layouts) == 0
    for clue, names in re.findall(rf"at {GAPS['S']} would need (?:another mine,|mines) at {GAPS['L']}", links):
        forced = parsed("L", names, truth.geometry)
        assert forced <= truth.sees(truth.geometry.find(clue))
        assert truth.mean(forced, layouts) == len(forced)


@claim(r"The other <P> is split among <L>, of which <S> takes <P>")
def the_rest(truth, chance, squares, square, risk):
    assert chance.shows(truth.mean(squares))
    assert square in squares
    assert risk.shows(truth.odds[square])


@claim(r"There are <N> equally likely ways to meet <T> together, and <S> is a mine in <N>\.")
def ways_counted(truth, ways, clues, square, with_a_mine):
    seen = set().union(*map(truth.sees, parsed("L", clues, truth.geometry)))
    fillings = Counter(layout & seen for layout in truth.layouts)
    assert (len(fillings), sum(square in each for each in fillings)) == (ways, with_a_mine)
    assert len(set(fillings.values())) == 1


@claim(r"If <S> (?:is safe|shows)(?:(?!If ).)*?It is the count of mines left that frees <L>")
def freed_by_the_total(truth, square, squares):
    links = nx.Graph((clue, seen) for clue in [square, *truth.position.clues] for seen in truth.sees(clue))
    links.add_node(square)
    assert squares.isdisjoint(nx.node_connected_component(links, square))
    assert squares <= set().union(*(freed(risks) for _, risks in truth.outcomes(square).values()))


@claim(r"A mine at <S> would leave at most <N> for <L>, so the \d at <S> would need at least <N> mines? elsewhere")
def shortfall(truth, square, left, shared, clue, need):
    for layout in truth.with_a_mine(square):
        assert len(shared & layout) <= left
        assert len((truth.sees(clue) - shared) & layout) >= need


@claim(r"wins (?:at least )?<N> of the [^:]* wins only <N> [^:]*: they lose <P> of games after <S>, and <P> after <S>")
def later_guesses(truth, wins, rival_wins, ours, square, theirs, rival):
    for each, won, lost in ((square, wins, ours), (rival, rival_wins, theirs)):
        assert lost.shows(1 - won / (len(truth.layouts) - len(truth.with_a_mine(each))))


@claim(r"One mine at <L> does the work of two, so it lies there in <P> of layouts")
def does_the_work_of_two(truth, squares, chance):
    assert all(len(truth.around[square].intersection(truth.position.clues)) > 1 for square in squares)
    where_the_mine_is(truth, chance, squares)


@claim(r"<L> are (?:safe together or mines together|all safe or all mines)")
def all_or_none(truth, squares):
    assert {len(squares & layout) for layout in truth.layouts} == {0, len(squares)}


@claim(r"\b<S> is as safe, but (?:with [^,]*, )?<S> ")
def is_no_twin(truth, rival, square):
    assert truth.with_a_mine(rival) != truth.with_a_mine(square)


@claim(r"If <S> is safe, (?=an? \d)<T>\.(?: |$)")
def numbers(truth, square, clauses):
    untold = truth.outcomes(square)
    for clause in clauses.split("; "):
        if clause == "no other number frees anything":
            assert untold and not any(is_helpful(risks) for _, risks in untold.values())
            continue
        if clause == "every other number gives a safe move too":
            assert untold and all(is_helpful(risks) for _, risks in untold.values())
            continue
        if rest := re.fullmatch(rf"(.*) \({GAPS['P']}\) gives a safe move too", clause):
            outcomes = [untold.pop(int(number)) for number in re.findall(r"\d", rest[1])]
            assert all(is_helpful(risks) for _, risks in outcomes)
            assert Figure(rest[2]).shows(sum(chance for chance, _ in outcomes))
            continue
        number, figure, effect = re.fullmatch(rf"an? (\d) \({GAPS['P']}(?: of the time)?\) (.*)", clause).groups()
        chance, risks = untold.pop(int(number))
        assert Figure(figure).shows(chance)
        if effect == "opens an area":
            assert number == "0"
        elif effect == "settles the whole board":
            assert is_settled(risks)
        elif then := re.fullmatch(rf"frees nothing, and the safest square is then {GAPS['S']}, at {GAPS['P']}", effect):
            assert not freed(risks)
            assert risks[truth.geometry.find(then[1])] == pytest.approx(min(risks.values()))
            assert Figure(then[2]).shows(1 - min(risks.values()))
        else:
            assert parsed("L", effect, truth.geometry).are(freed(risks))
            assert ("nothing new" in effect) != truth.tells_more(square, int(number))


@claim(r"If <S> shows an? <N> \(<P> of the time\), that frees <L> as well")
def frees_more(truth, square, number, figure, squares):
    outcomes = truth.outcomes(square)
    chance, risks = outcomes[number]
    assert figure.shows(chance)
    assert squares.are(freed(risks) - set.intersection(*(freed(each) for _, each in outcomes.values())))


@claim(r"If <S> is safe, then whatever it shows, [^.]*\. What it frees would tell nothing new")
def never_of_use(truth, square):
    assert truth.leads_on(square) == 0


@claim(r"If <S> is safe, then whatever it shows, [^.]*\. But after <T> \(<P> of the time\), what it frees would")
def of_no_use(truth, square, numbers, chance):
    assert not any(truth.tells_more(square, int(number)) for number in re.findall(r"\d", numbers))
    assert chance.shows(1 - truth.leads_on(square))


@claim(r"If <S> is safe, then whatever it shows, <T>(?:, and )?<L> (?:is|are) safe\.")
def whatever_it_shows(truth, square, mines, safe):
    outcomes = [risks for _, risks in truth.outcomes(square).values()]
    assert safe.are(set.intersection(*map(freed, outcomes)))
    assert all(risks[mine] == 1 for risks in outcomes for mine in parsed("L", mines, truth.geometry))


@claim(r"If <S> is safe, that settles the whole board")
def settles_everything(truth, square):
    assert all(is_settled(risks) for _, risks in truth.outcomes(square).values())


@claim(r"\b<S> (?:is [^.]*?(?:\.\d[^.]*?)?)?can only show an? <N>")
def dead(truth, square, number):
    assert list(truth.outcomes(square)) == [number]


@claim(r"\b<S> gives a safe move <P> of the time")
def our_progress(truth, square, chance):
    assert chance.shows(truth.progress(square))


@claim(r"\b<S> always gives a safe move")
def always_progress(truth, square):
    assert truth.progress(square) == pytest.approx(1)


@claim(r"gives a safe move(?: [\d.]+% of the time)?, and <S> only <P>")
def their_progress(truth, square, chance):
    assert chance.shows(truth.progress(square))


@claim(r"gives a safe move(?: [\d.]+% of the time)?, and <S> never does")
def no_progress(truth, square):
    assert truth.progress(square) == 0


@claim(r"ith <N> undecided neighbours? against <N>, <S> gives [^,]*, and <S>")
def fewer_neighbours(truth, ours, theirs, square, rival):
    assert (ours, theirs) == (len(truth.sees(square)), len(truth.sees(rival)))


@claim(r"\b<S> gives a useful safe move <P> of the time, (?:and|while) <S> <T>(?:%| squares whose)")
def leads_on(truth, square, ours, rival, theirs):
    assert ours.shows(truth.leads_on(square))
    assert Figure("0" if theirs == "frees only" else theirs.removeprefix("only ")).shows(truth.leads_on(rival))


@claim(r"\b<S> frees <N> squares on average, and <S> only <N>\.")
def mean_freed(truth, *figures):
    for square, mean in (figures[:2], figures[2:]):
        assert mean.shows(sum(chance * len(freed(risks)) for chance, risks in truth.outcomes(square).values()), unit=1)


@claim(r"\b<S> leaves a next guess that is <P> safe on average, and <S> only <P>")
def next_guess(truth, square, ours, rival, theirs):
    for each, safety in ((square, ours), (rival, theirs)):
        outcomes = truth.outcomes(each).values()
        risk = sum(chance * min(risks.values()) for chance, risks in outcomes if not is_helpful(risks))
        assert safety.shows(1 - risk / (1 - truth.progress(each)))


@claim(r"\b<S> frees squares less often, but [^.]* next guess is <P> safe on average, against <P> after <S>")
def next_guess_though(truth, square, ours, theirs, rival):
    assert truth.progress(square) < truth.progress(rival)
    next_guess(truth, square, ours, rival, theirs)


@claim(r"<N> at <S> frees <S>, with only <N> [^.]*? against <N> for the best square that an? <N> at <S> frees")
def tighter(truth, number, square, tightest, ours, theirs, their_number, rival):
    def in_doubt(guess, shown):
        _, risks = truth.outcomes(guess)[shown]
        return {safe: sum(0 < risks.get(each, 0) < 1 for each in truth.around[safe]) for safe in freed(risks)}

    assert in_doubt(square, number)[tightest] == ours < theirs
    assert min(filter(None, in_doubt(rival, their_number).values())) == theirs


@claim(r"\b<S> shows an? <N> as much as <P> of the time, while the commonest number at <S>, an? <N>, comes only <P>")
def commonest(truth, *figures):
    for square, number, figure in (figures[:3], figures[3:]):
        chances = {shown: chance for shown, (chance, _) in truth.outcomes(square).items()}
        assert figure.shows(chances[number])
        assert chances[number] == max(chances.values())


@claim(r"<L> are a 50/50 that nothing can ever settle: (?:no number|their mines)")
def never_settled(truth, members):
    assert truth.twins(members) == truth.layouts


@claim(r"Any layout with a mine at <S> <T>fits just as well with <T>, and no number could ever tell")
def whenever_a_mine(truth, square, witnesses, swapped):
    members = parsed("L", swapped, truth.geometry) | {square}
    twins = truth.twins(members, parsed("L", witnesses, truth.geometry))
    assert all(layout in twins for layout in truth.layouts if square in layout)


@claim(r"In <P> of layouts, (?:a mine|mines) at <L> seals? <L> into a 50/50")
def looming(truth, chance, witnesses, members):
    assert chance.shows(len(truth.twins(members, witnesses)) / len(truth.layouts))


@claim(r"In <P> of layouts, [^.]*\. Half of those [^.]*, so <S> really costs at most <P>, not its full risk of <P>")
def lost_anyway(truth, chance, square, added, risk):
    assert risk.shows(truth.odds[square])
    assert float(added) == pytest.approx(float(risk) - float(chance) / 2, abs=0.15)


@claim(r"of the <N> layouts that fit \([\d.]+%\), (?:and no square|the most)")
def layouts_that_fit(truth, count):
    assert count == len(truth.layouts)


def check(truth, text, mentions, seen):
    assert set(re.findall(r"\b[A-Z]\d+\b", text)) == set(mentions), text
    for holds, expression, kinds in CHECKS:
        for match in expression.finditer(text):
            gaps = [parsed(kind, gap, truth.geometry) for kind, gap in zip(kinds, match.groups(), strict=True)]
            try:
                holds(truth, *gaps)
            except AssertionError as error:
                raise AssertionError(f"{match[0]!r} is false in {text!r} on {truth.position.cells}") from error
            seen[holds.__name__] += 1


def stuck_truths(rules, count, seed):
    """Small boards with a few squares probed, and then every safe one."""
    rng = random.Random(seed)
    while count:
        width, height = rng.choice([(4, 3), (4, 4), (5, 3), (7, 2)])
        mines = set(rng.sample(range(width * height), rng.randint(3, 5)))
        around = board("/".join(["#" * width] * height)).geometry.neighbours
        probes = set(rng.sample(sorted(set(range(width * height)) - mines), rng.randint(2, 4)))
        opened = set()
        while probes:
            opened |= probes
            cells = "".join(
                str(len(mines & set(around(each)))) if each in opened else "#" for each in range(width * height)
            )
            truth = Truth(board("/".join(re.findall("." * width, cells)), len(mines), rules))
            probes = freed(truth.odds)
        if truth.undecided:
            count -= 1
            yield truth


def test_every_claim_about_a_guess_is_true():
    # A board that is small enough to list is also small enough to search, so two players are held back from that.
    players = ["{}", "{solve_layouts: 0, search_layouts: 0}", "{solve_layouts: 0}"]
    seen = Counter()
    for seed, (player, count) in enumerate(zip(players, (40, 160, 20), strict=True)):
        for truth in stuck_truths(rules_from(f"guessing: {player}"), count, seed):
            guess = choose_guess(truth.position, truth.odds, None)
            check(truth, guess.text, guess.mentions, seen)
            for square in sorted(truth.undecided)[::3]:
                phrases = GuessPhrases(truth.position)
                text = " ".join(compared_with_the_guess(phrases, truth.odds, None, square))
                assert guess.square in text or "this one is the best guess" in text
                check(truth, " ".join([phrases.name(square), text]), phrases.mentions(), seen)
    truth = Truth(board("1#1##/#2###/#####", 3, rules_from(f"guessing: {players[1]}")))
    guess = choose_guess(truth.position, truth.odds, None)
    check(truth, guess.text, guess.mentions, seen)
    assert set(seen) == {holds.__name__ for holds, _, _ in CHECKS}
