"""Answers to a player's questions: why one square is as it is, and hints in three grades.

Both start from the flags that the player has placed rightly, and do not prove those again.
"""

from collections.abc import Collection
from dataclasses import replace

from cogsweeper.agent.advice import advise, can_weigh_guesses
from cogsweeper.agent.summary import nothing_left, starting_flags
from cogsweeper.agent.undecided import why_undecided
from cogsweeper.board.cells import HIDDEN, Mark
from cogsweeper.board.position import Position
from cogsweeper.proof.prover import prove
from cogsweeper.rulebook.wording import capitalised
from cogsweeper.sentences.conditions import condition
from cogsweeper.sentences.phrases import Phrases
from cogsweeper.solver.assessment import Assessment
from cogsweeper.trace.answer import Answer, Move
from cogsweeper.trace.chain import chain_for, resting_on
from cogsweeper.trace.explanation import Explanation
from cogsweeper.trace.record import record_of
from cogsweeper.trace.steps import Step, hardest


def why(position: Position, explanation: Explanation, square: int | str) -> Answer:
    """Why one square is safe, a mine or undecided, given the position's `explanation`."""
    index = position.geometry.find(square) if isinstance(square, str) else square
    heading = position.wording.say("why.heading", square=position.geometry.name(index))
    return _completed(_why(position, explanation, index), heading, position, explanation)


def why_of_unknown(
    position: Position, question: str, asked: list[list[int]], engines: frozenset[str]
) -> tuple[Answer, Explanation]:
    """What a variant's unknown is and why, with as much of the position's explanation as that took.

    `asked` are the options that the `question` names, unknown by unknown.
    """
    from cogsweeper.agent.unknowns import why_unknown

    found = Assessment(position, for_proof=True)
    if found.consistent is False:
        explanation = advise(position, engines, guess=False)
        answer = _impossible(position, explanation)
    else:
        answer = why_unknown(position, found.survey, asked, engines)
        explanation = Explanation(complete=answer.complete, position=record_of(position))
    heading = position.wording.say("why.heading", square=question.strip())
    return _completed(answer, heading, position, explanation), explanation


def hint(position: Position, explanation: Explanation, grade: int) -> Answer:
    """A hint from the position's `explanation`.

    Grade 1 says whether a square is safe, 2 says where to look or to guess, and 3 gives the reason.
    """
    heading = position.wording.say("hint.heading", grade=grade)
    answer = _hint(position, explanation, grade)
    answer.leads_to = _kind_of_move(position, explanation)
    return _completed(answer, heading, position, explanation)


def quick_hint(position: Position, grade: int) -> Answer | None:
    """The same hint as `hint` gives, without proving every certain square and every flag first. None if it takes that.

    It serves the usual case: the kernels can count the position, a square is safe, and no flag is wrong.
    """
    if position.doubts or position.rules.sources or not position.is_plain:
        return None
    found = Assessment(position)
    if not found.is_by_kernel or not found.safe or not found.safe.isdisjoint(position.flags):
        return None
    right = position.geometry.names(found.mines.intersection(position.flags))
    proof = prove(_trusting(position, right), until_safe=True, lists_flags=False, as_seen=position)
    if not proof.steps:
        return None
    say = position.rules.say
    if grade == 1:
        answer = Answer(text=position.wording.paragraph([say("hint.safe_exists"), say("hint.next_where")]))
    elif grade == 2:
        where, clues = _where_to_look(position, hardest(proof.steps))
        answer = Answer(text=position.wording.paragraph([where, say("hint.next_proof")]), squares=clues)
    else:
        answer = _concluding(position, proof.steps, proof.flags, proof.steps[-1].safe, is_safe=True)
    answer.leads_to = "safe"
    heading = position.wording.say("hint.heading", grade=grade)
    return _completed(answer, heading, position, Explanation(position=record_of(position)))


def _kind_of_move(position: Position, explanation: Explanation) -> Move | None:
    """What the hints lead to. None on an impossible or finished board, or where all depends on a doubt."""
    if explanation.safe or explanation.first_probe:
        return "safe"
    if not explanation.consistent or any(moves.safe for moves in explanation.conditional):
        return None
    if _must_guess(position, explanation):
        return "guess"
    if set(explanation.mines).difference(position.geometry.names(position.flags)):
        return "mine"
    is_stuck = explanation.complete and not _is_all_mines(position, explanation) and not position.is_cropped
    return "guess" if is_stuck else None


def _completed(answer: Answer, heading: str, position: Position, explanation: Explanation) -> Answer:
    """Fills in what every answer has: its heading, language, any warning, and the position to verify it against."""
    answer.heading = heading
    answer.text = capitalised(answer.text)
    answer.language = position.rules.language
    answer.trusts_flags = position.trust_flags
    if explanation.warning and explanation.consistent:
        answer.text = position.wording.paragraph([explanation.warning, answer.text])
    answer.consistent = explanation.consistent
    answer.complete = explanation.complete
    if answer.verdict in ("safe", "mine"):
        answer.mine_probability = float(answer.verdict == "mine")
    answer.position = explanation.position
    if answer.right_flags and not position.trust_flags:
        answer.position = record_of(_trusting(position, answer.right_flags))
    return answer


