"""Make Jupyter run the lessons in this Python, with this gdtutor."""

import os

from jupyter_client.kernelspec import KernelSpecManager

from .terminal import CHECKOUT


class ThisPython(KernelSpecManager):
    """With no folders to search for kernels, "python3" can only mean `sys.executable`."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def environment() -> dict[str, str]:
    """Name the checkout to a kernel, since Python skips an install's .pth file if it is hidden."""
    variables = dict(os.environ)
    if CHECKOUT:
        places = [str(CHECKOUT), variables.get("PYTHONPATH")]
        variables["PYTHONPATH"] = os.pathsep.join(filter(None, places))
    return variables
