"""The expression language of rule files: numbers, lists of them, sets of squares, conditions and text.

Text is parsed to a syntax tree, checked for types, and turned into closures. Nothing in it is ever executed.
"""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache, reduce
from typing import Any, Literal

from cogsweeper import limits
from cogsweeper.errors import nearest, quoted

Kind = Literal["number", "list", "set", "given", "condition", "text", "sets", "conditions", "lists"]
"""A `list` holds numbers. The last three are lists of other things, which only variants have."""
Values = Mapping[str, Any]
_Code = Callable[[Values], Any]


class ExpressionError(ValueError):
    """An expression that is malformed or ill-typed."""


@dataclass(frozen=True)
class Function:
    """A function that expressions may call. With no `run`, it is looked up among the values by name."""

    takes: tuple[Kind, ...]
    gives: Kind
    run: Callable[..., Any] | None = None
    repeats: bool = False
    """Whether more values of the last kind may follow."""
    or_one: tuple[Kind, ...] = ()
    """The kinds of which it also takes just one value, in place of what it `takes`."""
    about: str = ""
    """What it gives, for the manual."""


@dataclass(frozen=True)
class Expression:
    """A checked expression: the kind of its value, and a function from the values of its names to that value."""

    kind: Kind
    evaluate: _Code


def _divide(top: float, bottom: float) -> float:
    """Division in which anything over 0 is 0, so that no expression can fail."""
    return top / bottom if bottom else 0.0


def _quotient(top: float, bottom: float) -> float:
    return top // bottom if bottom else 0


def _remainder(top: float, bottom: float) -> float:
    return top % bottom if bottom else 0


def _is_in(part: Any, whole: Any) -> bool:
    """Whether a number is in a list, or a set lies within another set."""
    return bool(part in whole if isinstance(whole, tuple) else part <= whole)


def _is_not_in(part: Any, whole: Any) -> bool:
    return not _is_in(part, whole)


ARITHMETIC: dict[str, Function] = {
    "min": Function(("number", "number"), "number", min, repeats=True),
    "max": Function(("number", "number"), "number", max, repeats=True),
    "abs": Function(("number",), "number", abs, about="The number without its sign."),
}
_ON_NUMBERS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.FloorDiv: _quotient,
    ast.Mod: _remainder,
}
_ON_SETS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Sub: operator.sub,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: _is_in,
    ast.NotIn: _is_not_in,
}
OPERATORS = _ON_NUMBERS | _ON_SETS | _COMPARISONS
_NEAREST_FUNCTIONS = 3
_LARGEST_NUMBER = 10**9
_LONE_EQUALS = r"(?<![<>=!])=(?![=<>])"
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


@lru_cache(maxsize=1024)
def tree_of(text: str) -> ast.expr:
    """The syntax tree of an expression. Raises ExpressionError if it is malformed or too long."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise ExpressionError(f"an expression may have at most {limits.EXPRESSION_LENGTH} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        advice = "; to compare, write ==" if re.search(_LONE_EQUALS, text) else ""
        raise ExpressionError(f"{quoted(text)} is not a well-formed expression{advice}") from None


def called(call: ast.Call) -> str:
    """The name of the function in a call, without any square that it is taken from, as in `s.at(1, 0)`."""
    return call.func.attr if isinstance(call.func, ast.Attribute) else ast.unparse(call.func)


def _and(first: _Code, second: _Code) -> _Code:
    return lambda values: first(values) and second(values)


def _or(first: _Code, second: _Code) -> _Code:
    return lambda values: first(values) or second(values)


def _compared(compare: Callable[[Any, Any], Any], left: _Code, right: _Code) -> _Code:
    """The code that evaluates both sides and compares them."""
    return lambda values: compare(left(values), right(values))


def _general(kind: Kind) -> Kind:
    """A kind, with `given` taken as `set`. A deduction's given set is a set that also knows how many mines it needs."""
    return "set" if kind == "given" else kind


def described(kind: Kind) -> str:
    """A kind of value as a message names it, such as `a number` or `a list of sets`."""
    return f"a list of {kind}" if kind in ("sets", "conditions", "lists") else f"a {_general(kind)}"


