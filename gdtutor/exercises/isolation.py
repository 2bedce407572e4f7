"""Run edited copies of a learner's function, so that they can spoil nothing.

They see copies of the notebook's data, and are run only if they do nothing but compute. One rule
keeps every operation short and small: no operand or argument may be a whole number above LARGEST,
or hold more numbers than that. This guards against accidents, not against an attacker.
"""

import __future__

import ast
import builtins
import math
import re
from collections.abc import Callable, Iterable
from copy import deepcopy
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from .draft import Kind, kind_of, position
from .results import is_too_deep
from .source import Place, definition_of, globals_read, is_learners_function, scope_of

LARGEST = 1000
MODULES = {"numpy", "math", "statistics", "copy", "random", "gdtutor"}
# What those modules, and arrays, offer besides computation.
EFFECTS = re.compile(
    r"__\w+|(save|load|set|put|register)\w*|\w*(file|txt|regex|memmap)|dump|seed|ctypes\w*|lib"
    r"|test\w*|f2py|plot|explore|check|course|exercises|pictures|tables"
)
BUILTINS = """abs all any bool dict divmod enumerate filter float int isinstance iter len list map
    max min next pow print range reversed round set slice sorted str sum tuple type zip""".split()  # noqa: SIM905


class NotIsolated(Exception):
    """The function has no source, or does more than compute."""


class Program:
    """The source of a function and of the learner's helpers that it uses, and what they read."""

    def __init__(self, function: Any, largest_input: int) -> None:
        self.largest = max(LARGEST, 2 * largest_input)
        self.lines: list[str] = []
        self.origins: list[Place] = []  # one for each line
        self.data: dict[str, Any] = {}
        self.tools: dict[str, Any] = {}
        self.outside: set[str] = set()  # all the data that it names, even if it cannot be copied
        self.numpy: str | None = None
        self._functions: list[FunctionType] = []
        self._bounded: dict[str, ast.AST] = {}
        self._add(function, None)
        if self.numpy:
            self.tools[self.numpy] = np
        self.text = "\n".join(self.lines).rstrip() + "\n"

    def _add(self, function: Any, name: str | None) -> None:
        text = definition_of(function.__code__) if is_learners_function(function) else None
        if text is None:
            raise NotIsolated
        self._functions.append(function)
        code, scope, tree = function.__code__, scope_of(function), ast.parse(text)
        self.numpy = self.numpy or next(
            (key for key in scope if scope[key] is np and key[0] != "_"), None
        )
        read = [*globals_read(code), *code.co_freevars]
        for node in ast.walk(tree):
            _refuse_effects(node)
            for default in getattr(node, "defaults", []):
                read += [each.id for each in ast.walk(default) if isinstance(each, ast.Name)]
        for outer in read:
            if outer in scope:
                self._take(outer, scope[outer])
            elif not _is_harmless_builtin(outer):
                raise NotIsolated
        if name and code.co_name == "<lambda>":
            text = f"{name} = {text}"
        for number, line in enumerate([*text.split("\n"), "", ""], code.co_firstlineno):
            self.lines.append(line)
            self.origins.append((code, number))

    def _take(self, name: str, value: Any) -> None:
        if is_learners_function(value):
            if value not in self._functions:
                self._add(value, name)
        elif isinstance(value, ModuleType) or callable(value):
            self.tools[name] = _computing_tool(value)
        else:
            self.outside.add(name)
            if _count(value) <= self.largest:
                self.data[name] = value

    def loader(self, text: str, kinds: dict[tuple, Kind] | None = None) -> Callable[[], Any]:
        """Compile a draft. Calling the result defines its functions, and returns the last of them.

        With `kinds`, running them notes there what each expression holds. May raise SyntaxError.
        """
        tree = ast.parse(text)
        if kinds is None:
            _Bounding(text, self._bounded).visit(tree)
        else:
            _Bounding(text, {}).visit(_Noting().visit(tree))
        last: Any = tree.body[-1]
        if isinstance(last, ast.Expr):  # a lambda
            target = ast.copy_location(ast.Name("_answer", ast.Store()), last)
            tree.body[-1] = ast.copy_location(ast.Assign([target], last.value), last)
        code = compile(tree, "<draft>", "exec", __future__.annotations.compiler_flag)

        def note(value: Any, where: tuple) -> Any:
            assert kinds is not None
            kinds[where] = kinds.get(where, kind_of(value)) | kind_of(value)
            return value

        def load() -> Any:
            scope = self.tools | deepcopy(self.data) | {"_small": self._small, "_note": note}
            exec(code, scope)
            return scope[getattr(last, "name", "_answer")]

        return load

    def _small(self, value: Any) -> Any:
        size: float
        if isinstance(value, np.ndarray):
            size = value.size
        elif isinstance(value, int | np.integer):
            size = abs(int(value))
        elif isinstance(value, list | tuple | str):
            size = math.inf if is_too_deep(value) else len(value)
            if size > 2 and isinstance(value, tuple) and all(type(n) is int for n in value):
                size = math.prod(value)  # it may be a shape
        else:
            return value
        if size > self.largest:
            raise OverflowError
        return value


