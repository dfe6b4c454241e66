"""`cogsweeper rules`"""

import argparse
import json
from pathlib import Path

from cogsweeper.audit.examples import run_examples
from cogsweeper.board.geometry import make_grid
from cogsweeper.board.position import Position
from cogsweeper.english import counted
from cogsweeper.files import read_text, source_name
from cogsweeper.rulebook.library import built_in_names, shelf_of, shelves
from cogsweeper.rulebook.loader import load_rules
from cogsweeper.rulebook.rulebook import Rulebook
from cogsweeper.rulebook.schema import json_schema
from cogsweeper.rulebook.source import Source, parse_source
from cogsweeper.rulecheck.examples import example_failures
from cogsweeper.rulecheck.soundness import faults_in
from cogsweeper.solver.survey import survey
from cogsweeper.terminal.output import say, wrapped

_SHELF_TITLES = {
    "variants": "Variants, for --rules",
    "puzzles": "Kinds of clue that puzzle files use",
    "reasoning": "Reasoning, always in use",
    "wording": "Sentences, which a rule file may replace",
    "checks": "Checks, used by check and bot",
    "bugs": "Known engine bugs, which check can name as a cause",
}
_TRIAL_SIDES = (2, 3, 4, 5, 6, 8)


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
        return _test(args.files or built_in_names(), args.json)
    if args.action == "list":
        _list(args.json)
    elif args.action == "schema":
        print(json.dumps(json_schema(), indent=1))
    elif args.json:
        file = _loaded(args.file).sources[-1].file
        print(json.dumps({"format": 1, **file.model_dump(mode="json", by_alias=True, exclude_unset=True)}))
    else:
        say(_loaded(args.file).sources[-1].text.rstrip("\n"))
    return 0


def _loaded(reference: str) -> Rulebook:
    """The file itself comes last among the sources, after those that it uses."""
    if reference == "-":
        return load_rules([parse_source(read_text("-"), source_name("-"), "input")], Path())
    return load_rules([reference])


def _list(as_json: bool) -> None:
    order = sorted(shelves(), key=lambda shelf: [*_SHELF_TITLES, shelf].index(shelf))
    if as_json:
        entries = [
            {"name": s.file.name, "kind": shelf, "about": s.file.about} for shelf in order for s in shelf_of(shelf)
        ]
        print(json.dumps({"format": 1, "rules": entries}))
        return
    for shelf in order:
        say(f"{_SHELF_TITLES.get(shelf, shelf)}:")
        for source in shelf_of(shelf):
            say("\n".join(wrapped(source.file.about or "", lead=f"  {source.file.name:<16} ")))


def _test(references: list[str], as_json: bool) -> int:
    results = []
    for reference in references:
        rules = _loaded(reference)
        source = rules.sources[-1]
        results.append({"name": source.file.name, "failures": _failures(source, rules)})
        if not as_json:
            say(_verdict(source, list(results[-1]["failures"])))
    passed = not any(result["failures"] for result in results)
    if as_json:
        print(json.dumps({"format": 1, "passed": passed, "files": results}))
    return 0 if passed else 1


def _failures(source: Source, rules: Rulebook) -> list[str]:
    untrusted = [each for each in rules.sources if each is source or not each.built_in]
    faults = [str(fault) for each in untrusted for fault in faults_in(each, rules)]
    if faults:
        return faults
    if rules.rules and not _is_satisfiable(rules):
        tried = f"any board tried, up to {_TRIAL_SIDES[-1]}x{_TRIAL_SIDES[-1]}"
        cause = f"no layout with both a mine and a safe square satisfies these rules on {tried}"
        return [str(source.error(("rules",), cause))]
    return [*map(str, example_failures(source, rules)), *run_examples(source)]


def _is_satisfiable(rules: Rulebook) -> bool:
    for side in _TRIAL_SIDES:
        found = survey(Position.untouched(make_grid(side, side, rules), None, rules))
        is_uniform = len(found.certain) == side * side and len(set(found.certain.values())) == 1
        if found.consistent is not False and not is_uniform:
            return True
    return False


def _verdict(source: Source, failures: list[str]) -> str:
    file = source.file
    if failures:
        return "\n".join([f"{file.name}: FAILED", *(f"  {failure}" for failure in failures)])
    proven = [
        counted(len(parts), noun)
        for parts, noun in ((file.deductions, "deduction"), (file.patterns, "pattern"))
        if parts
    ]
    examples = counted(len(file.examples) + len(file.check_examples), "example")
    return f"{file.name}: valid; {' and '.join(proven) + ' proven sound; ' if proven else ''}{examples} passed"
