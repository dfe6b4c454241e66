"""Rules as the browser chooses them. No file on disk is opened for them."""

from functools import lru_cache

from cogsweeper.app.messages import RuleChoice
from cogsweeper.rulebook.loader import Reference, load_rules
from cogsweeper.rulebook.source import parse_source
from cogsweeper.rulecheck.soundness import require_sound


@lru_cache(maxsize=16)
def references_of(choice: RuleChoice) -> tuple[Reference, ...]:
    """Ready for `load_rules`. Kept, so that a rule file is proved sound once and not at every click."""
    if not choice.rule_text.strip():
        return choice.variants
    references: tuple[Reference, ...]
    references = (*choice.variants, parse_source(choice.rule_text, "the rule file", "my-rules"))
    require_sound(load_rules(references, folder=None))
    return references