def _why(position: Position, explanation: Explanation, square: int) -> Answer:
    """The answer to `why`, before `_completed` has added what every answer has."""
    say = position.rules.say
    name = position.geometry.name(square)
    cell = position.cells[square]
    if not explanation.consistent:
        return _impossible(position, explanation)
    if cell not in HIDDEN and name in position.doubts:
        text = say("why.in_doubt", condition=condition(position, [name]))
        return Answer(text=text, squares=[name], verdict="undecided", assumes=[name])
    if cell is Mark.MINE:
        return Answer(text=say("why.shown_mine", square=name), squares=[name], verdict="mine")
    if cell not in HIDDEN:
        return Answer(text=say("why.uncovered", square=name), squares=[name], verdict="uncovered")
    if any(name in step.safe + step.mines for step in explanation.steps):
        return _proven(position, explanation, name, only_that=True)
    if explanation.first_probe:
        return Answer(text=say("why.promised", square=name), squares=[name], verdict="safe", mine_probability=0)
    return why_undecided(position, explanation, square)


def _hint(position: Position, explanation: Explanation, grade: int) -> Answer:
    """The answer to `hint`, before `_completed` has added what every answer has."""
    if not explanation.consistent:
        return _impossible(position, explanation)
    if not explanation.safe and any(moves.safe for moves in explanation.conditional):
        return _conditional_hint(position, explanation, grade)
    say = position.rules.say
    wrong = explanation.flags.wrong
    flags = set(position.geometry.names(position.flags))
    unflagged = [mine for mine in explanation.mines if mine not in flags]
    if not explanation.safe and (explanation.first_probe or not unflagged or _must_guess(position, explanation)):
        return _no_safe_move(position, explanation, grade, bool(unflagged))
    warning = ""
    if wrong:
        warning = say("hint.wrong_flag" if len(wrong) == 1 else "hint.wrong_flags", count=len(wrong))
    if grade == 1:
        found = say("hint.safe_exists" if explanation.safe else "hint.mine_exists")
        return Answer(text=position.wording.paragraph([warning, found, say("hint.next_where")]))
    if explanation.safe:
        # A wrong flag is put right first. With no goal, the easiest safe square is proven.
        goal = next((name for name in explanation.safe if name in wrong), None)
    else:
        goal = unflagged[0]
    proof = _proven(position, explanation, goal, only_that=bool(wrong))
    only_mines = "" if explanation.safe or _is_all_mines(position, explanation) else say("hint.no_safe_found")
    if grade == 3:
        proof.text = position.wording.paragraph([proof.text, only_mines])
        return proof
    where, clues = _where_to_look(position, hardest(proof.steps))
    return Answer(text=position.wording.paragraph([warning, only_mines, where, say("hint.next_proof")]), squares=clues)


def _conditional_hint(position: Position, explanation: Explanation, grade: int) -> Answer:
    """The hint for a position whose only safe squares are safe if some doubts were read rightly."""
    say = position.rules.say
    proof = _proven(position, explanation, explanation.conditional[0].safe[0], only_that=False)
    if grade == 3:
        return proof
    found = say("hint.safe_if", condition=condition(position, proof.assumes))
    if grade == 1:
        return Answer(text=position.wording.paragraph([found, say("hint.next_where")]), assumes=proof.assumes)
    where, clues = _where_to_look(position, hardest(proof.steps))
    return Answer(
        text=position.wording.paragraph([found, where, say("hint.next_proof")]), squares=clues, assumes=proof.assumes
    )


def _is_all_mines(position: Position, explanation: Explanation) -> bool:
    return len(explanation.mines) == len(position.covered)


def _must_guess(position: Position, explanation: Explanation) -> bool:
    """For a position with no safe square, whether a guess is the next move even though mines can be flagged.

    It is not where clues have kinds, since flagging a mine may then show a new clue.
    """
    is_stuck = explanation.complete and not _is_all_mines(position, explanation)
    return is_stuck and can_weigh_guesses(position) and not position.rules.kinds


def _where_to_look(position: Position, step: Step) -> tuple[str, list[str]]:
    """A sentence that names the clues, total and rules of a step without giving it away, and the clues' places."""
    say = position.rules.say
    places = []
    if step.clues:
        key = "hint.number" if len(step.clues) == 1 else "hint.numbers"
        places.append(say(key, clues=position.wording.listed(step.clues)))
    if step.uses_total:
        places.append(say("hint.total"))
    if step.placements:
        places.append(say("hint.rules", rules=position.wording.listed(step.rules)))
    settled = step.safe or step.mines or step.confirms
    if step.placements and settled and not step.clues:
        return say("hint.look_near", places=position.wording.listed(places), square=settled[0]), step.clues
    return say("hint.look", places=position.wording.listed(places)), step.clues


