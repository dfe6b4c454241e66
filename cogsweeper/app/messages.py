"""What a request is made of: a message from the browser, and the function that replies to it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from cogsweeper.api.plain_data import PlainData

if TYPE_CHECKING:
    from cogsweeper.rulebook.wording import Wording

Reply = dict[str, Any]


class Request(NamedTuple):
    """A handler keeps nothing between calls, so any process can answer any request."""

    message: type[PlainData]
    handle: Callable[[Any, "Wording"], Reply]
    """It is given the message, and the sentences of the language that the reply is wanted in."""
