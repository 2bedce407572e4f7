"""Make Jupyter run the lessons in the Python that has gdtutor."""

from jupyter_client.kernelspec import KernelSpecManager


class ThisPython(KernelSpecManager):
    """With no folders to search for kernels, "python3" can only mean `sys.executable`."""

    def _kernel_dirs_default(self) -> list[str]:
        return []
