"""Finding rule files by name or path, and following their `use` lists."""

import os
import warnings
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from cogsweeper import limits
from cogsweeper.errors import InputError, RuleWarning, nearest, option, quoted
from cogsweeper.files import read_text
from cogsweeper.rulebook.cautions import cautions_in
from cogsweeper.rulebook.language import ENGLISH, Language
from cogsweeper.rulebook.library import built_in, built_in_by_code, built_in_names, shelves
from cogsweeper.rulebook.rulebook import Rulebook, rulebook_of
from cogsweeper.rulebook.source import Source, parse_source

Reference = str | os.PathLike[str] | Source


def as_references(rules: Reference | Iterable[Reference]) -> tuple[Reference, ...]:
    """One rule file or several, always as several."""
    if isinstance(rules, str | os.PathLike | Source):
        return (rules,)
    if not isinstance(rules, Iterable):
        raise InputError(f"{option('rules')} takes names of variants or paths of rule files, not {quoted(rules)}")
    return tuple(rules)


def load_rules(
    references: Iterable[Reference] = (), folder: Path | None = Path(), language: Language = ENGLISH
) -> Rulebook:
    """Combine rule files. Paths are taken from `folder`; with `folder=None` no file on disk is ever opened."""
    loader = _Loader(reads_files=folder is not None)
    for reference in references:
        for each in _split_at_commas(reference, folder):
            loader.add(loader.find(each, folder or Path()))
    for source in loader.ordered:
        if not source.built_in:
            for caution in cautions_in(source):
                warnings.warn(str(caution), RuleWarning, stacklevel=1)
    return rulebook_of(tuple(loader.ordered), language)


def _split_at_commas(reference: Reference, folder: Path | None) -> Sequence[Reference]:
    """A reference such as `quad,wall` as several, unless a file has just that name.

    A board's `rules:` line takes commas, so people expect the option to.
    """
    if not isinstance(reference, str) or (folder and os.path.isfile(folder / reference)):
        return [reference]
    return reference.split(",")


@lru_cache(maxsize=64)
def _parsed(text: str, origin: str) -> Source:
    return parse_source(text, origin, Path(origin).stem)


class _Loader:
    """Collects rule files with all that they use, each once."""

    def __init__(self, reads_files: bool) -> None:
        self.reads_files = reads_files
        self.ordered: list[Source] = []
        """The files that were added, each after those that it uses."""
        self.open: list[Source] = []
        """The chain of files whose `use` lists are being followed."""
        self.on_disk: dict[Path, Source] = {}

    def find(self, reference: Reference, folder: Path) -> Source:
        """The rule file with this built-in name, path or code. Raises InputError if there is none."""
        if isinstance(reference, Source):
            return reference
        name = os.fspath(reference).strip()
        if isinstance(reference, str) and name.lower() in built_in_names():
            return built_in(name.lower())
        if self.reads_files and (source := self._from_disk(folder, name)):
            return source
        # A user's file comes before a code, since it may have had such a name before the code meant anything.
        if isinstance(reference, str) and (source := built_in_by_code(name)):
            return source
        kinds = "built-in rule or rule file" if self.reads_files else "built-in rule"
        hint = nearest(name, shelves()["variants"]) or nearest(name, built_in_names())
        raise InputError(f"there is no {kinds} {quoted(name, 120)}.{hint or ' See `cogsweeper rules list`.'}")

    def _from_disk(self, folder: Path, name: str) -> Source | None:
        """The rule file of this name, which may lack its ending; None if there is none. Each is read only once."""
        for path in (folder / name, folder / f"{name}.yaml", folder / f"{name}.yml"):
            if os.path.isfile(path):
                if path.resolve() not in self.on_disk:
                    self.on_disk[path.resolve()] = _parsed(read_text(path, limits.RULE_FILE_BYTES), str(path))
                return self.on_disk[path.resolve()]
        return None

    def add(self, source: Source) -> None:
        """Put a file in `ordered`, after all the files that it uses."""
        if source in self.ordered:
            return
        if len(self.ordered) + len(self.open) >= limits.RULE_FILES:
            raise InputError(f"more than the limit of {limits.RULE_FILES} rule files are in use", source.origin)
        self.open.append(source)
        for index, reference in enumerate(source.file.use):
            try:
                used = self.find(reference, Path(source.origin).parent)
            except InputError as error:
                if error.source:  # It has its own place, in the file that is used.
                    raise
                raise source.error(("use", index), error.cause) from None
            if used in self.open:
                cycle = " -> ".join(each.origin for each in [*self.open[self.open.index(used) :], used])
                raise source.error(("use", index), f"these files use each other in a cycle: {cycle}")
            self.add(used)
        self.ordered.append(self.open.pop())
