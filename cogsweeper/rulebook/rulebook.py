"""Several rule files combined into the rules of one game.

The classic game has no files of its own, so what checks a variant or puts it into words is imported only for a variant.
"""

import zlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from cogsweeper.english import listed
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.rulebook import clue_expressions
from cogsweeper.rulebook.base import Section
from cogsweeper.rulebook.clue import REGION_KIND, KindSpec, Weight
from cogsweeper.rulebook.deductions import Deduction, compile_deduction
from cogsweeper.rulebook.language import ENGLISH, Language, LanguageName, gaps_allowed, load_language
from cogsweeper.rulebook.library import built_in_text, shelf_of, shelves
from cogsweeper.rulebook.patterns import PatternSpec
from cogsweeper.rulebook.schema import RuleFile
from cogsweeper.rulebook.source import Key, Source
from cogsweeper.rulebook.variant import BoardSpec, ClueSpec, VariantSpec
from cogsweeper.rulebook.wording import Wording, capitalised

if TYPE_CHECKING:
    from cogsweeper.rulebook.arguments import ArgumentSpec
    from cogsweeper.rulebook.rule_specs import RuleSpec
    from cogsweeper.rulebook.unknowns import UnknownSpec

_Part = TypeVar("_Part", bound=Section)


@dataclass(frozen=True, eq=False)
class Rule:
    """A rule on layouts, with the name of the file that holds it."""

    variant: str
    spec: "RuleSpec"
    source: Source

    def error(self, cause: str) -> InputError:
        """An error that points at this rule in its file."""
        from cogsweeper.rulebook.rule_specs import Declaration

        if isinstance(self.spec, Declaration):
            return self.source.error(("unknowns", self.spec.name), cause)
        return self.source.error(("rules", self.source.file.rules.index(self.spec)), cause)


def _rules_of(source: Source) -> list[Rule]:
    """A file's own rules, and then the one that comes with each of its unknowns."""
    from cogsweeper.rulebook.rule_specs import Declaration

    declarations = [Declaration.of(name, unknown) for name, unknown in (source.file.unknowns or {}).items()]
    return [Rule(source.file.name, spec, source) for spec in (*source.file.rules, *declarations)]


def _marked(name: str, kind: KindSpec, names: Collection[str]) -> KindSpec:
    """A kind that a player can tell from the others. Unless it says how it is drawn, it bears the start of its name."""
    if name == REGION_KIND or "drawn" in kind.model_fields_set:
        return kind
    others = [other.lower() for other in names if other not in (name, REGION_KIND)]
    for length in range(1, len(name) + 1):
        if not any(other.startswith(name[:length].lower()) for other in others):
            return kind.model_copy(update={"drawn": f"#{capitalised(name[:length])}"})
    return kind.model_copy(update={"drawn": f"#{name}"})


def _fits_in_turn(first: ClueSpec, second: ClueSpec, so_far: str) -> str | None:
    """One `fits` for two clues, of which one alters the number and the other then writes it as a symbol.

    None for any other two, and if the `fits` that was merged `so_far` is more than the first one's.
    """
    if bool(first.symbols) == bool(second.symbols) or so_far != first.fits:
        return None
    altering, writing = (second, first) if first.symbols else (first, second)
    assert altering.fits and writing.fits
    return clue_expressions.fits_in_turn(altering.fits, writing.fits, len(writing.symbols))


