"""`cogsweeper rules`: list, show and test rule files."""

import argparse
import json
import os
from itertools import groupby

from pydantic import BaseModel

from cogsweeper.api import rules as api
from cogsweeper.api.languages import language_file
from cogsweeper.files import read_text, source_name
from cogsweeper.terminal.output import say, show, wants_colour, wrapped

_BAD_INPUT = 2


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="list|show|test|schema|language")
    listing = actions.add_parser("list", help="the built-in rule files and patterns")
    showing = actions.add_parser("show", help="print one rule file, or draw a pattern such as 1-2-1 or T2")
    showing.add_argument("file", metavar="NAME_OR_FILE", help="a built-in rule file, a pattern, or a file of yours")
    testing = actions.add_parser("test", help="validate rule files, prove them sound and run their examples")
    testing.add_argument("files", nargs="*", metavar="NAME_OR_FILE", help="by default, all the built-in ones")
    actions.add_parser("schema", help="print the JSON Schema of rule files, for editors")
    language = actions.add_parser("language", help="print all the sentences of a language as one file, to translate")
    language.add_argument("code", nargs="?", default="en", metavar="CODE_OR_FOLDER", help="the language (default: en)")
    for action in (listing, showing, testing):
        action.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    """Do the action that was named. Returns 0, unless a tested rule file fails or cannot be loaded."""
    if args.action == "test":
        return _test(args.files, args.json)
    if args.action == "list":
        _list(args.json)
    elif args.action == "language":
        say(language_file(args.code).rstrip("\n"))
    elif args.action == "schema":
        print(json.dumps(api.rule_file_schema(), indent=1))
    else:
        _show(args.file, args.json)
    return 0


def _test(files: list[str], as_json: bool) -> int:
    """Test these rule files, or all the built-in ones, and print the results.

    Returns 2 if any cannot be loaded, and otherwise 1 if any fails.
    """
    tests = api.check_rules_by(_reference, files)
    if as_json:
        print(json.dumps(tests.model_dump()))
    else:
        say(str(tests))
    if not all(file.loaded for file in tests.files):
        return _BAD_INPUT
    return 0 if tests.passed else 1


def _show(name: str, as_json: bool) -> None:
    """Print the rule file at this path, or the built-in rule file or pattern of this name."""
    from cogsweeper.terminal.patterns import pattern_lines

    found = api.rule_file(_reference(name)) if _is_path(name) else api.built_in_named(name)
    if as_json:
        _print_as_json(found.file if isinstance(found, api.Source) else found)
    elif isinstance(found, api.Source):
        say(found.text.rstrip("\n"))
    else:
        show(pattern_lines(found, wants_colour()))


def _is_path(name: str) -> bool:
    """Whether the argument names a file, or was plainly meant to: it has a folder or an ending."""
    _, ending = os.path.splitext(name)
    return name == "-" or os.path.isfile(name) or bool(os.path.dirname(name) or ending)


def _print_as_json(part: BaseModel) -> None:
    """Print a rule file or a pattern with the keys that its YAML has, and no defaults."""
    written = part.model_dump(mode="json", by_alias=True, exclude_unset=True)
    print(json.dumps({"format": 1, **written}))


def _reference(argument: str) -> api.Reference:
    """The rule file that an argument stands for: `-` is the one on standard input."""
    if argument == "-":
        return api.rule_file_in_text(read_text("-"), source_name("-"))
    return argument


def _list(as_json: bool) -> None:
    """Print the built-in rule files by kind, and then the names of the patterns."""
    if as_json:
        files = [file._asdict() for file in api.built_in_rules()]
        print(json.dumps({"format": 1, "rules": files, "patterns": api.pattern_names()}))
        return
    for kind, files_of_kind in groupby(api.built_in_rules(), key=lambda file: file.kind):
        say(f"{api.SHELF_TITLES.get(kind, kind)}:")
        for file in files_of_kind:
            show(wrapped(file.about or "", lead=f"  {file.name:<16} {file.code or '':<4}"))
    say("Patterns, which `rules show NAME` draws:")
    show(wrapped(", ".join(api.pattern_names()), lead="  "))
