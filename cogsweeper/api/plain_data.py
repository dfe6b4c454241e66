"""The base of the values that a caller keeps or sends as JSON. Each is checked as it is read, and never changes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

Word = Annotated[str, Field(max_length=80)]
FileName = Annotated[str, Field(max_length=255)]
_LONGEST_KEY = 80  # characters of a faulty key, which the sender chose


class PlainData(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def first_fault(faults: Sequence[Mapping[str, Any]]) -> str:
    """One message for the faults that pydantic found in a flat object: the first key at fault, and the cause."""
    # A misspelt key is also a missing one, and its spelling is what the sender must mend.
    fault = next((each for each in faults if each["type"] == "extra_forbidden"), faults[0])
    cause = "there is no such key" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
    cause = cause[:1].lower() + cause[1:]
    return f"{str(fault['loc'][0])[:_LONGEST_KEY]}: {cause}" if fault["loc"] else cause
