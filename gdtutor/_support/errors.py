"""The one error that gdtutor raises on purpose."""


class InputError(ValueError):
    """gdtutor cannot use what it was given. The message says why.

    >>> import gdtutor as gd
    >>> try:
    ...     gd.rmse([1, 2], [1, float("inf")])
    ... except gd.InputError as error:
    ...     print(error)
    predictions[1] is infinite.
    """
