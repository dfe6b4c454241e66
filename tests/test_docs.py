"""The manual's examples run, and say what the program says."""

import re
import shlex
import shutil

import pytest
from support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# The cookbook has a test of its own, and the app never ends.
RUNNABLE = [page for page in PAGES if page.name not in ("cookbook.md", "app.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_commands_and_scripts_run_and_print_what_is_shown(page, scratch):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            out = ""
            for stage in command.split(" | "):
                status, out, err = run(*shlex.split(stage)[1:], stdin=out)
                assert status == 0, err
            assert out == shown or not shown
    for script in blocks(page, "python"):
        exec(script, {})


def test_the_tutorial_builds_a_working_variant(scratch):
    page = ROOT / "docs" / "variants.md"
    (shy, knights, more), (board, shown) = blocks(page, "yaml"), blocks(page, "text")
    (scratch / "shy.yaml").write_text(shy)
    (scratch / "shy.txt").write_text(board)
    (scratch / "knights.yaml").write_text(knights)
    assert run("explain", "shy.txt").out.startswith(shown)
    (scratch / "shy.yaml").write_text(shy + more)
    assert run("rules", "test", "shy.yaml", "knights.yaml").status == 0
    assert run("play", "--auto", "--rules", "shy.yaml", "--seed", 1).status == 0


def test_the_reference_examples_are_sound():
    for text in blocks(ROOT / "docs" / "rule-files.md", "yaml")[1:]:
        outcome = run("rules", "test", "-", stdin=text)
        assert outcome.status == 0
        assert "proven sound" in outcome.out or text.startswith("unknowns:")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
