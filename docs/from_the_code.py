"""A Sphinx extension that makes the reference's tables from the code, so that they cannot go stale.

Each directive writes Markdown. A page gives a directive its subject in the block's body, where GitHub shows it too.
"""

import argparse
import inspect
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from docutils import nodes
from pydantic import BaseModel
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.docutils import SphinxDirective

from cogsweeper import english, limits
from cogsweeper.api.service.operations import OPERATIONS
from cogsweeper.api.service.requests import PositionRequest
from cogsweeper.cli.main import COMMANDS
from cogsweeper.rulebook.expressions import Function
from cogsweeper.rulebook.library import built_in, shelf_of
from cogsweeper.rulebook.vocabulary import with_unknowns

Schema = dict[str, Any]
_MEGABYTE = 2**20


def command_line() -> argparse.ArgumentParser:
    """One parser for all the commands, which sphinx-argparse describes. The program builds only the one it runs."""
    parser = argparse.ArgumentParser(prog="cogsweeper")
    commands = parser.add_subparsers()
    for name in COMMANDS:
        import_module(f"cogsweeper.cli.commands.{name}").configure(commands.add_parser(name))
    return parser


def listed(items: Sequence[str], joiner: str = "and") -> str:
    """`A, B and C`, with none left out however many there are."""
    return english.listed(items, joiner, most=len(items))


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join(f"| {' | '.join(map(_as_cell, line))} |\n" for line in lines)


def _as_cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def keys(model_name: str, *names: str) -> str:
    """The table of a pydantic model's keys: all of them, or those that are named."""
    return _table_of_keys(resolve_name(model_name), names)


def _table_of_keys(model: type[BaseModel], names: Sequence[str] = ()) -> str:
    """A result's table has no defaults, since a result always holds every key."""
    is_input = model.model_config.get("extra") == "forbid"
    schema = model.model_json_schema(mode="validation" if is_input else "serialization")
    # The schema of a model that holds others of its own kind is only a reference to its definition.
    properties = schema.get("properties") or schema["$defs"][model.__name__]["properties"]
    rows = []
    undescribed = []
    for name in names or properties:
        key = properties[name]
        description = key.get("description") or _attribute_docstring(model, name)
        sentences = [description, _choices(key, description)]
        if is_input:
            sentences.append(_default(key))
        if any(sentences):
            rows.append((f"`{name}`", " ".join(sentences)))
        else:
            undescribed.append(f"`{name}`")
    rest = f"\nIt also has {listed(undescribed)}.\n" if undescribed else ""
    return table(("Key", "Meaning"), rows) + rest


def _attribute_docstring(model: type[BaseModel], name: str) -> str:
    """The string that stands under a field, in the model or in the base that it comes from."""
    for owner in model.__mro__:
        if name in inspect.get_annotations(owner):
            docstrings = ModuleAnalyzer.for_module(owner.__module__).find_attr_docs()
            return " ".join(docstrings.get((owner.__qualname__, name), ()))
    return ""


def _choices(key: Schema, description: str) -> str:
    """A sentence that lists a key's values, if it takes only a few fixed ones that its description does not name."""
    forms = [form for form in key.get("anyOf", [key]) if form.get("type") != "null"]
    form = forms[0]
    is_list = "items" in form
    values = list(map(_as_code, form.get("items", form).get("enum", ())))
    if len(forms) > 1 or all(value in description for value in values):
        return ""
    return f"It lists any of {listed(values)}." if is_list else f"It is {listed(values, 'or')}."


def _default(key: Schema) -> str:
    default = key.get("default")
    return f"The default is {_as_code(default)}." if default else ""


def _as_code(value: object) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def guess_settings() -> str:
    """The keys of `guessing`, with the values that the default player has."""
    settings = built_in("guessing").file.guessing
    fields = {name: field for name, field in type(settings).model_fields.items() if name != "metrics"}
    rows = [(f"`{name}`", _as_code(getattr(settings, name)), field.description) for name, field in fields.items()]
    return table(("Key", "Built in", "Meaning"), rows)


def guess_metrics() -> str:
    rows = [(f"`{each.name}`", f"{each.weight:g}", each.say) for each in built_in("guessing").file.guessing.metrics]
    return table(("Metric", "Weight", "A square gains because"), rows)


def variants() -> str:
    """The built-in variants. The comments that start a line of a variant's file are its fine print."""
    rows = []
    for source in shelf_of("variants"):
        file = source.file
        fine_print = re.findall(r"^# (.*)", source.text, re.MULTILINE)
        rows.append((f"`{file.name}`", f"`{file.code}`" if file.code else "", " ".join([file.about, *fine_print])))
    return table(("Name", "Code", "Rule"), rows)


def known_bugs() -> str:
    rows = [(f"`{bug.name}`", bug.say) for source in shelf_of("bugs") for bug in source.file.bugs]
    return table(("Cause", "Everything fits if"), rows)


def functions() -> str:
    """The functions of a variant's expressions."""
    rows = [(_signature(name, function), function.about) for name, function in with_unknowns({}).functions.items()]
    return table(("Function", "Gives"), rows)


def _signature(name: str, function: Function) -> str:
    arguments = [*function.takes, "..."] if function.repeats else function.takes
    return f"`{name}({', '.join(arguments)})`"


def limits_by_section() -> Iterator[str]:
    """Yields a table for each run of limits that a comment heads. Raises KeyError for a limit with no docstring."""
    docstrings = ModuleAnalyzer.for_module(limits.__name__).find_attr_docs()
    for section in inspect.getsource(limits).split("\n\n# ")[1:]:
        title, _, body = section.partition(".\n")
        names = re.findall(r"^([A-Z][A-Z_]*) = ", body, re.MULTILINE)
        rows = [(_amount(name), f"{' '.join(docstrings['', name])} (`{name}`)") for name in names]
        yield f"## {title}\n\n{table(('Limit', 'What it counts'), rows)}"


def _amount(name: str) -> str:
    value = getattr(limits, name)
    return f"{value // _MEGABYTE} MB" if name.endswith("_BYTES") else f"{value:,}"


def operations() -> Iterator[str]:
    """Yields a section for each operation of the service, with the keys that it does not share with the others."""
    shared = PositionRequest.model_json_schema()["properties"]
    for name, operation in OPERATIONS.items():
        properties = operation.request.model_json_schema()["properties"]
        own = [key for key in properties if properties[key] != shared.get(key)]
        taken = [f"`{key}`" for key in properties if key not in own]
        yield f"### {name}\n\n{operation.about} The answer is the JSON of `{operation.result.__name__}`."
        if not taken:
            yield "It takes none of the shared keys."
        elif len(taken) < len(shared):
            yield f"Of the shared keys, it takes only {listed(taken)}."
        yield _table_of_keys(operation.request, own)


_WRITERS: dict[str, Callable[..., str | Iterable[str]]] = {
    "keys": keys,
    "guess-settings": guess_settings,
    "guess-metrics": guess_metrics,
    "variants": variants,
    "known-bugs": known_bugs,
    "functions": functions,
    "limits": limits_by_section,
    "operations": operations,
}


class FromTheCode(SphinxDirective):
    """The block's first word picks one of the writers, which is given the other words."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        writer, *arguments = " ".join(self.content).split()
        written = _WRITERS[writer](*arguments)
        markdown = written if isinstance(written, str) else "\n\n".join(written)
        return self.parse_text_to_nodes(markdown, allow_section_headings=True)


def setup(app: Sphinx) -> None:
    app.add_directive("from-the-code", FromTheCode)
