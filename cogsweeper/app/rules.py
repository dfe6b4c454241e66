"""Rules as the browser chooses them. No file on disk is opened for them."""

from functools import lru_cache
from pathlib import PurePosixPath

from cogsweeper.app.messages import RuleChoice
from cogsweeper.rulebook.loader import Reference, load_rules
from cogsweeper.rulebook.source import Source, parse_source
from cogsweeper.rulecheck.soundness import require_sound


@lru_cache(maxsize=16)
def references_of(choice: RuleChoice) -> tuple[Reference, ...]:
    """Ready for `load_rules`. Kept, so that a rule file is proved sound once and not at every click."""
    if not choice.rule_text.strip():
        return choice.variants
    references: tuple[Reference, ...] = (*choice.variants, rule_file(choice.rule_name, choice.rule_text))
    require_sound(load_rules(references, folder=None))
    return references


@lru_cache(maxsize=64)
def rule_file(name: str, text: str) -> Source:
    """The same object each time, so that a file that is both chosen and named by the board counts once."""
    return parse_source(text, name, PurePosixPath(name).stem)
