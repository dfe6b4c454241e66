"""The base of the values that a caller keeps or sends as JSON. Each is checked as it is read, and never changes."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Word = Annotated[str, Field(max_length=80)]
FileName = Annotated[str, Field(max_length=255)]


class PlainData(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)
