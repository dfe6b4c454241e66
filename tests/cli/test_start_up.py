"""A classic position starts quickly because it leaves the machinery of variants, audits and pictures unloaded."""

import subprocess
import sys

from support import ROOT

NOT_FOR_A_CLASSIC_BOARD = {
    "board": "clue_claims evaluation geometry.tiled groups items measures ordered_sets places possible_values terms "
    "unknown_terms viewpoint",
    "facts": "circuit claims clue_claims decision_nodes diagram gates group_size placements",
    "rulebook": "checks engines guessing rule_specs rules_in_words unknowns variant_checks vocabulary",
    "solver": "counting.wide sampling sat",
    "formats": "pictures replays",
}
LAYERS = ["audit", "game", "guessing", "pages", "rulecheck", "verifier"]
LIBRARIES = ["chardet", "jinja2", "networkx", "numpy", "PIL", "pysat", "scipy"]
SCRIPT = """
import sys
from cogsweeper.cli.main import main
status = main(sys.argv[1:])
print(*sys.modules, file=sys.stderr)
sys.exit(status)
"""


def test_explaining_a_classic_board_loads_only_what_it_needs():
    unwanted = {f"cogsweeper.{layer}" for layer in LAYERS}
    for layer, modules in NOT_FOR_A_CLASSIC_BOARD.items():
        unwanted.update(f"cogsweeper.{layer}.{module}" for module in modules.split())
    for module in unwanted:
        path = ROOT.joinpath(*module.split("."))
        assert path.is_dir() or path.with_suffix(".py").is_file(), f"{module} has been renamed"

    command = [sys.executable, "-c", SCRIPT, "explain", str(ROOT / "examples" / "beginner.txt")]
    finished = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)

    assert "Probe" in finished.stdout
    loaded = set(finished.stderr.split())
    assert "cogsweeper.solver.survey" in loaded
    assert not loaded & {*unwanted, *LIBRARIES}
