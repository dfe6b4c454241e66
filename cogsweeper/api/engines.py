"""The names that `engines` may hold, each of which lets the assistant use one kind of reasoning."""

from cogsweeper.proof.prover import ALL_ENGINES, ENGINES

__all__ = ["ALL_ENGINES", "ENGINES"]