def _proven(position: Position, explanation: Explanation, goal: str | None, only_that: bool) -> Answer:
    """The answer that proves the square `goal`, or for None, the safe square that is easiest to prove.

    The proof starts from the player's right flags. With `only_that` the verdict names just the goal, and else all the
    squares like it that the last step settles.
    """
    geometry = position.geometry
    flags = set(geometry.names(position.flags))
    right = flags.intersection(explanation.mines).difference(position.doubts)
    if goal in right and not position.trust_flags:
        # A flag is not explained by itself, nor by others that were worked out from it.
        right -= {mine for step in resting_on(explanation.steps, goal) for mine in step.mines}
    goals = None if goal is None else [geometry.find(goal)]
    proof = prove(_trusting(position, right), goals, until_safe=goal is None, lists_flags=False, as_seen=position)
    steps = proof.steps
    used = proof.flags
    if not steps:
        steps = chain_for(explanation.steps, [goal or explanation.safe[0]])
        used = []
    is_safe = goal is None or goal in steps[-1].safe
    if goal and only_that:
        squares = [goal]
    elif is_safe:
        squares = steps[-1].safe
    else:
        squares = steps[-1].mines
    return _concluding(position, steps, used, squares, is_safe)


def _concluding(position: Position, steps: list[Step], used: list[str], squares: list[str], is_safe: bool) -> Answer:
    """The answer that these squares are safe, or mines, by steps that start from the `used` flags."""
    say = position.rules.say
    flags = set(position.geometry.names(position.flags))
    verdict = Phrases(position).are(squares, is_mine=not is_safe)
    assumes = steps[-1].assumes
    if assumes:
        text = say("doubt.moves", condition=condition(position, assumes), moves=verdict)
    elif is_safe and flags.difference(position.doubts).issuperset(squares):
        text = say("why.wrong_flag", verdict=verdict)
    else:
        text = say("why.verdict", verdict=verdict)
    if used and not position.trust_flags:
        text = position.wording.paragraph([text, starting_flags(used, position.wording)])
    answer = Answer(text=text, verdict="undecided", squares=squares, steps=steps, right_flags=used, assumes=assumes)
    if not assumes:
        answer.verdict = "safe" if is_safe else "mine"
    return answer


def _trusting(position: Position, flags: Collection[str]) -> Position:
    """The position with just these flags, taken as mines. Any other flag is removed."""
    others = (flag for flag in position.flags if position.geometry.name(flag) not in flags)
    return replace(position.showing(dict.fromkeys(others, Mark.COVERED)), trust_flags=True)


def _no_safe_move(position: Position, explanation: Explanation, grade: int, has_mines_to_flag: bool) -> Answer:
    """The hint when no square is proven safe: that the board is finished, or else how to guess."""
    say = position.rules.say
    guess = explanation.guess
    if _is_all_mines(position, explanation):
        return Answer(text=nothing_left(position))
    if explanation.first_probe:
        text = say(f"hint.promised_{explanation.first_probe}")
    elif not explanation.complete:
        text = say("hint.none_found")
    elif position.is_cropped:
        text = say("hint.none_in_piece")
    else:
        text = say("hint.only_mines" if has_mines_to_flag else "hint.must_guess")
    if grade == 1:
        has_guess = explanation.first_probe or (explanation.complete and can_weigh_guesses(position))
        return Answer(text=position.wording.paragraph([text, say("hint.next_guess") if has_guess else ""]))
    if guess is None:
        return Answer(text=text)
    if grade == 2:
        assumed = say("doubt.guess_assumes", condition=condition(position, guess.assumes)) if guess.assumes else ""
        text = position.wording.paragraph(
            [text, say("hint.best_guess", square=guess.square), assumed, say("hint.next_reason")]
        )
        return Answer(text=text, squares=[guess.square], guess=guess.square, assumes=guess.assumes)
    return Answer(
        text=guess.text,
        verdict="safe" if explanation.first_probe else "undecided",
        squares=[guess.square],
        guess=guess.square,
        mentions=guess.mentions,
        mine_probability=guess.mine_probability,
        assumes=guess.assumes,
    )


def _impossible(position: Position, explanation: Explanation) -> Answer:
    """The answer to any question about a position that no layout fits: its conflict, after any warning."""
    finding = explanation.findings[0]
    if explanation.warning:
        return Answer(
            text=position.wording.paragraph([explanation.warning, finding.text]),
            squares=finding.squares,
            assumes=finding.assumes,
        )
    return Answer(text=position.rules.say("hint.impossible", reason=finding.text), squares=finding.squares)
