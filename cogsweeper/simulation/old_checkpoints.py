"""Recognise a simulation that version 1.0.0 saved.

That version was released twice. The first time, its `best` player was the one now called `outlook`.
"""

from cogsweeper.rulebook.library import built_in
from cogsweeper.simulation.plan import Entrant, Plan, RuleText, rulebook_of, short_hash

_NETWORK = RuleText(built_in("outlook").file.name, None)
# The first release hashed its built-in guessing file into each fingerprint, so not a character of this may change.
_GUESSING = """\
name: guessing
about: How the best player guesses. It takes the square with the highest sum of weight times value.
guessing:
  # In the order that `cogsweeper learn guesses` tries them. Those of weight 0 are on offer but not in use.
  metrics:
    - name: local
      value: -local_risk
      weight: 0
      say: the clues beside it leave it less likely to be a mine
    - name: safety
      value: log(1 - risk)
      weight: 1
      say: it is safer
    - name: sheltered
      value: -neighbours / 8
      weight: 0.02
      say: it has fewer covered neighbours, so its number says more about each
    - name: next-safety
      value: log(1 - 0.8 * next_risk - 0.2 * second_risk)
      weight: 0.4
      say: it leaves a safer move to follow
    - name: progress
      value: progress
      weight: 0
      say: its number is more likely to give a safe move
    - name: fifty-fifty
      value: relief
      weight: 0.85
      say: part of its risk is a 50/50 that would have to be faced anyway
    - name: outlook
      value: log(outlook)
      weight: 0.6
      say: the positions that it leads to are won more often
  shortlist: 20
  margin: 0.15
  finalists: 3
  line_chance: 0.02
  fifty_fifties: true
  solve_layouts: 1000
  search_layouts: 30000
  search_squares: 10
  search_breadth: 2
  first_zero: 1
  first_area: 0.5
  first_inset: 3
"""
# The second release hashed the words of each metric too. These are today's, each with what it was then.
_EARLIER_WORDS = {
    "it has fewer undecided neighbours, so its number says more about each": (
        "it has fewer covered neighbours, so its number says more about each"
    ),
    "it is a corner": "a corner is best taken early, since one left till last can end in a toss-up",
}


def as_played_then(plan: Plan, fingerprint: str) -> Plan | None:
    """The plan as version 1.0.0 would play it, if that version gave it this fingerprint; else None."""
    if fingerprint == _fingerprint_in_second_release(plan):
        return plan
    if fingerprint == _fingerprint_in_first_release(plan):
        return plan._replace(entrants=tuple(map(_with_network, plan.entrants)))
    return None


def _fingerprint_in_first_release(plan: Plan) -> str:
    bare = [Entrant(each.player, tuple(text for text in each.rules if text != _NETWORK)) for each in plan.entrants]
    return short_hash(("1.0.0", plan._replace(entrants=tuple(bare)), _GUESSING))


def _fingerprint_in_second_release(plan: Plan) -> str:
    policies = [spec.model_dump_json() for spec in plan.policies()]
    for words, earlier_words in _EARLIER_WORDS.items():
        policies = [policy.replace(f'"{words}"', f'"{earlier_words}"') for policy in policies]
    return short_hash(("1.0.0", plan.unlabelled(), policies))


def _with_network(entrant: Entrant) -> Entrant:
    """The entrant with the `outlook` rule file in force, if it is a `best` player that guessed with it then."""
    if entrant.player != "best" or _NETWORK in entrant.rules or "guessing" in rulebook_of(entrant.rules).left_out:
        return entrant
    return entrant._replace(rules=(_NETWORK, *entrant.rules))
