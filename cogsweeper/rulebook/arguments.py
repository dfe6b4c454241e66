"""The `arguments` section: the kinds of argument that are found by search, since they take any number of counts."""

from typing import Literal

from pydantic import Field

from cogsweeper.rulebook.base import Name, Section


class ArgumentNames(Section):
    """What players call an argument, by its shape. The first that fits is taken."""

    with_total: Name | None = Field(None, description="It uses the total.")
    comparing: Name | None = Field(None, description="It compares two sets of squares.")
    in_a_box: Name | None = Field(None, description="It adds up the mines in a rectangle.")
    otherwise: Name | None = None


class ArgumentSpec(Section):
    kind: Literal["bounds", "parity"] = Field(
        description="`bounds` adds and subtracts counts; `parity` pairs them off."
    )
    most_counts: int = Field(14, ge=2, le=40, description="The most counts that one argument takes together.")
    most_facts: int = Field(80, ge=2, le=400, description="It is not looked for among more clues and rules than this.")
    tries: int = Field(1_500, ge=1, le=100_000, description="How many counts one search may try.")
    names: ArgumentNames = Field(
        default_factory=ArgumentNames,
        description="What players call it: `with_total`, `comparing` two sets, `in_a_box`, or `otherwise`.",
    )
