"""Small edits of whole statements: moving, removing and adding them, and how they assign."""

import ast
import textwrap
from itertools import permutations
from typing import Any

from .draft import Change, Draft, Kind, is_print
from .rewrites import MEANT, Proposals, called, symbol

LOOPS = (ast.For, ast.While)
SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break)


def other_assignment(node: ast.AST, draft: Draft) -> Proposals:
    match node:
        case ast.AugAssign():
            target, value = draft.source(node.target), draft.source(node.value)
            yield f"{target} = {target} {symbol(node)} {draft.operand(node.value)}"
            yield from (f"{target} {meant}= {value}" for meant in MEANT.get(symbol(node), [])[:1])
            yield f"{target} = {value}"
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as assigned]):
            target = draft.source(assigned)
            value = draft.source(node.value)
            if value[0] in "+-":  # total =+ 1
                yield f"{target} {value[0]}= {value[1:].lstrip()}"
            yield from (f"{target} {sign}= {value}" for sign in "+-")
        case ast.Expr(value=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            yield f"{draft.source(left)} = {draft.source(right)}"
        case ast.Expr(value=ast.BinOp() | ast.Call()) if not is_print(node.value):
            names = draft.names(node, Kind.NUMERIC)
            pairs = [f"{a}, {b}" for a, b in permutations(names[:4], 2)]
            yield from (f"{target} = {draft.source(node)}" for target in names + pairs)


def add_return(node: ast.AST, draft: Draft) -> Proposals:
    if isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant):
        shown: Any = node.value
        values = shown.args if is_print(shown) else [shown]
        if texts := [draft.source(each) for each in values if not isinstance(each, ast.Constant)]:
            yield f"return {', '.join(texts)}"
    if isinstance(node, ast.FunctionDef):
        last = node.body[-1]
        names = draft.names(last, Kind.NUMERIC)
        if isinstance(last, ast.Assign):
            names.insert(0, draft.source(last.targets[0]))
        pairs = [f"{a}, {b}" for a, b in permutations(names[:4], 2)]
        for text in names + pairs:
            if not isinstance(last, ast.Return):
                yield _after(last, f"return {text}", draft)
            elif last.value is None or isinstance(last.value, ast.Name):
                yield draft.replacing(last, f"return {text}")


def remove(node: Any, draft: Draft) -> Proposals:
    """A statement, or the first line of a loop or an `if`, whose body then runs once."""
    if isinstance(node, (*SIMPLE, ast.If)) and len(_block_of(node, draft)) > 1:
        yield Change(*_lines(node, draft), "")
    if isinstance(node, (*LOOPS, ast.If)) and node.body[0].lineno > node.lineno:
        start, end = _lines(node, draft)
        body = draft.text[_lines(node.body[0], draft)[0] : _lines(node.body[-1], draft)[1]]
        yield Change(start, end, _indented(body, _indent(node, draft)))


def move(node: Any, draft: Draft) -> Proposals:
    """Up to four statements into or out of a loop or an `if`, or one past its neighbours."""
    if not isinstance(node, ast.stmt) or isinstance(draft.parent[node], ast.Module):
        return
    block, holder = _block_of(node, draft), draft.parent[node]
    first = block.index(node)
    for count in range(1, min(4, len(block) - first) + 1):
        moved, rest = block[first : first + count], block[:first] + block[first + count :]
        places: list[tuple[Any, bool]] = []  # a statement, and whether to go after it
        if isinstance(holder, (*LOOPS, ast.If)) and rest:
            places += [(holder, True), (holder, False)]
        for other in rest:
            if isinstance(other, (*LOOPS, ast.If)) and not isinstance(moved[-1], ast.Return):
                places += [(other.body[-1], True), (other.body[0], False)]
        if count == 1:
            places += [(other, other.lineno > node.lineno) for other in rest]
        yield from (_moving(moved, beside, after, draft) for beside, after in places)


