"""Clipping and axes, against matplotlib's geometry and plain sampling."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path
from pytest import approx
from reference import seeds

from gdtutor.pictures.scales import Axis, stops
from gdtutor.pictures.trimming import clip_convex, clip_line


@given(seeds)
def test_a_clipped_line_is_as_long_as_its_visible_part(seed):
    points = np.random.default_rng(seed).uniform(-1, 2, (8, 2))
    shares = (np.arange(4000)[:, None, None] + 0.5) / 4000
    samples = points[:-1] + shares * np.diff(points, axis=0)
    visible = (abs(samples - 0.5) <= 0.5).all(axis=2).mean(axis=0)
    corners, starts, exits = clip_line(points)
    drawn = np.hypot(*np.diff(corners, axis=0).T)[~starts[1:]].sum()
    assert drawn == approx(visible @ np.hypot(*np.diff(points, axis=0).T), abs=0.01)
    assert abs(exits - 0.5).max(axis=1, initial=0) == approx(0.5)


@given(seeds)
def test_a_clipped_ellipse_covers_the_same_ground(seed):
    rng = np.random.default_rng(seed)
    angles = np.linspace(0, 2 * np.pi, 50)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    ellipse, probes = rng.random(2) + circle @ rng.normal(size=(2, 2)), rng.random((200, 2))
    clipped = Path(clip_convex(ellipse))
    assert (clipped.contains_points(probes) == Path(ellipse).contains_points(probes)).all()


def test_a_runaway_path_leaves_no_stray_lines():
    swings = (-3.1) ** np.arange(120) / 100
    x, y = clip_line(np.column_stack([0.7 + swings / 10, 0.3 + swings]))[0].T
    assert len(x) > 4 and x == approx(0.7 + (y - 0.3) / 10, abs=1e-3)


@given(st.floats(-1e6, 1e6), st.floats(1e-4, 1e6), st.integers(3, 300))
def test_stops_are_even_and_within_their_range(low, width, most):
    values = np.array(stops(low, low + width, most))
    assert most / 2.5 - 1 <= len(values) <= most + 1
    assert abs(Axis(low, low + width).share(values) - 0.5).max() <= 0.5 + 1e-5
    assert np.ptp(np.diff(values, append=2 * values[-1] - values[-2:][0])) < 1e-4 * width