def _is_harmless_builtin(name: str) -> bool:
    """A misspelt name is harmless too."""
    return name in BUILTINS or name.endswith(("Error", "Exception")) or not hasattr(builtins, name)


def _refuse_effects(node: ast.AST) -> None:
    modules: Iterable[str] = ()
    names: Iterable[str] = ()
    match node:
        case ast.Attribute():
            names = [node.attr]
        case ast.Import():
            modules = [alias.name for alias in node.names]
        case ast.ImportFrom():
            modules, names = [node.module or ""], [alias.name for alias in node.names]
    if any(module.partition(".")[0] not in MODULES for module in modules):
        raise NotIsolated
    if any(map(EFFECTS.fullmatch, names)):
        raise NotIsolated


def _computing_tool(tool: Any) -> Any:
    name = getattr(tool, "__name__", "")
    module = name if isinstance(tool, ModuleType) else getattr(tool, "__module__", None) or ""
    package, *parts = f"{module}.{name}".split(".")
    if isinstance(tool, np.ufunc) or package in MODULES and not any(map(EFFECTS.fullmatch, parts)):
        return tool
    raise NotIsolated


def _count(value: Any, depth: int = 0) -> float:
    """How many numbers a value holds. What is not just numbers counts as too many to copy."""
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.size
    if isinstance(value, list | tuple | dict) and depth < 3 and len(value) <= LARGEST:
        items = value.values() if isinstance(value, dict) else value
        return sum(_count(item, depth + 1) for item in items)
    return 1 if isinstance(value, int | float | np.number | str | None) else math.inf


def _wrapped(function: str, node: ast.expr, *extras: ast.expr) -> ast.expr:
    where: Any = dict(zip(node._attributes, position(node), strict=True))
    return ast.Call(ast.Name(function, ast.Load(), **where), [node, *extras], [], **where)


class _Bounding(ast.NodeTransformer):
    """Pass every operand and argument through `_small`. Drafts share most of their statements."""

    def __init__(self, text: str, done: dict[str, ast.AST]) -> None:
        self.lines, self.done = text.split("\n"), done

    def visit_statement(self, node: Any) -> ast.AST:
        key = f"{node.col_offset}{self.lines[node.lineno - 1 : node.end_lineno]}"
        if key not in self.done:
            self.generic_visit(node)
            if isinstance(node, ast.AugAssign):
                node.value = self.small(node.value)
                node = self.after_checking_target(node)
            self.done[key] = node
        return self.done[key]

    visit_Assign = visit_AugAssign = visit_Return = visit_statement

    def after_checking_target(self, node: ast.AugAssign) -> ast.stmt:
        """`k *= 2` becomes `if _small(k) is not _small: k *= 2`, which is still one statement."""
        check: Any = ast.parse(f"if _small({ast.unparse(node.target)}) is not _small: 0").body[0]
        check.body = [node]
        return check

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        node.left, node.right = (
            self.small(self.visit(node.left)),
            self.small(self.visit(node.right)),
        )
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.args = [self.small(argument) for argument in node.args]
        for keyword in node.keywords:
            keyword.value = self.small(keyword.value)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if (
            re.fullmatch(r"random|default_rng", node.attr)
            or getattr(node.value, "id", "") == "random"
        ):
            raise SyntaxError("A draft that draws random numbers could pass by luck.")
        node.value = self.small(self.visit(node.value))
        return node

    def small(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Starred):
            return node
        if isinstance(node, ast.Constant) and not (type(node.value) is int and node.value > 9):
            return node
        return _wrapped("_small", node)


class _Noting(ast.NodeTransformer):
    """Pass every expression, and every parameter of a `def`, through `_note`."""

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.JoinedStr | ast.arguments | ast.pattern):
            return node
        self.generic_visit(node)
        if isinstance(node, ast.FunctionDef):
            for each in node.args.args:
                name = ast.copy_location(ast.Name(each.arg, ast.Load()), each)
                node.body.insert(0, ast.copy_location(ast.Expr(self.noted(name)), each))
        valued = (
            ast.Name,
            ast.Attribute,
            ast.Subscript,
            ast.Call,
            ast.BinOp,
            ast.UnaryOp,
            ast.List,
        )
        if isinstance(node, valued) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            return self.noted(node)
        return node

    def noted(self, node: ast.expr) -> ast.expr:
        where: Any = position(node)
        return _wrapped("_note", node, ast.copy_location(ast.Constant(where), node))
