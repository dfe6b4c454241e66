"""`cogsweeper rules`"""

import argparse
import json
from itertools import groupby

from cogsweeper.api.rules import SHELF_TITLES, built_in_rules, check_rules, rule_file
from cogsweeper.files import read_text, source_name
from cogsweeper.rulebook.loader import Reference
from cogsweeper.rulebook.schema import json_schema
from cogsweeper.rulebook.source import parse_source
from cogsweeper.terminal.output import say, wrapped


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="list|show|test|schema")
    listing = actions.add_parser("list", help="the built-in rule files")
    showing = actions.add_parser("show", help="print one rule file")
    showing.add_argument("file", metavar="NAME_OR_FILE")
    testing = actions.add_parser("test", help="validate rule files, prove them sound and run their examples")
    testing.add_argument("files", nargs="*", metavar="NAME_OR_FILE", help="by default, all the built-in ones")
    actions.add_parser("schema", help="print the JSON Schema of rule files, for editors")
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
    elif args.action == "schema":
        print(json.dumps(json_schema(), indent=1))
    elif args.json:
        file = rule_file(_reference(args.file)).file
        print(json.dumps({"format": 1, **file.model_dump(mode="json", by_alias=True, exclude_unset=True)}))
    else:
        say(rule_file(_reference(args.file)).text.rstrip("\n"))
    return 0


def _reference(argument: str) -> Reference:
    return parse_source(read_text("-"), source_name("-"), "input") if argument == "-" else argument


def _list(as_json: bool) -> None:
    if as_json:
        print(json.dumps({"format": 1, "rules": [file._asdict() for file in built_in_rules()]}))
        return
    for shelf, files in groupby(built_in_rules(), key=lambda file: file.kind):
        say(f"{SHELF_TITLES.get(shelf, shelf)}:")
        for file in files:
            say("\n".join(wrapped(file.about or "", lead=f"  {file.name:<16} ")))
