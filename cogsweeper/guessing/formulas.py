"""Formulas over a position's traits, turned into the steps that the kernels run at the end of each line of play."""

import ast
import json
from collections.abc import Sequence
from functools import cache, reduce
from importlib.resources import files
from typing import Any

from cogsweeper.kernels.search.valuation import OPERATIONS, Valuation
from cogsweeper.rulebook.guessing import TRAITS

_SIGNS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


class Formulas:
    """Each text must have passed as a number in the language of metrics. Conditions become 1 or 0."""

    def __init__(self, texts: Sequence[str], layers: Sequence[Sequence[Sequence[float]]] = ()) -> None:
        self._cells = [0.0] * len(TRAITS)
        self._steps: list[int] = []
        self._known: dict[tuple[str, float, float], int] = {}
        self._results = [self._cell(ast.parse(" ".join(text.split()), mode="eval").body) for text in texts]
        self._layers = layers

    def valuation(self) -> Valuation:
        """A new one each time, since it keeps its working in itself and threads must not share that."""
        return Valuation(self._cells, self._steps, self._results, self._layers)

    def _cell(self, node: ast.expr) -> int:
        """Add the steps for this part of a formula, and say where its value will be."""
        match node:
            case ast.Constant(value=int() | float() as number):
                return self._constant(number)
            case ast.Name(id=name):
                return TRAITS.index(name) if name in TRAITS else self._constant(name == "true")
            case ast.UnaryOp(op=sign, operand=operand):
                return self._step("-" if isinstance(sign, ast.USub) else "==", self._constant(0), self._cell(operand))
            case ast.BinOp(left=left, op=sign, right=right):
                return self._step(_SIGNS[type(sign)], self._cell(left), self._cell(right))
            case ast.BoolOp(op=sign, values=parts):
                return self._fold("min" if isinstance(sign, ast.And) else "max", [self._cell(part) for part in parts])
            case ast.Compare(left=first, ops=signs, comparators=others):
                cells = [self._cell(part) for part in (first, *others)]
                return self._fold("min", list(map(self._compare, signs, cells, cells[1:])))
            case ast.IfExp(test=test, body=then, orelse=otherwise):
                holds = self._cell(test)
                either = self._step("if", holds, self._cell(then))
                return self._step("+", either, self._step("if", self._not(holds), self._cell(otherwise)))
            case ast.Call(func=ast.Name(id="abs"), args=[only]):
                return self._step("max", self._cell(only), self._step("-", self._constant(0), self._cell(only)))
            case ast.Call(func=ast.Name(id=name), args=arguments):
                return self._step(name, self._cell(arguments[0]), self._cell(arguments[-1]))
        raise ValueError(f"{ast.unparse(node)} is not part of the language of metrics")

    def _compare(self, sign: ast.cmpop, left: int, right: int) -> int:
        if isinstance(sign, ast.Gt | ast.LtE):
            left, right = right, left
        holds = self._step("==" if isinstance(sign, ast.Eq | ast.NotEq) else "<", left, right)
        return self._not(holds) if isinstance(sign, ast.NotEq | ast.LtE | ast.GtE) else holds

    def _not(self, cell: int) -> int:
        return self._step("==", self._constant(0), cell)

    def _fold(self, operation: str, cells: list[int]) -> int:
        return reduce(lambda left, right: self._step(operation, left, right), cells)

    def _constant(self, number: float) -> int:
        if ("", number, 0) not in self._known:
            self._known["", number, 0] = len(self._cells)
            self._cells.append(float(number))
        return self._known["", number, 0]

    def _step(self, operation: str, left: int, right: int) -> int:
        """A part that several formulas share is worked out once."""
        if (operation, left, right) not in self._known:
            self._known[operation, left, right] = len(self._cells)
            self._steps += (OPERATIONS.index(operation), left, right, len(self._cells))
            self._cells.append(0.0)
        return self._known[operation, left, right]


def network_of(stored: dict[str, Any]) -> Formulas:
    """Inputs are held within the ranges met in training, so a huge board reads as a large one."""
    ranges = zip(stored["inputs"], stored["lowest"], stored["highest"], strict=True)
    return Formulas([f"min(max({text}, {low!r}), {high!r})" for text, low, high in ranges], stored["layers"])


@cache
def outlook_network() -> Formulas:
    return network_of(json.loads((files("cogsweeper.rules") / "outlook.json").read_bytes()))
