"""The answer to "why?" for one of a variant's unknowns, such as `liar(C2)`, `number(A)=3` or the letter `A`."""

from collections.abc import Sequence

from cogsweeper.board.geometry.unknowns import Option
from cogsweeper.board.position import Position
from cogsweeper.board.unknown_words import alternatives_clause, option_clauses, value_in_words
from cogsweeper.estimates import figure, is_usable
from cogsweeper.proof.prover import prove
from cogsweeper.sentences.conditions import condition, odds_assumption
from cogsweeper.solver.survey import Survey
from cogsweeper.trace.answer import Answer


def why_unknown(position: Position, survey: Survey, asked: Sequence[Sequence[int]], engines: frozenset[str]) -> Answer:
    """What is certain of some options of a possible position, with the proof, and the chances of the others.

    `asked` has a list for each unknown, with all its options or just one.
    """
    certain = survey.certain | dict.fromkeys(position.absent_options, False)
    goals = [option for options in asked for option in _worth_proving(options, certain)]
    to_prove = [option for option in goals if option not in position.absent_options]
    steps = prove(position, to_prove, engines=engines, survey=survey).steps
    name = position.geometry.name
    concluded = {each for step in steps for each in step.chosen + step.excluded}
    proven = {goal: certain[goal] for goal in goals if name(goal) in concluded or goal not in to_prove}

    answer = Answer(text="", steps=steps, complete=survey.complete and len(proven) == len(goals))
    answer.assumes = list(dict.fromkeys(doubt for step in steps for doubt in step.assumes))
    answer.unknowns = {name(option): None if answer.assumes else is_true for option, is_true in proven.items()}
    sentences = [_verdict(position, proven, answer.assumes)] if proven else []
    if proven and not steps:
        sentences.append(position.wording.say("why.unknown.shown"))
    for options in asked:
        if not proven.keys().isdisjoint(options):
            continue
        if answer.complete:
            sentences += _left_open(position, survey, options, answer)
        else:
            sentences.append(position.wording.say("why.unknown.unsettled"))
    answer.text = position.wording.paragraph(map(position.wording.sentence, dict.fromkeys(sentences)))
    return answer


def _worth_proving(options: Sequence[int], certain: dict[int, bool]) -> list[int]:
    """The option that is certainly true, or else all of them if they are certainly false, or else none."""
    chosen = [option for option in options if certain.get(option)]
    return chosen or (list(options) if all(option in certain for option in options) else [])


def _verdict(position: Position, proven: dict[int, bool], assumes: list[str]) -> str:
    """The sentence that says which options are true and which false, with any doubts that this rests on."""
    words = position.wording
    chosen = [_option(position, index) for index, is_true in proven.items() if is_true]
    excluded = [_option(position, index) for index, is_true in proven.items() if not is_true]
    verdict = words.joined(option_clauses(chosen, excluded, words))
    if assumes:
        return words.say("doubt.moves", condition=condition(position, assumes), moves=verdict)
    return words.say("why.verdict", verdict=verdict)


def _left_open(position: Position, survey: Survey, asked: Sequence[int], answer: Answer) -> list[str]:
    """The sentences for an unknown that could go several ways. Its open options and their odds go into `answer`."""
    words = position.wording
    options = {index: _option(position, index) for index in asked if index not in survey.certain}
    answer.unknowns |= dict.fromkeys(option.name for option in options.values())
    key = "why.unknown.either" if len(asked) == 1 else "why.unknown.several"
    sentences = [words.say(key, clause=alternatives_clause(list(options.values()), words))]
    odds = survey.odds()
    if odds is not None and is_usable(odds.error):
        answer.unknown_odds |= {option.name: odds.by_square[index] for index, option in options.items()}
        figures = {index: figure(odds.by_square[index], odds.error, words) for index in options}
        if len(asked) == 1:
            chances = figures[asked[0]]
        else:
            chances = words.listed(
                words.say("why.unknown.chance_of", chance=figures[index], value=value_in_words(option, words))
                for index, option in options.items()
            )
        key = "why.unknown.chance" if odds.error is None else "why.unknown.estimate"
        sentences.append(words.say(key, chances=chances, error=words.percent(odds.error or 0)))
        if position.doubts:
            sentences.append(odds_assumption(position))
    ruled_out = [index for index in asked if index not in options]
    if ruled_out:
        sentences.append(words.say("why.unknown.ask_for_one", option=position.geometry.name(ruled_out[0])))
    return sentences


def _option(position: Position, index: int) -> Option:
    unknowns = position.geometry.unknowns
    assert unknowns is not None
    return unknowns.options[index]
