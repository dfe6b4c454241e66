"""Languages. Each is a folder of YAML files, which hold its sentences by key and its way of forming plurals."""

import gettext
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from cogsweeper import limits
from cogsweeper.errors import InputError, RuleWarning, nearest, quoted
from cogsweeper.files import read_text
from cogsweeper.rulebook.base import Name, Section, Text
from cogsweeper.rulebook.expressions import gaps
from cogsweeper.rulebook.library import shelf_of
from cogsweeper.rulebook.shelves import shelves
from cogsweeper.rulebook.source import Key, Parsed, parse_as, read_trusted

PluralForm = Literal["none", "one", "two", "few", "many", "several"]
PLURAL_FORMS: tuple[PluralForm, ...] = ("none", "one", "two", "few", "many", "several")
"""The endings that a key may have, as in `mines.one`. `none` is for exactly 0, and `several` for any other count."""
_COUNTS_TRIED = 200  # A plural rule looks at no more than the last two digits.


class LanguageSpec(Section):
    code: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9-]{0,23}$")]
    name: Name = Field(description="What the language calls itself.")
    plural_forms: tuple[PluralForm, ...] = Field(("several",), min_length=1)
    plural_rule: Text = Field("0", description="Which form goes with a count n, from 0, as gettext writes it.")

    @model_validator(mode="after")
    def _rule_picks_a_form(self) -> Self:
        """Refuses a plural rule that is malformed, or that can pick a form which is not listed."""
        try:
            picked = set(map(_plural_rule(self.plural_rule), range(_COUNTS_TRIED)))
        except (ValueError, ArithmeticError):
            raise ValueError(f"{quoted(self.plural_rule)} is no plural rule; English has n != 1") from None
        if not picked <= set(range(len(self.plural_forms))):
            raise ValueError("plural_rule picks a form that plural_forms does not list")
        return self


class LanguageFile(Section):
    format: Literal[1] = 1
    name: Name = "wording"
    about: Text | None = None
    language: LanguageSpec | None = None
    wording: dict[Name, Text] = Field({}, description="Sentences, by key.")
    translations: dict[Text, Text] = Field({}, description="What rule files say, by their English text.")


@dataclass(frozen=True, eq=False)
class _File:
    """One file of a language. A command uses few of the files, so each is parsed only when it may have an answer."""

    text: str
    origin: str
    is_built_in: bool = False

    @cached_property
    def parsed(self) -> Parsed[LanguageFile]:
        """Its content, fully validated and with the place of each key. Raises InputError if it is faulty."""
        return parse_as(LanguageFile, self.text, self.origin, "a file of a language has keys such as wording")

    @cached_property
    def content(self) -> LanguageFile:
        """What it holds. Our own files are validated by the tests, and not at each start."""
        return read_trusted(LanguageFile, self.text) if self.is_built_in else self.parsed.content

    def may_hold(self, key: str) -> bool:
        """False only if the file lacks the key. Our own files start a line with each key, so need not be parsed."""
        return not self.is_built_in or f"\n  {key}:" in self.text


class Language:
    """The sentences of one language. `Wording` falls back on English for any that it lacks."""

    def __init__(self, spec: LanguageSpec, own_files: Sequence[_File], is_built_in: bool = True) -> None:
        self.spec = spec
        self.code = spec.code
        self.name = spec.name
        self.is_built_in = is_built_in
        self._files = own_files

    def __repr__(self) -> str:
        return f"<language {self.code}>"

    def __reduce__(self) -> tuple[Callable[..., "Language"], tuple[object, ...]]:
        """Built-in languages stay one object each, also when a result is copied or sent to another process."""
        if self.is_built_in:
            return _built_in, (self.code,)
        return Language, (self.spec, [_File(file.text, file.origin) for file in self._files], False)

    def plural_form(self, count: int) -> PluralForm:
        """The form, such as `one` or `several`, that a sentence takes for this count."""
        return self.spec.plural_forms[_plural_rule(self.spec.plural_rule)(abs(count))]

    def sentence(self, key: str) -> str | None:
        """The text at this key, with its gaps unfilled; None if this language lacks it."""
        for file in self._files:
            if file.may_hold(key) and key in file.content.wording:
                return file.content.wording[key]
        return _of_reasoning_files(key).get(key) if self is ENGLISH else None

    @cached_property
    def sentences(self) -> dict[str, str]:
        """All of its sentences, by key."""
        own = {key: text for file in self._files for key, text in file.content.wording.items()}
        return own | _of_reasoning_files() if self is ENGLISH else own

    @cached_property
    def translations(self) -> dict[str, str]:
        """Its translations of what rule files say, by the English text on one line."""
        own_files = (file for file in self._files if "translations" in file.text)
        pairs = (pair for file in own_files for pair in file.content.translations.items())
        return {on_one_line(english): text.strip() for english, text in pairs}

    @property
    def texts(self) -> list[str]:
        """Its files, as they are written."""
        return [file.text for file in self._files]


LanguageName = str | os.PathLike[str] | Language
"""A code such as `zh`, the path of a folder, or a language that is loaded already."""


def load_language(name: LanguageName) -> Language:
    """A built-in language, for a code with any region such as `zh-CN`; or else the one in that folder."""
    if isinstance(name, Language):
        return name
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"a language is a code such as 'zh', or the path of a folder, not {quoted(name)}")
    if isinstance(name, str) and not os.path.isdir(name):
        return built_in_language(name)
    paths = sorted(path for ending in ("yaml", "yml") for path in Path(name).glob(f"*.{ending}"))
    if not paths:
        raise InputError("a language is a folder of .yaml files, and there are none here", os.fspath(name))
    texts = tuple((read_text(path, limits.RULE_FILE_BYTES), str(path)) for path in paths)
    language = _users_language(texts, os.fspath(name))
    for caution in _cautions_about(language, os.fspath(name)):
        warnings.warn(caution, RuleWarning, stacklevel=1)
    return language


