"""The `gdtutor` command: it opens the lessons in JupyterLab, or exports them as a site."""
