"""What every result has in common."""

from pydantic import BaseModel, ConfigDict

from cogsweeper.display import Shown


class Result(Shown, BaseModel):
    model_config = ConfigDict(defer_build=True)