def built_in_language(code: str) -> Language:
    """The built-in language for a code such as `zh` or `zh-CN`. Raises InputError if there is none.

    It never opens a user's file, so the code may come from a request or a trace.
    """
    main_code = code.strip().lower().replace("_", "-").partition("-")[0]
    if main_code not in built_in_codes():
        known = ", ".join(built_in_codes())
        raise InputError(f"there is no language {quoted(code)}; give one of {known}, or a folder of your own")
    return _built_in(main_code)


def built_in_codes() -> list[str]:
    return [ENGLISH.code, *_folders()]


def on_one_line(text: str) -> str:
    return " ".join(text.split())


def without_form(key: str) -> str:
    """A key less any ending that names a plural form."""
    stem, _, ending = key.rpartition(".")
    return stem if stem and ending in PLURAL_FORMS else key


def gaps_allowed(key: str) -> set[str] | None:
    """The gaps that a sentence at this key may have: those of the English one. None if there is no such sentence."""
    stem = without_form(key)
    forms = [text for form in PLURAL_FORMS if (text := ENGLISH.sentence(f"{stem}.{form}")) is not None]
    plain = ENGLISH.sentence(stem)
    if not forms:
        return None if plain is None else gaps(plain)
    return {"count"}.union(*map(gaps, forms), gaps(plain or ""))


def gap_fault(text: str, allowed: set[str]) -> str | None:
    """Why this text cannot be filled in; None if all its gaps are allowed."""
    strays = gaps(text) - allowed
    if not strays:
        return None
    gap = min(strays)
    known = ", ".join(sorted(allowed)) or "none"
    return f"{{{gap}}} cannot be filled; the gaps here are: {known}.{nearest(gap, allowed)}"


def no_such_sentence(key: str) -> str:
    """The warning for a key that the English wording lacks, with the nearest key that it has."""
    return f"there is no such sentence, so this one is not used.{nearest(key, ENGLISH.sentences)}"


@cache
def _plural_rule(rule: str) -> Callable[[int], int]:
    """A rule in gettext's notation, as a function from a count to the index of its plural form."""
    return gettext.c2py(rule)


def _of_reasoning_files(key: str | None = None) -> dict[str, str]:
    """The English sentences that kinds of argument keep in their own rule files; or those of files that have `key`."""
    return {name: text for source in shelf_of("reasoning", key) for name, text in source.file.wording.items()}


@cache
def _folders() -> dict[str, Traversable]:
    """The folder of each built-in language other than English, by its code."""
    folders = (files("cogsweeper.rules") / "languages").iterdir()
    return {folder.name: folder for folder in sorted(folders, key=str) if folder.is_dir()}


def _files_of(entries: Iterable[Traversable], folder: str) -> list[_File]:
    """The YAML files among the entries of a built-in folder, read but not parsed."""
    yaml_files = sorted((entry for entry in entries if entry.name.endswith(".yaml")), key=str)
    return [_File(entry.read_text(encoding="utf-8"), f"rules/{folder}/{entry.name}", True) for entry in yaml_files]


@cache
def _built_in(code: str) -> Language:
    """The built-in language with exactly this code, which must exist."""
    if code == ENGLISH.code:
        return ENGLISH
    own_files = _files_of(_folders()[code].iterdir(), f"languages/{code}")
    return Language(_spec_in(own_files, code), own_files)


def _spec_in(own_files: Sequence[_File], folder: str) -> LanguageSpec:
    """The `language` section that one of these files has. Raises InputError if none has."""
    for file in own_files:
        if "language:" in file.text and (spec := file.content.language):
            return spec
    raise InputError("one file must say which language this is, as in `language: {code: fr, name: Français}`", folder)


@lru_cache(maxsize=8)
def _users_language(texts: tuple[tuple[str, str], ...], folder: str) -> Language:
    """The language in a user's files, each given as its text and its path.

    Raises InputError for a file that is malformed, or a sentence that could not be filled in.
    """
    own_files = [_File(text, origin) for text, origin in texts]
    for file in own_files:
        content = file.parsed.content
        checked: list[tuple[Key, str, set[str] | None]] = [
            *((("wording", key), text, gaps_allowed(key)) for key, text in content.wording.items()),
            *((("translations", key), text, gaps(on_one_line(key))) for key, text in content.translations.items()),
        ]
        for place, text, allowed in checked:
            if allowed is not None and (fault := gap_fault(on_one_line(text), allowed)):
                raise file.parsed.error(place, fault)
    return Language(_spec_in(own_files, folder), own_files, is_built_in=False)


def _cautions_about(language: Language, folder: str) -> list[str]:
    """Warnings about a user's language: each key that no sentence has, and how many stay in English."""
    cautions = [
        str(file.parsed.error(("wording", key), no_such_sentence(key)))
        for file in language._files
        for key in file.parsed.content.wording
        if gaps_allowed(key) is None
    ]
    missing = set(map(without_form, ENGLISH.sentences)) - set(map(without_form, language.sentences))
    if missing:
        cautions.append(f"{folder}: {len(missing)} sentences stay in English, such as '{min(missing)}'")
    return cautions


ENGLISH = Language(
    LanguageSpec.model_construct(code="en", name="English", plural_forms=("one", "several"), plural_rule="n != 1"),
    _files_of(shelves()["wording"].values(), "wording"),
)
