"""`cogsweeper rules`"""

import argparse
import json
import os
from itertools import groupby

from cogsweeper.api.rules import (
    SHELF_TITLES,
    built_in_rules,
    check_rules,
    language_file,
    pattern_named,
    pattern_names,
    rule_file,
)
from cogsweeper.errors import InputError, nearest, quoted
from cogsweeper.files import read_text, source_name
from cogsweeper.rulebook.base import Section
from cogsweeper.rulebook.library import built_in_names
from cogsweeper.rulebook.loader import Reference
from cogsweeper.rulebook.schema import json_schema
from cogsweeper.rulebook.source import parse_source
from cogsweeper.terminal.output import say, show, wants_colour, wrapped


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="list|show|test|schema|language")
    listing = actions.add_parser("list", help="the built-in rule files and patterns")
    showing = actions.add_parser("show", help="print one rule file, or draw a pattern such as 1-2-1 or T2")
    showing.add_argument("file", metavar="NAME_OR_FILE")
    testing = actions.add_parser("test", help="validate rule files, prove them sound and run their examples")
    testing.add_argument("files", nargs="*", metavar="NAME_OR_FILE", help="by default, all the built-in ones")
    actions.add_parser("schema", help="print the JSON Schema of rule files, for editors")
    language = actions.add_parser("language", help="print every sentence of a language as one file, to translate")
    language.add_argument("code", nargs="?", default="en", metavar="CODE_OR_FOLDER")
    for action in (listing, showing, testing):
        action.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    if args.action == "test":
        tests = check_rules(map(_reference, args.files))
        if args.json:
            print(json.dumps(tests.model_dump()))
        else:
            say(str(tests))
        return 0 if tests.passed else 1
    if args.action == "list":
        _list(args.json)
    elif args.action == "language":
        say(language_file(args.code).rstrip("\n"))
    elif args.action == "schema":
        print(json.dumps(json_schema(), indent=1))
    else:
        _show(args.file, args.json)
    return 0


def _show(name: str, as_json: bool) -> None:
    """A rule file comes before a pattern of the same name."""
    is_path = name == "-" or os.path.isfile(name) or os.path.dirname(name) or os.path.splitext(name)[1]
    if not is_path and name.strip().lower() not in built_in_names():
        _show_pattern(name, as_json)
    elif as_json:
        _print_part(rule_file(_reference(name)).file)
    else:
        say(rule_file(_reference(name)).text.rstrip("\n"))


def _show_pattern(name: str, as_json: bool) -> None:
    from cogsweeper.terminal.patterns import pattern_lines

    spec = pattern_named(name)
    if spec is None:
        raise _no_picture(name)
    if as_json:
        _print_part(spec)
    else:
        show(pattern_lines(spec, wants_colour()))


def _no_picture(name: str) -> InputError:
    from cogsweeper.reviewing.pattern_names import LONG_DEDUCTION, SINGLE_CLUE, clue_count_of

    if name.lower() == SINGLE_CLUE:
        return InputError(f"a {SINGLE_CLUE} settles its squares by itself, in one of two patterns: show B1 or B2")
    if name.lower() == LONG_DEDUCTION or clue_count_of(name.lower()) is not None:
        return InputError(f"{quoted(name)} has no picture: it is any proof from that many clues that has no name")
    hint = nearest(name, [*built_in_names(), *map(str.lower, pattern_names())])
    return InputError(f"there is no built-in rule file or pattern called {quoted(name)}; `rules list` has them.{hint}")


def _print_part(part: Section) -> None:
    print(json.dumps({"format": 1, **part.model_dump(mode="json", by_alias=True, exclude_unset=True)}))


def _reference(argument: str) -> Reference:
    return parse_source(read_text("-"), source_name("-"), "input") if argument == "-" else argument


def _list(as_json: bool) -> None:
    if as_json:
        print(
            json.dumps(
                {"format": 1, "rules": [file._asdict() for file in built_in_rules()], "patterns": pattern_names()}
            )
        )
        return
    for shelf, files in groupby(built_in_rules(), key=lambda file: file.kind):
        say(f"{SHELF_TITLES.get(shelf, shelf)}:")
        for file in files:
            say("\n".join(wrapped(file.about or "", lead=f"  {file.name:<16} ")))
    say("Patterns, which `rules show NAME` draws:")
    show(wrapped(", ".join(pattern_names()), lead="  "))
