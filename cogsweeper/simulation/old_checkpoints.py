"""Recognise a simulation that version 1.0.0 saved, whose `best` player is the one now called `outlook`."""

import hashlib

from cogsweeper.rulebook.library import built_in
from cogsweeper.simulation.plan import Entrant, Plan, RuleText, rulebook_of

_NETWORK = RuleText(built_in("outlook").file.name, None)
# That version hashed its built-in guessing file into each fingerprint, so not a character of this may change.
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


def as_played_then(plan: Plan, fingerprint: str) -> Plan | None:
    """The plan as version 1.0.0 would play it, if that version gave it this fingerprint; else None."""
    bare = [Entrant(each.player, tuple(text for text in each.rules if text != _NETWORK)) for each in plan.entrants]
    hashed = ascii(("1.0.0", plan._replace(entrants=tuple(bare)), _GUESSING))
    if hashlib.sha256(hashed.encode()).hexdigest()[:16] != fingerprint:
        return None
    return plan._replace(entrants=tuple(map(_with_network, plan.entrants)))


def _with_network(entrant: Entrant) -> Entrant:
    """The entrant with the `outlook` rule file in force, if it is a `best` player that guessed with it then."""
    if entrant.player != "best" or _NETWORK in entrant.rules or "guessing" in rulebook_of(entrant.rules).left_out:
        return entrant
    return entrant._replace(rules=(_NETWORK, *entrant.rules))