def assign_together(node: Any, draft: Draft) -> Proposals:
    """Two assignments in one, so that the second does not see the first."""
    if not isinstance(node, ast.Assign | ast.AugAssign):
        return
    block = _block_of(node, draft)
    for second in block[block.index(node) + 1 :][:1]:
        if isinstance(second, ast.Assign | ast.AugAssign):
            (a, x), (b, y) = _sides(node, draft), _sides(second, draft)
            yield Change(draft.span(node)[0], draft.span(second)[1], f"{a}, {b} = {x}, {y}")


def add_statement(node: Any, draft: Draft) -> Proposals:
    """A copy of an argument, a first value, a count, or a value that should be kept."""
    if isinstance(node, ast.FunctionDef):
        top = node.body[1] if ast.get_docstring(node) and node.body[1:] else node.body[0]
        for name in draft.parameters(top, Kind.ARRAY):
            yield _before(top, f"{name} = {name}.copy()", draft)
    if isinstance(node, LOOPS):
        stored = [n for n in ast.walk(node) if isinstance(getattr(n, "ctx", None), ast.Store)]
        for name in dict.fromkeys(n.id for n in stored if isinstance(n, ast.Name)):
            yield _before(node, f"{name} = 0", draft)
        yield from (_after(node.body[-1], f"{n} += 1", draft) for n in draft.counters(node.body[0]))
    if isinstance(node, ast.If) and isinstance(test := node.test, ast.Compare):
        for kept, value in [(test.left, test.comparators[0]), (test.comparators[0], test.left)]:
            yield _after(node.body[-1], f"{draft.source(kept)} = {draft.source(value)}", draft)
    if isinstance(node, ast.AugAssign) and draft.loops(node) and symbol(node) in "+-":
        undo = f"{draft.source(node.target)} {MEANT[symbol(node)][0]}= {draft.source(node.value)}"
        yield _after(_block_of(node, draft)[-1], undo, draft)
    if isinstance(node, LOOPS):
        for old, new in permutations(draft.names(node.body[-1], Kind.FRACTION | Kind.ARRAY), 2):
            if old in new:  # theta = new_theta
                yield _after(node.body[-1], f"{old} = {new}", draft)
    if isinstance(node, ast.Assign) and called(node.value) in ("zeros", "zeros_like", "copy"):
        for loop in (each for each in _block_of(node, draft) if isinstance(each, LOOPS)):
            yield _before(loop.body[0], draft.source(node), draft)


def _sides(node: ast.Assign | ast.AugAssign, draft: Draft) -> tuple[str, str]:
    if isinstance(node, ast.Assign):
        return draft.operand(node.targets[0]), draft.operand(node.value)
    target = draft.source(node.target)
    return target, f"{target} {symbol(node)} {draft.operand(node.value)}"


def _block_of(node: ast.AST, draft: Draft) -> list[Any]:
    blocks = (value for _, value in ast.iter_fields(draft.parent[node]) if isinstance(value, list))
    return next(block for block in blocks if node in block)


def _lines(node: Any, draft: Draft) -> tuple[int, int]:
    """The span of the whole lines on which a statement stands."""
    return draft.starts[node.lineno - 1], draft.starts[node.end_lineno]


def _indent(node: Any, draft: Draft) -> str:
    line = draft.lines[node.lineno - 1]
    return line[: len(line) - len(line.lstrip())]


def _indented(lines: str, indent: str) -> str:
    return textwrap.indent(textwrap.dedent(lines), indent)


def _before(node: ast.stmt, statement: str, draft: Draft) -> Change:
    start = _lines(node, draft)[0]
    return Change(start, start, f"{_indent(node, draft)}{statement}\n")


def _after(node: ast.stmt, statement: str, draft: Draft) -> Change:
    end = _lines(node, draft)[1]
    return Change(end, end, f"{_indent(node, draft)}{statement}\n")


def _moving(moved: list[ast.stmt], beside: ast.stmt, after: bool, draft: Draft) -> Change:
    start, end = _lines(moved[0], draft)[0], _lines(moved[-1], draft)[1]
    lines = _indented(draft.text[start:end], _indent(beside, draft))
    to = _lines(beside, draft)[1] if after else _lines(beside, draft)[0]
    if to <= start:
        return Change(to, end, lines + draft.text[to:start])
    return Change(start, to, draft.text[end:to] + lines)
