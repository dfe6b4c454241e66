"""A sum in words, one small fact a sentence."""

from collections.abc import Container, Iterator, Sequence

from cogsweeper.english import counted, listed, spelled
from cogsweeper.facts.fact import Known
from cogsweeper.proof.arguments.sum_order import Bound, Stage, added, easiest_order
from cogsweeper.proof.arguments.sums import Term, spare, uncancelled
from cogsweeper.proof.arguments.tallies import SetTally, Total
from cogsweeper.proof.wording.lines import Claim, Statement, claims_of
from cogsweeper.proof.wording.phrases import BRIEF, BRIEFEST, Phrases, is_plain_clue, mines_spelled, trigger_of

_LISTED_SQUARES = 8

_LIMITS_RETRACED = 2


def sum_lines(phrases: Phrases, terms: Sequence[Term], known: Known, wanted: Container[int] = ()) -> list[Statement]:
    """A contradiction, if the sum is one; or else what it settles, of which at least the `wanted` squares."""
    fails = spare(terms) < 0
    last = easiest_order(tuple(terms), must_settle=not fails)
    teller = _Teller(phrases, known)
    if last is None:
        return list(teller.all_at_once(terms, fails))
    lines = [*teller.lead_up(last), teller.clash(last) if fails else teller.conclusion(last)]
    return lines if fails else lines + list(teller.working_back(last, wanted))


def sum_name(phrases: Phrases, terms: Sequence[Term]) -> str | None:
    """What players call it."""
    last = easiest_order(tuple(terms), must_settle=True)
    stages = list(last.backwards()) if last else []
    if any(isinstance(term.tally.fact, Total) for term in terms):
        return phrases.say("name.total")
    if any(stage.shape == "compared" for stage in stages):
        return phrases.say("name.alike")
    boxes = (_together(stage) for stage in stages if stage.shape == "box" and len(stage.before) > 1)
    return phrases.say("name.box") if any(phrases.corners(box.plus | box.minus) for box in boxes) else None


def stated(phrases: Phrases, tallies: Sequence[SetTally], known: Known) -> list[Statement]:
    """Each count by itself."""
    teller = _Teller(phrases, known)
    clues = [tally for tally in tallies if teller.is_brief and is_plain_clue(tally.fact)]
    others = (teller.count(tally, tally.squares, tally.counts) for tally in tallies if tally not in clues)
    return [*teller.pointing_at(clues), *others]


def _claim(bound: Bound) -> Claim:
    counts = range(bound.amount, (bound.amount if bound.is_exact else len(bound.plus)) + 1)
    if bound.plus:
        return Claim(bound.plus, counts, bound.minus)
    return Claim(bound.minus, [-count for count in reversed(counts)])


def _together(stage: Stage) -> Bound:
    together = added([earlier.result for earlier in stage.before])
    assert together is not None
    return together


def _compares_two_clues(stage: Stage) -> bool:
    stages = list(stage.backwards())
    is_plain = all(is_plain_clue(each.term.tally.fact) for each in stages)
    return stage.shape == "compared" and len(stages) == 2 and stage.result.is_exact and is_plain


