"""What all sections of a rule file share."""

from dataclasses import dataclass
from importlib import import_module
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema

from cogsweeper import limits

Text = Annotated[str, Field(max_length=limits.TEXT_LENGTH)]
Name = Annotated[str, Field(min_length=1, max_length=80)]


class Section(BaseModel):
    """A part of a rule file. Unknown keys are refused, since a misspelt key would change the game silently."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        populate_by_name=True,
        coerce_numbers_to_str=True,
        defer_build=True,
        use_attribute_docstrings=False,
    )


@dataclass(frozen=True)
class DeferredModel:
    """Tells pydantic which module of this package has a section's model. It is imported when a validator is built."""

    module: str
    name: str

    def imported(self) -> Any:
        return getattr(import_module(f"{__package__}.{self.module}"), self.name)

    def __get_pydantic_core_schema__(self, _source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler.generate_schema(self.imported())


def deferred(module: str, name: str) -> Any:
    """An annotation that stands for a model without importing it, for a section that most commands never read."""
    return Annotated[Any, DeferredModel(module, name)]


def truth_as_text(value: Any) -> Any:
    """YAML reads a bare `true` or `false` as a truth value. This turns it back into the expression that was written."""
    return str(value).lower() if isinstance(value, bool) else value
