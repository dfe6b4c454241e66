"""Auditing positions, layouts and games. The code gathers evidence; the checks in `rules/checks/` judge it."""

from cogsweeper.game.audit.auditor import Auditor
from cogsweeper.game.audit.boards import check_layout, check_position
from cogsweeper.game.audit.games import check_log

__all__ = ["Auditor", "check_layout", "check_log", "check_position"]
