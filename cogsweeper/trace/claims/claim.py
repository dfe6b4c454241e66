"""What all claims share, and the two that most others are built from."""

from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from itertools import filterfalse
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, PlainValidator, SerializeAsAny, WithJsonSchema, computed_field
from pydantic.alias_generators import to_snake

from cogsweeper.board.geometry.unknowns import is_option
from cogsweeper.board.squares import Square, names_of

Names = tuple[str, ...]
"""Squares by name, in reading order."""
_Kind = TypeVar("_Kind", bound="Claim")
_MODULES = ("subjects", "counts", "failures", "one_fact", "arguments", "unknowns")


class Claim(BaseModel):
    """One small statement about a position. In JSON, its `kind` is the name of its class in snake case."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    kinds: ClassVar[dict[str, type["Claim"]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        Claim.kinds[to_snake(cls.__name__)] = cls

    @computed_field  # type: ignore[prop-decorator]
    @property
    def kind(self) -> str:
        return to_snake(type(self).__name__)

    def parts(self, kind: type[_Kind]) -> Iterator[_Kind]:
        """Yields the claims of this kind among this one and all that are nested in it."""
        if isinstance(self, kind):
            yield self
        for part in _claims_in(self.__dict__.values()):
            yield from part.parts(kind)

    def bounds(self) -> list["Bound"]:
        """What it establishes about how many mines some squares hold. Later claims may rest on these."""
        return []

    def sets_in_view(self) -> list["Bound"]:
        """The bounds that it starts from, for a picture to show while they are told."""
        return []


def _claims_in(values: Iterable[object]) -> Iterator[Claim]:
    """Yields the claims among a model's field values, looking inside tuples too."""
    for value in values:
        if isinstance(value, Claim):
            yield value
        elif isinstance(value, tuple) and value and not isinstance(value[0], str | int):
            yield from _claims_in(value)


def one_of(*bases: type[Claim]) -> PlainValidator:
    """A pydantic validator that reads a claim of any kind that derives from one of `bases`.

    A union would list every kind, and pydantic would then prepare them all before the first step could be made.
    """

    def claim_from(value: Any) -> Claim:
        if isinstance(value, bases):
            return value
        for module in _MODULES:
            import_module(f"{__package__}.{module}")
        kind = Claim.kinds.get(str(value.get("kind"))) if isinstance(value, dict) else None
        if kind is None or not issubclass(kind, bases):
            raise ValueError("this is no kind of claim that can stand here")
        return kind.model_validate(value)

    return PlainValidator(claim_from, json_schema_input_type=dict[str, Any])


AnyClaim = Annotated[Claim, one_of(Claim), SerializeAsAny(), WithJsonSchema({"type": "object"})]


class Bound(Claim):
    """The mines in `squares`, less those in `minus`, come to one of `counts`."""

    squares: Names
    counts: tuple[int, ...]
    """In rising order."""
    minus: Names = ()

    def bounds(self) -> list["Bound"]:
        return [self]


class Settled(Claim):
    """These squares are safe, and those are mines. Likewise, some options of unknowns are true and some false."""

    safe: Names = ()
    mines: Names = ()
    chosen: Names = ()
    excluded: Names = ()

    @classmethod
    def of(cls, states: Mapping[Square, bool]) -> "Settled":
        """From each square to whether it is a mine, and from each option to whether it is true."""
        false = [square for square, is_true in states.items() if not is_true]
        true = [square for square, is_true in states.items() if is_true]
        if not (states and is_option(max(states))):
            return cls(safe=names_of(false), mines=names_of(true))
        return cls(
            safe=names_of(list(filterfalse(is_option, false))),
            mines=names_of(list(filterfalse(is_option, true))),
            chosen=names_of(list(filter(is_option, true))),
            excluded=names_of(list(filter(is_option, false))),
        )

    @property
    def squares(self) -> Names:
        """All that it settles, options included."""
        return self.mines + self.safe + self.chosen + self.excluded

    def opposite(self) -> "Settled":
        return Settled(safe=self.mines, mines=self.safe, chosen=self.excluded, excluded=self.chosen)

    def bounds(self) -> list[Bound]:
        bounds = []
        if self.mines:
            bounds.append(Bound(squares=self.mines, counts=(len(self.mines),)))
        if self.safe:
            bounds.append(Bound(squares=self.safe, counts=(0,)))
        return bounds


class Conclusion(Claim):
    """A claim that settles squares."""

    so: Settled

    def bounds(self) -> list[Bound]:
        return self.so.bounds()


class Contradiction(Claim):
    """A claim that what is known and supposed so far cannot all be true."""
