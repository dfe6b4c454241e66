"""The manual's examples run, and say what the program says. The build of the manual checks its own links."""

import ast
import re
import shlex
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from support import ROOT, run

import cogsweeper
from cogsweeper.cli.main import COMMANDS
from cogsweeper.rulebook.guessing import METRICS
from cogsweeper.rulebook.vocabulary import with_unknowns

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
BLOCK = re.compile(r"(?:<!-- (file|add to): (\S+) -->\n)?```(\S*)\n(.*?)```", re.DOTALL)
"""A block of code. A comment above it may say that it is a file, or the end of one."""


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, wanted):
    return [text for _, _, language, text in BLOCK.findall(text_of(page)) if language == wanted]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def run_typed(command):
    """Run a command as a shell would, with its `|` and `>`. Returns its exit status and all that it printed."""
    pipeline, _, target = command.partition(" > ")
    out = ""
    for stage in pipeline.split(" | "):
        status, out, err = run(*shlex.split(stage)[1:], stdin=out)
        assert status != 2, err
    if target:
        Path(target).write_text(out, encoding="utf-8")
    return status, out


def is_shown_by(shown, out):
    """Whether the output is what the manual shows, in which a line of three dots stands for any lines."""
    return re.fullmatch(".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", shown))), out, re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console") + blocks(page, "python")], ids=name_of
)
def test_commands_and_scripts_run_and_print_what_is_shown(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for use, file, language, text in BLOCK.findall(text_of(page)):
        if file:
            with open(file, "w" if use == "file" else "a", encoding="utf-8") as stream:
                stream.write(text)
        elif language == "python":
            exec(text, {})
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                status, out = run_typed(command)
                assert is_shown_by(shown, out) if shown else status == 0, f"$ {command}\n{out}"


def test_the_bot_says_what_the_guide_shows():
    (conversation,) = blocks(DOCS / "guide" / "engines.md", "text")
    sent = re.findall(r"^game: (.*\n)", conversation, re.MULTILINE)
    answers = re.findall(r"^bot: +(.*\n)", conversation, re.MULTILINE)
    assert run("bot", "--quiet", stdin="".join(sent))[:2] == (0, "".join(answers))


@pytest.mark.parametrize("name", ["rule-files", "checks", "guessing"])
def test_the_rule_files_of_the_reference_are_sound(name):
    for text in blocks(DOCS / "reference" / f"{name}.md", "yaml"):
        outcome = run("rules", "test", "-", stdin=text)
        assert outcome.status == 0, outcome.out + outcome.err
        assert "proven sound" in outcome.out or not text.startswith(("deductions:", "patterns:"))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_and_paths_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page))
    assert [link for link in links if not (page.parent / link).exists()] == []
    paths = re.findall(r"`((?:examples|benchmarks|training|tests|docs|rules|cogsweeper)/[\w./-]*)`", text_of(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize(
    ("page", "names", "form"),
    [
        ("commands", COMMANDS, ":path: {}"),
        ("python", cogsweeper.__all__, r"(:: |`){}\b"),
        ("rule-files", with_unknowns({}).names, "`{}`"),
        ("guessing", METRICS.names, "`{}`"),
    ],
    ids=["commands", "Python", "expressions", "metrics"],
)
def test_the_reference_leaves_no_name_out(page, names, form):
    text = text_of(DOCS / "reference" / f"{page}.md")
    assert [name for name in names if not re.search(form.format(name), text)] == []


def test_every_limit_has_a_docstring_for_the_manual():
    statements = ast.parse(text_of(ROOT / "cogsweeper" / "limits.py")).body
    for statement, following in pairwise(statements):
        if isinstance(statement, ast.Assign):
            assert isinstance(following, ast.Expr), ast.unparse(statement)