class _Teller:
    def __init__(self, phrases: Phrases, known: Known) -> None:
        self.phrases, self.say, self.known = phrases, phrases.say, known
        self.is_brief = phrases.brevity >= BRIEF

    def subject(self, tally: SetTally) -> str:
        after = "" if tally.is_implied else self.phrases.after(tally.fact, self.known)
        return self.phrases.subject(tally.fact) + after

    def mines(self, count: int) -> str:
        return spelled(count) if self.is_brief else mines_spelled(count)

    def amount(self, bound: Bound) -> str:
        claim = _claim(bound)
        if bound.plus and not bound.is_exact:
            return self.say("amount.least", count=spelled(bound.amount))
        return self.phrases.amount(claim.counts, len(claim.squares))

    def count(self, tally: SetTally, squares: frozenset[int], counts: Sequence[int]) -> Statement:
        """What one fact says of some squares."""
        phrases, fact, claims = self.phrases, tally.fact, [Claim(squares, counts)]
        names, amount = phrases.names(squares), phrases.amount(counts, len(squares))
        if isinstance(fact, Total):
            key = "sum.total" if squares == tally.squares else "sum.total_part"
            return Statement(
                self.say(key, left=phrases.left(tally.counts[0]), amount=amount, squares=names), [fact], claims
            )
        if len(counts) == 1 and counts[0] and squares == tally.squares and self.may_say_more(tally):
            gaps = {"subject": phrases.subject(fact), "count": spelled(counts[0]), "squares": names}
            return Statement(self.say("sum.exact_more", **gaps), [fact], claims)
        gaps = {"subject": self.subject(tally), "squares": names, "amount": amount, "count": self.mines(counts[0])}
        is_window = bool(fact.origin.window) and not (fact.origin.place or trigger_of(fact))
        is_whole = squares == tally.squares and not tally.is_implied
        if tally.is_implied:
            mines = phrases.known_mines(fact, self.known)
            key, gaps["mines"] = "sum.implied_besides" if mines else "sum.implied", phrases.mines_at(mines)
            gaps["amount"] = amount if len(counts) > 1 else mines_spelled(counts[0])
        elif counts[-1] == 0:
            key = "sum.none"
        elif is_whole and is_window and len(squares) > 2:
            key = "sum.whole_most" if counts[0] == 0 else "sum.whole"
        elif counts[0] == 0:
            key, gaps["count"] = "bound.most", self.mines(counts[-1])
        else:
            key = "sum.exact" if len(counts) == 1 else "bound.least" if counts[-1] == len(squares) else "sum.some"
        return Statement(self.say(key, **gaps), [fact], claims)

    def may_say_more(self, tally: SetTally) -> bool:
        """Whether "one more" will do in place of the names of a number's known mines."""
        has_mines = is_plain_clue(tally.fact) and self.phrases.known_mines(tally.fact, self.known)
        return bool(has_mines) and self.phrases.brevity == BRIEFEST

    def pointing_at(self, clues: Sequence[SetTally]) -> Iterator[Statement]:
        """Plain numbers with their needs, and without their squares."""
        alike: dict[tuple[int, bool], list[SetTally]] = {}
        for tally in clues:
            alike.setdefault((tally.counts[0], self.may_say_more(tally)), []).append(tally)
        for (need, says_more), tallies in alike.items():
            subjects = (self.phrases.subject(each.fact) if says_more else self.subject(each) for each in tallies)
            amount = self.say("amount.more", count=spelled(need)) if says_more else spelled(need)
            text = self.say("sum.each" if len(tallies) > 1 else "sum.whole", subject=listed(subjects), amount=amount)
            yield Statement(text, [each.fact for each in tallies], [Claim(each.squares, [need]) for each in tallies])

    def demand(self, term: Term, is_exact: bool = False) -> str:
        """What a term needs or allows in all its squares."""
        tally, need = term.tally, spelled(abs(term.amount))
        if isinstance(tally.fact, Total):
            return self.phrases.left(tally.counts[0])
        if tally.is_implied:
            return self.count(tally, tally.squares, tally.counts).text
        if term.sign < 0 and not (is_exact and term.amount):
            return self.say("sum.allows" if term.amount else "sum.allows_none", subject=self.subject(tally), need=need)
        return self.say(
            "sum.needs" if len(tally.counts) == 1 else "sum.needs_least", subject=self.subject(tally), need=need
        )

    def spill(self, stage: Stage) -> dict[str, str]:
        outside = stage.given_up
        return {
            "demand": self.demand(stage.term, stage.result.is_exact),
            "outside": self.phrases.some_mines(outside),
        }

    def own(self, stage: Stage) -> Statement:
        tally, claim = stage.term.tally, _claim(stage.own)
        if stage.term.sign > 0 and stage.given_up:
            gaps = {"amount": self.amount(stage.own), "squares": self.phrases.names(claim.squares)}
            return Statement(self.say("sum.spill", **self.spill(stage), **gaps), [tally.fact], [claim])
        return self.count(tally, frozenset(claim.squares), claim.counts)

    def lead_up(self, stage: Stage) -> Iterator[Statement]:
        """All that comes before a stage, ending with the one fact that the stage takes up."""
        is_total = isinstance(stage.term.tally.fact, Total)
        clues = []
        for earlier in stage.before:
            tally = earlier.term.tally
            if is_total and self.is_brief and not (earlier.before or earlier.given_up) and is_plain_clue(tally.fact):
                clues.append(tally)
            elif _compares_two_clues(earlier):
                yield self.two_clues_compared(earlier)
            else:
                yield from self.lead_up(earlier)
                yield from self.result(earlier)
        yield from self.pointing_at(clues)
        if len(stage.before) > 1:
            yield self.joined(stage)

    def joined(self, stage: Stage) -> Statement:
        phrases, together = self.phrases, _together(stage)
        claim, amount = _claim(together), self.amount(together)
        sets = spelled(len(stage.before))
        is_plain_list = not any(earlier.before for earlier in stage.before)
        if stage.shape == "box" and (corners := phrases.corners(claim.squares)):
            text = self.say("sum.box", first=corners[0], last=corners[1], amount=amount)
        elif is_plain_list and stage.shape == "inside":
            text = self.say(
                "sum.apart" if isinstance(stage.term.tally.fact, Total) else "sum.in_all", amount=amount, sets=sets
            )
        elif (
            len(claim.squares) <= (_LISTED_SQUARES // 2 if self.is_brief else _LISTED_SQUARES)
            or stage.shape != "inside"
        ):
            text = self.say("sum.together", amount=amount, squares=phrases.names(claim.squares))
        else:
            parts = "+".join(str(abs(earlier.result.amount)) for earlier in stage.before)
            text = self.say("sum.added", amount=amount, parts=parts, sets=sets)
        return Statement(text, (), [claim])

    def result(self, stage: Stage) -> Iterator[Statement]:
        phrases, facts, claim = self.phrases, [stage.term.tally.fact], _claim(stage.result)
        if stage.shape == "alone":
            yield self.own(stage)
        elif stage.shape == "compared":
            yield self.own(stage)
            shared = stage.own.side(stage.term.sign) & _together(stage).side(-stage.term.sign)
            text = self.say("sum.compared", shared=phrases.names(shared), comparison=self.comparison(stage.result))
            yield Statement(text, (), [claim])
        else:
            gaps = {"amount": self.amount(stage.result), "squares": phrases.names(claim.squares)}
            is_spill = stage.term.sign > 0 and stage.given_up
            may_skip_need = not (is_spill or stage.term.tally.is_implied or isinstance(facts[0], Total))
            then = "sum.then_needs" if stage.term.sign > 0 or stage.result.is_exact else "sum.then_allows"
            if stage.shape == "inside" and may_skip_need and self.is_brief:
                yield Statement(self.say(then, subject=self.subject(stage.term.tally), **gaps), facts, [claim])
            elif stage.shape == "inside":
                key = "sum.leaves_spill" if is_spill else "sum.leaves"
                yield Statement(self.say(key, **self.spill(stage), **gaps), facts, [claim])
            elif stage.shape == "box":
                own = self.own(stage)
                yield Statement(self.say("sum.rest", count=own.text.rstrip("."), **gaps), facts, [*own.claims, claim])
            else:
                new, old = (phrases.names(_together(stage).side(sign * stage.term.sign)) for sign in (1, -1))
                if may_skip_need and self.is_brief:
                    clause = self.say(then, subject=self.subject(stage.term.tally), **gaps).rstrip(".")
                    yield Statement(self.say("sum.then_swapped", new=new, old=old, clause=clause), facts, [claim])
                else:
                    yield self.own(stage)
                    yield Statement(self.say("sum.swapped", new=new, old=old, **gaps), (), [claim])

    def two_clues_compared(self, stage: Stage) -> Statement:
        tallies = sorted(
            (each.term.tally for each in (stage, *stage.before)), key=lambda each: each.fact.origin.clue or 0
        )
        first, second = (spelled(tally.counts[0]) for tally in tallies)
        text = self.say(
            "sum.same_need" if first == second else "sum.other_need",
            subjects=listed(map(self.subject, tallies)),
            first=first,
            second=second,
            shared=self.phrases.names(tallies[0].squares & tallies[1].squares),
            comparison=self.comparison(stage.result),
        )
        return Statement(text, [tally.fact for tally in tallies], [_claim(stage.result)])

    def comparison(self, bound: Bound) -> str:
        more, fewer = (bound.plus, bound.minus) if bound.amount >= 0 else (bound.minus, bound.plus)
        if bound.is_exact and bound.amount == 0 and len(more) == len(fewer) == 1:
            return self.say("compare.alike", squares=self.phrases.names(more | fewer))
        limit = "exact" if bound.is_exact else "least" if bound.amount >= 0 else "most"
        key = f"compare.{limit}" if bound.amount else f"compare.same_{limit}"
        return self.phrases.hold(
            more, self.say(key, count=spelled(abs(bound.amount)), others=self.phrases.names(fewer))
        )

    def conclusion(self, last: Stage) -> Statement:
        phrases, (tally, sign), rest = self.phrases, last.term, last.given_up
        settled = dict.fromkeys(rest, sign > 0)
        gaps = {"conclusion": phrases.conclusion(settled), "squares": counted(len(rest), "square", spell=True)}
        if isinstance(tally.fact, Total):
            key = "sum.total_full" if sign > 0 else "sum.total_used"
            text = self.say(key, left=phrases.left(tally.counts[0]), others=phrases.others(rest), **gaps)
        elif tally.is_implied or not last.before or (sign > 0 and len(tally.counts) > 1):
            text = self.say("sum.so", demand=self.demand(last.term), **gaps)
        else:
            key = "bound.mines" if sign > 0 else "bound.safe"
            if len(rest) == 1:
                gaps["squares"] = phrases.names(rest)
            text = self.say(key, subject=self.subject(tally), need=spelled(abs(last.term.amount)), **gaps)
        return Statement(text, [tally.fact], claims_of(settled))

    def clash(self, last: Stage) -> Statement:
        rest, demand = last.given_up, self.demand(last.term)
        if last.term.sign < 0:
            is_some_left = isinstance(last.term.tally.fact, Total) and last.term.amount
            text = self.say("sum.clash_only" if is_some_left else "sum.clash", demand=demand)
        elif not rest:
            text = self.say("sum.clash_nowhere", demand=demand)
        else:
            few = len(rest) <= _LISTED_SQUARES
            room = self.phrases.names(rest) if few else counted(len(rest), "square")
            text = self.say(
                "sum.clash_room", demand=demand, squares=room, more=spelled(last.term.amount + _together(last).amount)
            )
        return Statement(text, [last.term.tally.fact], role="contradiction")

    def working_back(self, last: Stage, wanted: Container[int]) -> Iterator[Statement]:
        """The last count had nothing to spare, so every bound on the way is met exactly."""
        told, retraced = set(last.given_up), []
        for stage in last.backwards():
            if any(square in wanted for square in stage.given_up - told):
                retraced.append((stage, dict.fromkeys(stage.given_up - told, stage.term.sign > 0)))
                told |= stage.given_up
        facts = [stage.term.tally.fact for stage in last.backwards()]
        is_wide = any(len(stage.own.side(stage.term.sign)) > _LISTED_SQUARES for stage, _ in retraced)
        if is_wide or len(retraced) > (0 if self.phrases.brevity == BRIEFEST else _LIMITS_RETRACED):
            settled = {square: mine for _, each in retraced for square, mine in each.items()}
            yield Statement(
                self.say("sum.back_all", conclusion=self.phrases.conclusion(settled)), facts, claims_of(settled)
            )
            return
        for index, (stage, settled) in enumerate(retraced):
            kept, mines = stage.own.side(stage.term.sign), abs(stage.own.amount)
            clause = self.say(
                "sum.back_mines" if stage.term.sign > 0 else "sum.back_safe",
                squares=self.phrases.names(kept),
                count=spelled(mines),
                subject=self.phrases.subject(stage.term.tally.fact),
                conclusion=self.phrases.conclusion(settled),
            )
            text = self.say("sum.back_again" if index else "sum.back", clause=clause)
            yield Statement(text, facts, [Claim(kept, [mines]), *claims_of(settled)])

    def all_at_once(self, terms: Sequence[Term], fails: bool) -> Iterator[Statement]:
        """For a sum that cannot be taken a small fact at a time, as when it counts a square twice."""
        phrases, left_over = self.phrases, uncancelled(terms)
        for term in dict.fromkeys(terms):
            tally = term.tally
            bound = range(term.amount, len(tally.squares) + 1) if term.sign > 0 else range(1 - term.amount)
            yield self.count(tally, tally.squares, tally.counts if len(tally.counts) == 1 else bound)

        def twice(words: str, times: int) -> str:
            return words if times == 1 else self.say("sum.times", what=words, times=spelled(times))

        def side(sign: int) -> dict[str, str]:
            own = [term for term in terms if term.sign == sign]
            subjects = (twice(phrases.subject(term.tally.fact), own.count(term)) for term in dict.fromkeys(own))
            extra = (twice(phrases.name(s), abs(net)) for s, net in sorted(left_over.items()) if net * sign > 0)
            return {
                "subjects": listed(subjects),
                "count": str(abs(sum(term.amount for term in own))),
                "extra": listed(extra) or self.say("sum.no_square"),
            }

        yield Statement(self.say("sum.first_side", **side(1)))
        yield Statement(self.say("sum.second_side", **side(-1)))
        yield Statement(self.say("sum.same_squares", first=side(1)["extra"], second=side(-1)["extra"]))
        gap = sum(term.amount for term in terms)
        settled = {square: net > 0 for square, net in left_over.items()}
        if fails:
            yield Statement(self.say("sum.gap_fails", gap=gap), role="contradiction")
        else:
            yield Statement(
                self.say("sum.gap", gap=gap, conclusion=phrases.conclusion(settled)), (), claims_of(settled)
            )
