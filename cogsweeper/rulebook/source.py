"""From YAML text to a validated rule file, with errors that name the line and the key."""

import json
import re
import typing
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

import yaml
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from cogsweeper import limits
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.files import plain_newlines
from cogsweeper.rulebook.base import DeferredModel
from cogsweeper.rulebook.schema import RuleFile

Key = tuple[str | int, ...]
Place = tuple[int | None, int | None]
"""A line and a column, from 1."""
_Model = TypeVar("_Model", bound=BaseModel)
_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CODE_FENCE = r"(?m)^```[a-z]* *$"
_TEXT_WITH_COLON = r"[ -]*(say|about|name|mines|safe|[a-z_]+\.[a-z_.]+): +([^'\"{\[].{0,200}?:(?: .{0,200})?)"
_CHARACTERS_A_VALUE = 100  # A long text counts as several values against the limit, since aliases can repeat it.
_TYPED_TAGS = {f"tag:yaml.org,2002:{kind}" for kind in ("int", "float", "bool", "null")}
_EXPECTED = {
    "model_type": "give keys with values here",
    "dict_type": "give keys with values here",
    "tuple_type": "give a list here, such as [a, b] or lines that start with '- '",
    "string_type": "give text here (put it in quotes if it starts with '{' or holds ': ')",
}


@dataclass(frozen=True, eq=False)
class Source:
    """A rule file with where it came from."""

    file: RuleFile
    origin: str
    text: str = ""
    built_in: bool = False
    places: dict[Key, Place] = field(default_factory=dict)

    def error(self, key: Key, cause: str, kind: type[InputError] = InputError) -> InputError:
        """An error that names this file, the key and the key's line, for the caller to raise."""
        places = self.places
        if not places and self.text:
            # A built-in file is read without noting its places, since they are hardly ever asked for.
            _read_yaml(self.text, places)
        return kind(f"{_dotted(key)}: {cause}", self.origin, *_place_of(places, key))


@dataclass(frozen=True)
class Parsed(Generic[_Model]):
    """A validated YAML file, with the place of each key."""

    content: _Model
    origin: str
    places: dict[Key, Place]

    def error(self, key: Key, cause: str) -> InputError:
        return InputError(f"{_dotted(key)}: {cause}", self.origin, *_place_of(self.places, key))


def parse_source(text: str, origin: str, default_name: str, built_in: bool = False) -> Source:
    """A validated rule file from its YAML. Raises InputError, with the line and the key, if it is faulty."""
    hint = "a rule file has keys such as name, clue and rules"
    parsed = parse_as(RuleFile, text, origin, hint, {"name": default_name[:80]})
    return Source(parsed.content, origin, _as_plain_text(text), built_in, parsed.places)


def parse_as(
    model: type[_Model], text: str, origin: str, hint: str, defaults: Mapping[str, Any] | None = None
) -> Parsed[_Model]:
    """YAML text as a validated model. Raises InputError, with the line and the key, if it is faulty.

    `hint` says what such a file holds, for the message if it holds no keys.
    """
    if len(text) > limits.RULE_FILE_BYTES:
        raise InputError(f"is larger than the limit of {limits.RULE_FILE_BYTES // 2**20} MB", origin)
    places: dict[Key, Place] = {}
    try:
        content = _read_yaml(_as_plain_text(text), places)
    except InputError as error:
        raise error.within(origin) from None
    if not isinstance(content, dict):
        problem = "is empty" if content is None else "is not a rule file"
        raise InputError(f"{problem}; {hint}", origin)
    try:
        return Parsed(model.model_validate({**(defaults or {}), **content}), origin, places)
    except ValidationError as failure:
        # A misspelt key also makes the right one missing, and the misspelling is the cause.
        first = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        key = _written_part(first, places)
        prefix = f"{_dotted(key)}: " if key else ""
        raise InputError(prefix + _cause(first, model), origin, *_place_of(places, key)) from None


def trusted_yaml(text: str) -> Any:
    """The data in a YAML file that ships with the package. The static site, which lacks libyaml, has these ready."""
    return yaml.load(text, Loader=_Loader)