@dataclass(frozen=True)
class Vocabulary:
    """The names and functions that one kind of expression may use."""

    names: Mapping[str, Kind]
    functions: Mapping[str, Function]

    def parse(self, text: str, wanted: Kind | None = None) -> Expression:
        """An expression, ready to evaluate. Raises ExpressionError if it is faulty, or not of the `wanted` kind."""
        return self._build(tree_of(text), 0, wanted)

    def template(self, text: str) -> tuple[str | Expression, ...]:
        """Text with `{expression}` gaps, as alternating literal parts and expressions."""
        parts = _PLACEHOLDER.split(text)
        if any("{" in part or "}" in part for part in parts[::2]):
            raise ExpressionError("a { or } has no partner")
        return tuple(self.parse(part) if index % 2 else part for index, part in enumerate(parts))

    def _build(self, node: ast.expr, depth: int, wanted: Kind | None = None) -> Expression:
        """One part of an expression, checked for its depth and for being of the `wanted` kind."""
        if depth > limits.EXPRESSION_DEPTH:
            raise ExpressionError(f"an expression may be nested at most {limits.EXPRESSION_DEPTH} deep")
        built = self._dispatch(node, depth + 1)
        if wanted and wanted not in (built.kind, _general(built.kind)):
            needed = "one of the given names" if wanted == "given" else described(wanted)
            fault = f"{quoted(ast.unparse(node))} is {described(built.kind)}, where {needed} is needed"
            if built.kind == "set" and wanted in ("list", "number") and "size" in self.functions:
                fault += "; size() gives the number of squares in a set"
            raise ExpressionError(fault)
        return built

    def _dispatch(self, node: ast.expr, depth: int) -> Expression:
        """One part of an expression, built as its syntax requires. Raises ExpressionError for other syntax."""
        match node:
            case ast.Constant(value=bool() as truth):
                return Expression("condition", lambda _: truth)
            case ast.Constant(value=int() | float() as number) if abs(number) <= _LARGEST_NUMBER:
                return Expression("number", lambda _: number)
            case ast.Constant(value=str() as text):
                return Expression("text", lambda _: text)
            case ast.Name(id=name):
                return self._name(name)
            case ast.Tuple() | ast.List():
                items = [self._build(item, depth, "number").evaluate for item in node.elts]
                return Expression("list", lambda values: tuple(item(values) for item in items))
            case ast.UnaryOp(op=ast.USub()):
                amount = self._build(node.operand, depth, "number").evaluate
                return Expression("number", lambda values: -amount(values))
            case ast.UnaryOp(op=ast.Not()):
                claim = self._build(node.operand, depth, "condition").evaluate
                return Expression("condition", lambda values: not claim(values))
            case ast.BoolOp():
                claims = [self._build(part, depth, "condition").evaluate for part in node.values]
                return Expression("condition", reduce(_and if isinstance(node.op, ast.And) else _or, claims))
            case ast.BinOp():
                return self._binary(node, depth)
            case ast.Compare() if all(type(sign) in _COMPARISONS for sign in node.ops):
                return self._comparison(node, depth)
            case ast.IfExp():
                return self._choice(node, depth)
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._call(name, node.args, depth)
        raise ExpressionError(f"{quoted(ast.unparse(node))} is not part of the expression language")

    def _name(self, name: str) -> Expression:
        """The expression that looks up a name. Raises ExpressionError if this vocabulary lacks it."""
        if name in ("true", "false"):
            return Expression("condition", lambda _: name == "true")
        if name not in self.names and name in self.functions:
            raise ExpressionError(f"{name} is a function: say what of, as in {name}(...)")
        if name not in self.names:
            known = ", ".join(self.names)
            raise ExpressionError(f"{quoted(name)} is unknown; the names are {known}.{nearest(name, self.names)}")
        return Expression(self.names[name], operator.itemgetter(name))

    def _binary(self, node: ast.BinOp, depth: int) -> Expression:
        """An operator on two numbers or on two sets. Raises ExpressionError for any other operands."""
        left = self._build(node.left, depth)
        kind = _general(left.kind)
        operators = {"number": _ON_NUMBERS, "set": _ON_SETS}.get(kind, {})
        operate = operators.get(type(node.op))
        if operate is None:
            raise ExpressionError(f"in {quoted(ast.unparse(node))}: numbers take + - * / // % and sets take & | -")
        first = left.evaluate
        second = self._build(node.right, depth, kind).evaluate
        return Expression(kind, lambda values: operate(first(values), second(values)))

    def _comparison(self, node: ast.Compare, depth: int) -> Expression:
        """A chain of comparisons, or one `in`. Raises ExpressionError if the sides do not go together."""
        first = self._build(node.left, depth)
        wanted = _general(first.kind)
        if wanted in ("sets", "conditions"):
            raise ExpressionError(f"in {quoted(ast.unparse(node))}: {described(wanted)} cannot be compared")
        if any(isinstance(sign, ast.In | ast.NotIn) for sign in node.ops):
            if len(node.ops) > 1 or wanted not in ("number", "set"):
                raise ExpressionError(f"in {quoted(ast.unparse(node))}: a number is `in` a list, or a set `in` a set")
            wanted = "list" if wanted == "number" else "set"
        rest = [self._build(part, depth, wanted).evaluate for part in node.comparators]
        signs = [_COMPARISONS[type(sign)] for sign in node.ops]
        links = map(_compared, signs, [first.evaluate, *rest], rest)
        return Expression("condition", reduce(_and, links))

    def _choice(self, node: ast.IfExp, depth: int) -> Expression:
        """`a if test else b`, in which both results must be of one kind."""
        test = self._build(node.test, depth, "condition").evaluate
        then = self._build(node.body, depth)
        kind = _general(then.kind)
        otherwise = self._build(node.orelse, depth, kind).evaluate
        return Expression(kind, lambda values: then.evaluate(values) if test(values) else otherwise(values))

    def _call(self, name: str, arguments: list[ast.expr], depth: int) -> Expression:
        """A call of a function. Raises ExpressionError if there is none, or its arguments do not suit it."""
        function = self.functions.get(name)
        if function is None:
            raise ExpressionError(f"there is no function {quoted(name)} here. {self._nearest_functions(name)}")
        if function.or_one and len(arguments) == 1:
            kind = self._build(arguments[0], depth).kind
            if kind in function.or_one:
                function = replace(function, takes=(kind,), repeats=False)
        takes = function.takes
        if function.repeats:
            takes += takes[-1:] * (len(arguments) - len(takes))
        if len(arguments) != len(takes):
            raise ExpressionError(f"{name}() takes {len(takes)} value(s), not {len(arguments)}")
        typed = zip(arguments, takes, strict=True)
        parts = [self._build(argument, depth, kind).evaluate for argument, kind in typed]
        run = function.run
        if run is None:
            return Expression(function.gives, lambda values: values[name](*[part(values) for part in parts]))
        if len(parts) == 1:
            only = parts[0]
            return Expression(function.gives, lambda values: run(only(values)))
        return Expression(function.gives, lambda values: run(*[part(values) for part in parts]))

    def _nearest_functions(self, name: str) -> str:
        """A sentence that names the functions which are spelled most like this one."""
        close = get_close_matches(name.lower(), list(self.functions), n=_NEAREST_FUNCTIONS, cutoff=0)
        if not close:
            return "No functions can be used here."
        return f"The nearest are {', '.join(f'{each}()' for each in close)}."


def gaps(text: str) -> set[str]:
    """The names in the `{gaps}` of a piece of wording."""
    return set(_PLACEHOLDER.findall(text))


def filled(text: str, values: Mapping[str, object]) -> str:
    """The text with each `{gap}` replaced by its value. A gap that has no value stays as it is."""
    parts = list(_split_at_gaps(text))
    for index in range(1, len(parts), 2):
        gap = parts[index]
        parts[index] = str(values[gap]) if gap in values else f"{{{gap}}}"
    return "".join(parts)


@lru_cache(maxsize=2048)
def _split_at_gaps(text: str) -> tuple[str, ...]:
    """Literal text and the names of gaps, in turn."""
    return tuple(_PLACEHOLDER.split(text))
