"""Chores that the mathematics needs: checking input, writing numbers, finding bundled files."""
