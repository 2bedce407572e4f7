"""Hints for a function that raises an error or returns something of the wrong kind."""

import re

from .cases import Case
from .guard import message_of

NOT_FINITE = (
    "The usual causes of `nan` and `inf` are a division by zero, the root of a negative number, "
    "and numbers that grow without limit."
)
COUNT_FROM_ONE = (
    "Your first step divides by zero. If t starts at 0, then 1 − 0.9ᵗ is 0: count the steps from "
    "1, with `range(1, steps + 1)`."
)
ENDLESS = "Does something inside the loop change what its condition tests?"

# A pattern to find in "TypeOfError: its message", and the hint. The first that matches is used.
FOR_ERRORS = {
    "^(Name|UnboundLocal)Error": "Check the spelling, and that the name gets a value before this "
    "line runs. If it comes from another cell, run that cell first.",
    "^IndexError.*out of": "Positions start at 0, so the last of m items is at position m − 1.",
    "^RecursionError": "Check that the calls get nearer to a case in which the function just "
    "returns.",
    r"for \^|bitwise_xor": "Python writes a power as `**`, as in `error ** 2`. The sign `^` means "
    "something else.",
    "Singular matrix": "That matrix has no inverse. Print it: is it the one in the formula? "
    "`X.T @ X` has one row and one column for each θ.",
    "truth value of an array": "That line needs one yes or no, but comparing arrays gives one for "
    "each entry. Compare single numbers instead.",
    "NaN|is infinite": NOT_FINITE,
    "^(Value|Input|LinAlg)Error.*(shape|dimension|must match|columns)": "Print the `.shape` of "
    "each array on that line. Do they fit together?",
}


def for_error(error: BaseException | None, arguments: Case) -> list[str]:
    if error is None:
        return [ENDLESS]
    report = f"{type(error).__name__}: {message_of(error)}"
    hints = [hint for pattern, hint in FOR_ERRORS.items() if re.search(pattern, report)][:1]
    return hints + (for_shapes(report, arguments) if "broadcast together" in report else [])


def for_shapes(text: str, arguments: Case) -> list[str]:
    """`*` in place of `@` leaves an array with the shape of X, or of its transpose."""
    if "X" not in arguments:
        return []
    m, n = arguments["X"][arguments.get("rows", slice(None))].shape
    if not re.search(rf"\({m}, ?{n}\)|\({n}, ?{m}\)", text):
        return []
    return [
        "Did you write `*` for a matrix product? `X * theta` multiplies entry by entry and gives "
        "a whole table. `X @ theta` also adds up each row."
    ]