def read_trusted(model: type[_Model], text: str) -> _Model:
    """The model for a YAML file that ships with the package, and so is known to be valid.

    It is several times quicker than `parse_as`. Only the sections that the file has are converted, which spares
    pydantic preparing to read all the others.
    """
    sections = trusted_yaml(text)
    values = {key: _reader_of(model, key).validate_python(value) for key, value in sections.items()}
    return model.model_construct(**values)


@cache
def _reader_of(model: type[BaseModel], key: str) -> TypeAdapter[Any]:
    """The validator for just one key of a model."""
    annotation: Any = model.model_fields[key].annotation
    return TypeAdapter(annotation)


def _as_plain_text(text: str) -> str:
    """The text without the no-break spaces and code fences that come with copying from a web page or a chat."""
    return re.sub(_CODE_FENCE, "", plain_newlines(text).replace("\u00a0", " "))


def _read_yaml(text: str, places: dict[Key, Place]) -> Any:
    """The plain values of a YAML text. It notes each key's line in `places`, and raises InputError if faulty."""
    try:
        _refuse_deep_nesting(text)
        root = yaml.compose(text, Loader=_Loader)
        return None if root is None else _Builder(places).value(root, ())
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise InputError(_yaml_fault(text, error), None, *_at(mark)) from None
    except (yaml.YAMLError, UnicodeError):
        raise InputError("not valid YAML: it holds characters that are not text") from None


def _yaml_fault(text: str, error: yaml.MarkedYAMLError) -> str:
    """The message for a YAML syntax error, with advice if it is one of the usual slips."""
    lines = text.split("\n")
    mark = error.problem_mark
    if mark and mark.line < len(lines) and (entry := re.fullmatch(_TEXT_WITH_COLON, lines[mark.line])):
        key, value = entry.groups()
        return f"{key}: text that holds a colon must be in quotes, as in {key}: {json.dumps(value, ensure_ascii=False)}"
    hint = ""
    if "\t" in text:
        hint = " (indent with spaces, not tabs)"
    elif "while parsing a block" in (error.context or ""):
        hint = " (check the indentation: the keys of one item start in the same column)"
    return f"not valid YAML: {error.problem}{hint}"


def _at(mark: Any) -> Place:
    """The line and column, from 1, of one of PyYAML's marks."""
    return (mark.line + 1, mark.column + 1) if mark else (None, None)


