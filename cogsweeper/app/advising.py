"""The assistant's requests: its marks on the board, and its reasons beside it."""

from typing import TYPE_CHECKING

from cogsweeper.api.assistance import Advice, AdviceRequest, Query, Response, advice_for, ask_about_game
from cogsweeper.app.messages import Reply, Request
from cogsweeper.app.playing import AboutGame
from cogsweeper.app.rendering import render
from cogsweeper.pages.notes import note_in_words
from cogsweeper.pages.overlay import Overlay
from cogsweeper.pages.passages import Passage, folded, of_finding, of_guess, of_steps

if TYPE_CHECKING:
    from cogsweeper.rulebook.wording import Wording

_REMARK_LABEL = "i"


class Advising(AboutGame):
    wanted: AdviceRequest = AdviceRequest()


class Asking(AboutGame):
    question: Query


def advise(request: Advising, words: "Wording") -> Reply:
    """The `scene` to lay over the board, and the reasons for the one move that is recommended."""
    advice = advice_for(request.game, request.wanted, words.language)
    next_move = advice.next_move
    scene = Overlay.of(advice.explanation).with_proven(advice.position, advice.explanation.steps)
    if not advice.has_odds:
        scene.odds = None
    scene.best = next_move.square if request.wanted.recommend else None
    passages = _reasons(advice, words)
    if "complete" in request.wanted.engines:
        passages += [_remark(note_in_words(note, words)) for note in advice.explanation.notes]
    return {
        "scene": scene.model_dump(exclude_defaults=True),
        "heading": words.say(f"app.advice.{next_move.situation}", square=next_move.square),
        "html": _html(passages, words),
    }


def ask(request: Asking, words: "Wording") -> Reply:
    response = ask_about_game(request.game, request.question, words.language)
    if isinstance(response, Response):
        return response_view(response, words)
    remark = _remark(words.say(f"app.advice.{response}.remark"))
    return {"heading": words.say(f"app.advice.{response}"), "html": _html([remark], words)}


def response_view(response: Response, words: "Wording") -> Reply:
    """A heading, and the verdict followed by its proof."""
    answer = response.answer
    if answer.steps:
        # The verdict is read first, so it lights the step that reaches it.
        last = answer.steps[-1]
        verdict = Passage(_REMARK_LABEL, "", answer.text, clues=last.clues, shared=last.shared)
    else:
        verdict = Passage(_REMARK_LABEL, "", answer.text, clues=response.clues)
    return {"heading": answer.heading, "html": _html([verdict, *of_steps(answer.steps, response.position)], words)}


def _reasons(advice: Advice, words: "Wording") -> list[Passage]:
    """Of the proofs, only the easiest is given. The others are a question away."""
    situation = advice.next_move.situation
    explanation = advice.explanation
    if situation == "impossible":
        return [of_finding(finding, words) for finding in explanation.findings]
    if situation == "safe":
        return of_steps(advice.next_move.proof, advice.position)
    if situation in ("no_guess_start", "needs_more_engines"):
        return [_remark(words.say(f"app.advice.{situation}.remark"))]
    if explanation.guess:
        return [of_guess(explanation.guess, words)]
    return []


def _remark(text: str) -> Passage:
    return Passage(_REMARK_LABEL, "", text)


def _html(passages: list[Passage], words: "Wording") -> str:
    return render("answer.html", words, runs=folded(passages))


REQUESTS = {
    "play/advice": Request(Advising, advise),
    "play/question": Request(Asking, ask),
}
