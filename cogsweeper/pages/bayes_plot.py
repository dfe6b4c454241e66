"""The table-size experiment as a picture."""

import io
from importlib.util import find_spec
from pathlib import Path

from cogsweeper.english import counted
from cogsweeper.errors import InputError
from cogsweeper.saving.own_outputs import DRAWN_BY
from cogsweeper.solver.bayes.experiment import Experiment

# For each kind of file, the metadata by which `is_our_picture` knows it.
_MARKS = {".png": {"Software": "Cogsweeper"}, ".svg": {"Creator": DRAWN_BY}, ".pdf": {"Creator": DRAWN_BY}}
# Markers and dashes differ too, for readers who cannot tell the colours apart.
_STYLES = {
    "standard": ("standard", "#0072b2", "o-"),
    "rank-one": ("rank-one, whole table", "#d55e00", "s--"),
    "observed": ("rank-one, observed value", "#009e73", "^-."),
}


def check_plot(path: str) -> None:
    """Raise InputError if a plot could not be drawn to this path, so that the experiment is not run in vain."""
    if Path(path).suffix.lower() not in _MARKS:
        raise InputError("a plot's name must end in .png, .svg or .pdf", path)
    if find_spec("matplotlib") is None:
        raise InputError("--plot needs matplotlib; install it with: pip install matplotlib")


def plot_file(path: str, experiment: Experiment) -> bytes:
    """The plot, in the format that the ending of `path` names."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4.2), layout="constrained")
    for place, curves in enumerate(experiment.boards, 1):
        axes = figure.add_subplot(1, len(experiment.boards), place)
        for method, sizes in curves.sizes.items():
            label, colour, style = _STYLES[method]
            axes.semilogy(curves.probes, sizes, style, color=colour, label=label if place == 1 else None, markersize=4)
        axes.set_title(f"{curves.side}x{curves.side}, {curves.mines} mines")
        axes.set_xlabel("Safe squares probed")
        axes.set_ylabel(f"Total table size, mean of {counted(experiment.games, 'game')}")
        axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=len(_STYLES), frameon=False)
    picture = io.BytesIO()
    ending = Path(path).suffix.lower()
    figure.savefig(picture, format=ending[1:], dpi=110, metadata=_MARKS[ending])
    return picture.getvalue()
