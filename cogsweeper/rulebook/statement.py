"""The statement of a variant: all that a player must be told, wherever its board is shown."""

from collections.abc import Iterable

from cogsweeper.rulebook.rulebook import Rulebook


def statement_of(rules: Rulebook) -> list[str]:
    """Whole sentences for all that these rules change, file by file. There are none for the classic game."""
    if not rules.sources:
        return []
    from cogsweeper.rulebook.rules_in_words import quoted_text

    words = rules.wording
    clauses = []
    for source in rules.sources:
        file = source.file
        if not file.changes_game:
            continue
        # A designer's own line may say what the mines stand for. Ours only repeat the rules.
        if file.about and not source.built_in:
            clauses.append(quoted_text(file.about, words))
        clauses += rules.meaning_of(source)
        clauses += (clause for name in file.clues or {} for clause in rules.meaning_of_kind(name))
        clauses += (rules.quote(rule) for rule in rules.rules if rule.source is source)
    if rules.is_chequered:
        clauses.append(words.say("described.shading"))
    return list(dict.fromkeys(map(words.sentence, clauses)))


def statement_after(rules: Rulebook, told: Iterable[str] = ()) -> str:
    """The statement as a paragraph that names the rules. It is empty if the `told` texts quote all of it already."""
    words = rules.wording
    sentences = statement_of(rules)
    quoted = " ".join(told)
    if all(sentence in quoted for sentence in sentences):
        return ""
    names = words.listed(rules.names, most=len(rules.names))
    return words.say("described.statement", names=names, sentences=words.paragraph(sentences))
