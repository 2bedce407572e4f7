"""Figures (`gd.plot`) and the explorers built on them (`gd.explore`)."""