class Rulebook:
    """The variant in force, and the built-in reasoning with what the user's files add or take away."""

    def __init__(self, sources: Iterable[Source] = (), language: Language = ENGLISH) -> None:
        self.sources = tuple(sources)
        self.language = language
        self.board = self._merged("board", BoardSpec)
        self.clue = self._merged("clue", ClueSpec)
        self.rules = tuple(rule for source in self.sources for rule in _rules_of(source))
        self.kinds = self._named_kinds()
        self.unknowns = self._unknowns()
        # Plain: numbers count the mines among a square's neighbours, and any layout is allowed.
        self.is_plain = self.clue.counts_mines and self.clue.sees_neighbours and not self.clue.covered
        self.is_plain &= not (self.rules or self.kinds or self.board.is_tiled)
        self._check_clue_keys_agree()
        for source in self.sources:
            if not source.built_in:
                self._check_references(source)

    @classmethod
    def of_variants(cls, variants: Iterable[VariantSpec], origin: str) -> "Rulebook":
        """The rules that a trace or a log carries."""
        files = (RuleFile(**{key: getattr(each, key) for key in VariantSpec.model_fields}) for each in variants)
        return cls(Source(file, origin) for file in files)

    def in_language(self, language: LanguageName | None) -> "Rulebook":
        """The same rules, with answers worded in another language. None leaves it as it is."""
        wanted = self.language if language is None else load_language(language)
        return self if wanted is self.language else rulebook_of(self.sources, wanted)

    @property
    def variants(self) -> list[VariantSpec]:
        return [source.file.variant() for source in self.sources if source.file.changes_game]

    @property
    def names(self) -> list[str]:
        """The names of the files that change the game."""
        return [source.file.name for source in self.sources if source.file.changes_game]

    @cached_property
    def clue_variants(self) -> dict[str, str]:
        """The files that change what a clue means, each with its rule in words."""
        if not self.sources:
            return {}
        from cogsweeper.rulebook.rules_in_words import quoted_text

        words = self.wording
        meanings = {}
        for source in self.sources:
            file = source.file
            clauses = self.meaning_of(source)
            if file.about and file.clue and file.clue.has_formulas and not file.clue.say:
                clauses = [quoted_text(file.about, words)]  # A step reads better with any words than with a formula.
            if clauses:
                meanings[file.name] = words.run_on(clauses)
        return meanings

    def meaning_of(self, source: Source) -> list[str]:
        """How one file changes the board, and what a bare clue means: sentences, each without a full stop."""
        from cogsweeper.rulebook.clues_in_words import main_clue_in_words
        from cogsweeper.rulebook.rules_in_words import board_in_words

        file = source.file
        clauses = board_in_words(file.board, self.wording) if file.board else []
        if file.clue:
            is_mixed = any(kind.drawn != "#" for kind in self.kinds.values())
            clauses += main_clue_in_words(file.clue, self.clue, self.board, is_mixed, self.wording)
        return clauses

    def meaning_of_kind(self, name: str) -> list[str]:
        """What a named kind of clue means: sentences, each without a full stop."""
        from cogsweeper.rulebook.clues_in_words import kind_in_words

        return kind_in_words(name, self.kinds[name], self.board, self.wording)

    def quote(self, rule: Rule) -> str:
        """A rule in words, without a full stop."""
        from cogsweeper.rulebook.rules_in_words import rule_in_words

        return rule_in_words(rule.spec, self.board, self.wording)

    @cached_property
    def is_chequered(self) -> bool:
        """Whether a rule or a clue tells the shaded squares from the others, so that a board must show them."""
        if not self.sources:
            return False
        from cogsweeper.rulebook.variant_checks import speaks_of_shading

        return any(speaks_of_shading(source.file) for source in self.sources)

    @cached_property
    def left_out(self) -> frozenset[str]:
        return frozenset(name for source in self.sources for name in source.file.without)

    def with_shelf(self, shelf: str, key: str | None = None) -> list[Source]:
        """The built-in files of one folder, less those that are left out, and then the files in use.

        Given a `key`, only the built-in files that may have it are read.
        """
        kept = [source for source in shelf_of(shelf, key) if source.file.name not in self.left_out]
        return kept + [source for source in self.sources if source not in kept]

    @cached_property
    def deductions(self) -> list[tuple[Deduction, Source]]:
        """The deductions in force, each with its file.

        The user's come first, so that they are tried first. One that has a built-in's name replaces it.
        """
        found: dict[str, tuple[Deduction, Source]] = {}
        for source in sorted(self.with_shelf("reasoning", "deductions"), key=lambda source: source.built_in):
            for spec in source.file.deductions:
                if spec.name not in self.left_out:
                    found.setdefault(spec.name, (compile_deduction(spec), source))
        return list(found.values())

    def deduction(self, name: str) -> Deduction:
        """The one in force that has this name. Raises InputError if there is none."""
        for deduction, _ in self.deductions:
            if deduction.spec.name == name:
                return deduction
        raise InputError(f"there is no deduction called {quoted(name)}")

    def rule(self, variant: str, index: int) -> Rule:
        """The rule at this index among a variant's. Raises InputError if there is none."""
        own = [rule for rule in self.rules if rule.variant == variant]
        if not 0 <= index < len(own):
            raise InputError(f"this game has no rule number {index + 1} of {quoted(variant)}")
        return own[index]

    def index_of(self, rule: Rule) -> int:
        """A rule's index among those of its variant. This is the inverse of `rule`."""
        return [other for other in self.rules if other.variant == rule.variant].index(rule)

    @cached_property
    def arguments(self) -> dict[str, "ArgumentSpec"]:
        """The kinds of argument that the search may use. A user's file sets the keys that it gives."""
        specs: dict[str, ArgumentSpec] = {}
        for source in self.with_shelf("reasoning", "arguments"):
            for spec in source.file.arguments:
                changes = {key: getattr(spec, key) for key in spec.model_fields_set}
                specs[spec.kind] = specs.get(spec.kind, spec).model_copy(update=changes)
        return specs

    @cached_property
    def edition(self) -> str:
        """A short name for all that decides how a claim is worded, such as `en-1a2b3c4d`.

        Whoever has the same edition can word a stored claim again, and must get the same sentence.
        """
        texts = [*self.language.texts, *ENGLISH.texts, *map(built_in_text, shelves()["reasoning"])]
        texts += [f"{key}: {text}" for key, text in self.wording.replaced.items()]
        texts += [
            spec.model_dump_json() for source in self.sources if not source.built_in for spec in source.file.deductions
        ]
        return f"{self.language.code}-{zlib.crc32(''.join(texts).encode(errors='replace')):08x}"

    @cached_property
    def patterns(self) -> list[PatternSpec]:
        """The patterns in force, the user's first. One that has a built-in's name replaces it."""
        sources = sorted(self.with_shelf("reasoning", "patterns"), key=lambda source: source.built_in)
        own = {spec.name for source in sources if not source.built_in for spec in source.file.patterns}
        return [
            spec
            for source in sources
            for spec in source.file.patterns
            if spec.name not in self.left_out and not (source.built_in and spec.name in own)
        ]

    @property
    def own_patterns(self) -> list[PatternSpec]:
        """Those in force that come from the user's files."""
        own = (spec for source in self.sources if not source.built_in for spec in source.file.patterns)
        return [spec for spec in own if spec.name not in self.left_out]

    @cached_property
    def wording(self) -> Wording:
        """The sentences of its language, with those that the user's files replace."""
        own = (source for source in self.sources if not source.built_in)
        return Wording(self.language, {key: text for source in own for key, text in source.file.wording.items()})

    def say(self, key: str, /, **gaps: object) -> str:
        """One sentence of the wording, with its gaps filled."""
        return self.wording.say(key, **gaps)

    @property
    def symbols(self) -> tuple[str, ...]:
        """The letters or arrows that clues of any kind may show, each once."""
        return tuple(dict.fromkeys(symbol for kind in (self.clue, *self.kinds.values()) for symbol in kind.symbols))

    @property
    def has_extra_mines(self) -> bool:
        """Whether a square may hold more than one mine."""
        return self.mines_a_square > 1

    @property
    def mines_a_square(self) -> int:
        """The most mines that one square may hold."""
        return 1 + sum(unknown.in_total for unknown in self.unknowns.values())

    def fewest_mined_squares(self, total: int) -> int:
        """How few squares can hold this many mines."""
        return -(-total // self.mines_a_square)

    def _merged(self, section: str, model: type[_Part]) -> _Part:
        """One section with the keys that any of the files sets. Keys must agree, but for weights and `fits`."""
        values: dict[str, Any] = {}
        setters: dict[str, Source] = {}
        for source in self.sources:
            part = getattr(source.file, section)
            if part is None:
                continue
            for key in sorted(part.model_fields_set - {"say"}):
                value = getattr(part, key)
                earlier = values.setdefault(key, value)
                first_setter = setters.setdefault(key, source)
                if earlier == value:
                    continue
                if key == "fits" and (lettered := _fits_in_turn(getattr(first_setter.file, section), part, earlier)):
                    values[key] = lettered
                    continue
                if not (isinstance(earlier, Weight) and isinstance(value, Weight)):
                    both = f"'{source.file.name}' and '{first_setter.file.name}'"
                    cause = f"{both} set this differently, so they cannot be combined"
                    raise self._clash({source: (section, key), first_setter: (section, key)}, cause)
                values[key] = earlier.times(value)
        # The classic game sets nothing, and is spared building the section's validator at each start.
        return model(**values) if values else cast(_Part, model.model_construct())

    def _named_kinds(self) -> dict[str, KindSpec]:
        """The kinds of clue that the files name under `clues`. Raises InputError if one is faulty, or named twice."""
        kinds: dict[str, KindSpec] = {}
        for source in self.sources:
            for name, kind in (source.file.clues or {}).items():
                if kinds.setdefault(name, kind) != kind:
                    raise source.error(("clues", name), "another file in use gives this kind another meaning")
                if clashes := kind.clashes():
                    key, other = next(iter(clashes.items()))
                    raise source.error(("clues", name, key), f"this cannot be combined with '{other}'")
        return {name: _marked(name, kind, kinds.keys()) for name, kind in kinds.items()}

    def _unknowns(self) -> dict[str, "UnknownSpec"]:
        """The unknowns that the files declare. Raises InputError if two have one name, or one has no owners."""
        unknowns: dict[str, UnknownSpec] = {}
        for source in self.sources:
            for name, unknown in (source.file.unknowns or {}).items():
                if name in unknowns:
                    raise source.error(("unknowns", name), "another file in use has an unknown of this name")
                if unknown.each == "letter" and not self.symbols:
                    raise source.error(("unknowns", name, "each"), "no clue shows letters; list them as `clue.symbols`")
                unknowns[name] = unknown
        return unknowns

    def _check_clue_keys_agree(self) -> None:
        """Raises InputError, naming the files that set them, if two keys of the merged clue do not go together."""
        clashes = self.clue.clashes()
        written_fits = {source.file.clue.fits for source in self.sources if source.file.clue} - {None}
        if len(written_fits) > 1 and self.clue.shows_lists:
            # One of them is about one number of a list, and the other about each.
            clashes["fits"] = "value" if self.clue.value else f"read: {self.clue.read}"
        if not clashes:
            return
        key, other = next(iter(clashes.items()))
        setters: dict[Source, Key] = {}
        for name in (key, other.split(":")[0]):
            for source in self.sources:
                if source.file.clue and name in source.file.clue.model_fields_set:
                    setters[source] = ("clue", name)
        names = listed(f"'{source.file.name}'" for source in setters)
        files = f", so {names} do not go together" if len(setters) > 1 else ""
        raise self._clash(setters, f"this cannot be combined with 'clue.{other}'{files}")

    def _clash(self, setters: Mapping[Source, Key], cause: str) -> InputError:
        """An error for files that set keys which do not go together.

        It is placed in the user's own file, if any is to blame: where that sets the key, or where it uses one of ours.
        """
        for source, key in setters.items():
            if not source.built_in:
                return source.error(key, cause)
        first_key = next(iter(setters.values()))
        error = InputError(f"{'.'.join(map(str, first_key))}: {cause}")
        users_files = [source for source in self.sources if not source.built_in]
        for source in setters:
            for user in users_files:
                used = [name.strip().lower() for name in user.file.use]
                if source.file.name in used:
                    return user.error(("use", used.index(source.file.name)), error.cause)
        return error

    def _check_references(self, source: Source) -> None:
        """Raises InputError if a user's file speaks of an unknown, a gap or a part that does not exist."""
        from cogsweeper.rulebook.variant_checks import check_gaps, check_variant

        check_variant(source, self.unknowns)
        for key, text in source.file.wording.items():
            # A key that no longer exists draws only a warning, so that a stored file still opens.
            if (allowed := gaps_allowed(key)) is not None:
                check_gaps(source, ("wording", key), text, allowed)
        if not source.file.without:
            return
        built_in = [each for shelf in ("reasoning", "players", "checks", "bugs") for each in shelf_of(shelf)]
        names = {name for each in (*built_in, *self.sources) for name in each.file.part_names()}
        for index, name in enumerate(source.file.without):
            if name not in names:
                raise source.error(("without", index), f"nothing is called {quoted(name)}.{nearest(name, names)}")


CLASSIC = Rulebook()


@lru_cache(maxsize=64)
def rulebook_of(sources: tuple[Source, ...], language: Language = ENGLISH) -> Rulebook:
    """The rulebook for these files. Equal ones are shared, so that what follows from them is worked out once."""
    return Rulebook(sources, language) if sources or language is not ENGLISH else CLASSIC
