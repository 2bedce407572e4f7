"""A learner's source as text and as a tree, and the edits that turn it into another draft."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from itertools import accumulate
from typing import Any

import numpy as np

Span = tuple[int, int]

OPEN, CLOSE = "⟦", "⟧"  # parentheses that are left out of the final text unless they are needed
COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp)


class Kind(Flag):
    """What an expression was seen to hold. Edits that make no sense for it are not tried."""

    WHOLE = auto()
    FRACTION = auto()
    FLAT = auto()
    TABLE = auto()
    FUNCTION = auto()
    OTHER = auto()
    NUMBER = WHOLE | FRACTION
    ARRAY = FLAT | TABLE
    NUMERIC = NUMBER | ARRAY


def kind_of(value: Any) -> Kind:
    if isinstance(value, np.ndarray):
        return [Kind.FRACTION, Kind.FLAT, Kind.TABLE][min(value.ndim, 2)]
    if isinstance(value, list | tuple):
        return Kind.FLAT
    if isinstance(value, int | np.integer):
        return Kind.WHOLE
    if isinstance(value, float | np.floating):
        return Kind.FRACTION
    return Kind.FUNCTION if callable(value) else Kind.OTHER


@dataclass(frozen=True)
class Change:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Rule:
    """One family of edits, and a hint that does not give the edit away."""

    propose: Callable[[Any, "Draft"], Iterable[str | Change]]  # text replaces the node itself
    hint: str


def apply(text: str, changes: Iterable[Change]) -> str:
    for change in sorted(changes, key=lambda change: -change.start):
        text = text[: change.start] + change.text + text[change.end :]
    return text


def runnable(text: str) -> str:
    return text.replace(OPEN, "(").replace(CLOSE, ")")


def tidy(text: str) -> str:
    """Keep only those added parentheses without which the code would mean something else."""
    meaning = _meaning(text)
    while pair := re.search(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}", text):
        before, after = text[: pair.start()], text[pair.end() :]
        without = before + pair[1] + after
        text = without if _meaning(without) == meaning else f"{before}({pair[1]}){after}"
    return text


def _meaning(text: str) -> str | None:
    try:
        return ast.dump(ast.parse(runnable(text)))
    except SyntaxError:
        return None


def position(node: Any) -> tuple[int, ...]:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


class Draft:
    """`kinds` says what each expression held in one run, by its position. `numpy` may be None."""

    def __init__(self, text: str, kinds: Mapping[tuple, Kind], numpy: str | None) -> None:
        self.text, self.kinds, self.numpy = text, kinds, numpy
        self.tree, self.lines = ast.parse(text), text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.parent: dict[Any, Any] = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self.nodes = list(_editable(self.tree))
        self.name_kinds: dict[str, Kind] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Name | ast.arg) and (kind := kinds.get(position(node))):
                name = node.id if isinstance(node, ast.Name) else node.arg
                self.name_kinds[name] = self.name_kinds.get(name, kind) | kind

    def changes(self, rule: Rule) -> Iterator[Change]:
        for node in self.nodes:
            for proposal in rule.propose(node, self):
                yield proposal if isinstance(proposal, Change) else self.replacing(node, proposal)

    def replacing(self, node: ast.AST, text: str) -> Change:
        start, end = self.span(node)
        if isinstance(node, ast.stmt):
            return Change(start, end, text)
        if self.text[start - 1 : start] == "(" and self.text[end : end + 1] == ")":
            start, end = start - 1, end + 1
        return Change(start, end, OPEN + text + CLOSE)

    def span(self, node: Any) -> Span:
        def offset(line: int, column: int) -> int:  # ast counts bytes, and θ takes two
            return self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

        return offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)

    def source(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def operand(self, node: ast.AST) -> str:
        """Its source, safe to put beside any operator."""
        return OPEN + self.source(node) + CLOSE

    def holds(self, node: ast.AST, kind: Kind) -> bool:
        """Whether this expression may hold such a value. One that never ran may hold any number."""
        if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
            return False
        parent = self.parent[node]
        if isinstance(node, ast.Slice | ast.Starred) or getattr(parent, "func", None) is node:
            return False
        if isinstance(node, ast.Name):
            unseen = Kind.OTHER if node.id == self.numpy else Kind.NUMERIC
            return bool(self.kinds.get(position(node), self.name_kinds.get(node.id, unseen)) & kind)
        if isinstance(node, ast.Constant):
            return bool(kind_of(node.value) & kind)
        return bool(self.kinds.get(position(node), Kind.NUMERIC) & kind)

    def around(self, node: ast.AST) -> Iterator[Any]:
        """Everything that this node is inside, innermost first."""
        while node := self.parent.get(node):  # type: ignore[assignment]
            yield node

    def parameters(self, node: ast.AST, kind: Kind) -> list[str]:
        functions = [f for f in self.around(node) if isinstance(f, ast.FunctionDef | ast.Lambda)]
        return self._holding([each.arg for f in functions for each in f.args.args], kind)

    def names(self, node: Any, kind: Kind) -> list[str]:
        """The function's own names that may have a value here, the most recent first."""
        line = max([node.end_lineno, *(loop.end_lineno for loop in self.loops(node))])
        functions = [f for f in self.around(node) if isinstance(f, ast.FunctionDef | ast.Lambda)]
        stored = [
            each
            for each in (ast.walk(functions[-1]) if functions else ())
            if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
            if each.lineno <= line and each.id != "_"
        ]
        stored.sort(key=lambda each: (each.lineno >= node.lineno, -each.lineno))
        return self._holding([each.id for each in stored] + self.parameters(node, kind), kind)

    def loops(self, node: ast.AST) -> list[Any]:
        kinds = (ast.For, ast.While, *COMPREHENSIONS)
        return [each for each in self.around(node) if isinstance(each, kinds)]

    def counters(self, node: ast.AST) -> list[str]:
        """The variables of the loops around this node, innermost first."""
        targets: list[ast.AST] = []
        for loop in self.loops(node):
            if isinstance(loop, ast.While):
                targets.append(loop.test)
            else:
                targets += [each.target for each in getattr(loop, "generators", [loop])]
        names = [n.id for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)]
        return self._holding(names, Kind.WHOLE)

    def sizes(self, node: ast.AST) -> list[str]:
        """The ways to count the rows and columns of the arguments."""
        arrays = self.parameters(node, Kind.ARRAY)
        tables = [name for name in arrays if self._holding([name], Kind.TABLE)]
        return [f"len({name})" for name in arrays] + [f"{name}.shape[1]" for name in tables]

    def _holding(self, names: Sequence[str], kind: Kind) -> list[str]:
        return [n for n in dict.fromkeys(names) if self.name_kinds.get(n, Kind.NUMERIC) & kind]


def is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def _editable(node: ast.AST) -> Iterator[ast.AST]:
    """The statements and expressions in the order of the text, but not what is only displayed."""
    for child in ast.iter_child_nodes(node):
        if not (is_print(child) or isinstance(child, ast.JoinedStr | ast.arg | ast.Assert)):
            if isinstance(child, ast.stmt | ast.expr):
                yield child
            yield from _editable(child)
