"""What all sections of a rule file share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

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