def _refuse_deep_nesting(text: str) -> None:
    """Raises InputError if YAML is nested past the limit. This comes first, since PyYAML recurses."""
    depth = 0
    for event in yaml.parse(text, Loader=_Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > limits.YAML_DEPTH:
            mark = event.start_mark
            raise InputError(f"nested deeper than the limit of {limits.YAML_DEPTH}", None, *_at(mark))


class _Builder:
    """Builds plain values from nodes, noting each key's place and bounding what aliases expand to."""

    def __init__(self, places: dict[Key, Place]) -> None:
        self.places = places
        self.values = 0
        self.scalars = yaml.constructor.SafeConstructor()

    def value(self, node: yaml.Node, key: Key) -> Any:
        """The plain value of the node at this key. Raises InputError for a stray tag, or past the limits."""
        place = self.places.setdefault(key, _at(node.start_mark))
        self.values += 1
        if isinstance(node, yaml.ScalarNode):
            self.values += len(node.value) // _CHARACTERS_A_VALUE
        if self.values > limits.YAML_VALUES or len(key) > limits.YAML_DEPTH:
            raise InputError(
                f"expands past the limit of {limits.YAML_VALUES:,} values or {limits.YAML_DEPTH} levels",
                None,
                *place,
            )
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, (*key, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, key)
        if not node.tag.startswith("tag:yaml.org,2002:") or "python" in node.tag:
            raise InputError(f"the tag {quoted(node.tag)} has no meaning in a rule file", None, *place)
        if node.tag not in _TYPED_TAGS:
            return node.value
        try:
            return self.scalars.construct_object(node)
        except (ValueError, KeyError, IndexError, OverflowError):
            raise InputError(f"{quoted(node.value)} is not a usable value", None, *place) from None

    def _mapping(self, node: yaml.MappingNode, key: Key) -> dict[str, Any]:
        """A YAML mapping as a dict, with any `<<` merged in. Raises InputError if a key is given twice."""
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for name_node, value_node in node.value:
            name = name_node.value
            place = _at(name_node.start_mark)
            if not isinstance(name, str):
                raise InputError("a key must be a word; put text that starts with '{' in quotes", None, *place)
            if name in own:
                raise InputError(f"{_dotted((*key, name))}: this key is given twice", None, *place)
            self.places[*key, name] = place
            value = self.value(value_node, (*key, name))
            if name == "<<" and isinstance(value, dict):
                merged.update(value)
            else:
                own[name] = value
        return merged | own


def _dotted(key: Key) -> str:
    """A key as a message writes it, such as `rules[1].count`. Lists are numbered from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part[:60]}" for part in key).lstrip(".")


def _place_of(places: dict[Key, Place], key: Key) -> Place:
    """The line and column of a key, or else of the nearest section round it that the file has."""
    for end in range(len(key), -1, -1):
        if key[:end] in places:
            return places[key[:end]]
    return None, None


def _written_part(error: ErrorDetails, places: dict[Key, Place]) -> Key:
    """The key of an error as far as the file writes it, without pydantic's names for the branches of a union."""
    key = error["loc"]
    while key and key not in places:
        key = key[:-1]
    return key


def fault_of(error: ErrorDetails) -> str:
    """The key and the cause, for rules that are written out in some other file."""
    return f"{_dotted(error['loc'])}: {_cause(error, RuleFile)}"


def _cause(error: ErrorDetails, model: type[BaseModel]) -> str:
    """One of pydantic's errors in words that tell the writer of a rule file what to change."""
    kind = error["type"]
    place = error["loc"]
    value = error["input"]
    if kind == "extra_forbidden":
        keys = _keys_at(place[:-1], model)
        if " " in str(place[-1]) and not nearest(str(place[-1]), keys):
            return "unknown key. Inside { } or [ ], text that holds a comma or a colon must be in quotes."
        return f"unknown key.{nearest(str(place[-1]), keys) or ' The keys here are ' + ', '.join(keys) + '.'}"
    if kind == "string_pattern_mismatch" and "unknowns" in place:
        return f"{quoted(value)} will not do as a name; use up to 24 small letters, digits and _, with a letter first"
    if kind == "string_pattern_mismatch":
        return f"{quoted(value)} will not do as a name; use a letter, and then up to 23 letters, digits and hyphens"
    if kind == "missing":
        return "the list is too short" if isinstance(place[-1], int) else f"the key '{place[-1]}' is missing"
    if kind == "literal_error":
        expected = str(error.get("ctx", {})["expected"])
        choices = [word.strip("' ") for word in expected.replace(" or ", ",").split(",")]
        return f"{quoted(value)} is not one of {expected}.{nearest(str(value), choices)}"
    if kind == "string_type" and value is None:
        return "give text here. A # starts a comment, so put text that starts with one in quotes, or below a |"
    if kind in _EXPECTED:
        return _EXPECTED[kind]
    if kind == "value_error":
        return error["msg"].removeprefix("Value error, ")
    if kind == "too_long":
        return f"the list is longer than the limit of {error.get('ctx', {})['max_length']}"
    return f"{error['msg'].replace('Input', 'the value')}, but it is {quoted(value)}"


def _keys_at(place: Sequence[str | int], model: type[BaseModel]) -> list[str]:
    """The keys that are allowed in the section at this place within a model."""
    for part in place:
        if isinstance(part, str) and part in model.model_fields:
            model = _model_in(model.model_fields[part].annotation) or model
    return [info.alias or name for name, info in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    """The first model within a type annotation, such as that of the items of a list; None if it has none."""
    if isinstance(annotation, DeferredModel):
        return _model_in(annotation.imported())
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, typing.get_args(annotation))), None)
