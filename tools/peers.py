"""The two learning-rate sliders that ours is timed against, as notebook cells."""

PROBLEM = """
import ipywidgets, numpy as np
import gdtutor as gd
data = gd.load("food_truck")
x, y = data.X[:, 0], data.y
X, ends = np.column_stack([np.ones(len(x)), x]), np.array([4.0, 24.0])
slider = ipywidgets.FloatLogSlider(0.01, min=-4, max=-1, step=0.01, layout={"width": "700px"})

def while_finite(path):
    costs = ((path @ X.T - y) ** 2).mean(axis=1) / 2
    kept = np.cumprod(costs < 1e8).sum()
    return path[:kept], costs[:kept]
"""

# The usual way: a loop and a new figure at every move.
INTERACT = """
import matplotlib.pyplot as plt
T0, T1 = np.meshgrid(np.linspace(-10, 10, 100), np.linspace(-1, 4, 100))
J = ((T0[..., None] + T1[..., None] * x - y) ** 2).mean(axis=-1) / 2

@ipywidgets.interact(alpha=slider)
def show(alpha):
    path = [np.zeros(2)]
    with np.errstate(all="ignore"):
        for _ in range(1500):
            path.append(path[-1] - alpha * X.T @ (X @ path[-1] - y) / len(y))
        path, costs = while_finite(np.array(path))
    _, (fit, bowl, curve) = plt.subplots(1, 3, figsize=(10, 3.3), dpi=100)
    fit.plot(x, y, "o", ms=3)
    fit.plot(ends, path[-1, 0] + path[-1, 1] * ends, "C3")
    fit.set(xlim=ends, ylim=(-5, 30), xlabel="x", ylabel="y", title="Fit")
    bowl.contour(T0, T1, J, np.logspace(0.7, 3, 12), linewidths=0.8)
    bowl.plot(*path.T, "C3", lw=1)
    bowl.set(xlim=(-10, 10), ylim=(-1, 4), xlabel="intercept", ylabel="slope", title="Path")
    curve.semilogy(costs, "C3")
    curve.set(xlim=(-20, 1500), ylim=(1, 1e4), xlabel="step", ylabel="cost", title="Cost")
    plt.show()
"""

# A widget library at its best: marks that persist, and descent in closed form.
BQPLOT = """
import bqplot as bq
curvatures, axes = np.linalg.eigh(X.T @ X / len(y))
best = np.linalg.lstsq(X, y, rcond=None)[0]

def panel(xlim, ylim, fixed=(), y_scale=bq.LinearScale):
    scales = {"x": bq.LinearScale(min=xlim[0], max=xlim[1]), "y": y_scale(min=ylim[0], max=ylim[1])}
    moving = bq.Lines(scales=scales, colors=["red"])
    marks = [mark(x=a, y=b, scales=scales) for mark, a, b in fixed]
    rulers = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
    size = {"width": "333px", "height": "330px"}
    return bq.Figure(marks=[*marks, moving], axes=rulers, layout=size), moving

angle = np.linspace(0, 2 * np.pi, 100)
ring = axes @ (np.array([np.cos(angle), np.sin(angle)]) / np.sqrt(curvatures)[:, None])
rings = best[:, None, None] + ring[:, None] * np.geomspace(1, 40, 12)[:, None]
figures, (line, trail, curve) = zip(
    panel((4, 24), (-5, 30), [(bq.Scatter, x, y)]),
    panel((-10, 10), (-1, 4), [(bq.Lines, *rings)]),
    panel((0, 1500), (1, 1e4), y_scale=bq.LogScale),
)

def show(_=None):
    with np.errstate(all="ignore"):
        left = (1 - slider.value * curvatures) ** np.arange(1501)[:, None]
        path, costs = while_finite(best - (left * (best @ axes)) @ axes.T)
    for mark, a, b in [(line, ends, path[-1, 0] + path[-1, 1] * ends),
                       (trail, *path.T.copy()), (curve, np.arange(len(costs)), costs)]:
        with mark.hold_sync():
            mark.x, mark.y = a, b

slider.observe(show, "value")
show()
ipywidgets.VBox([slider, ipywidgets.HBox(figures)])
"""

PEERS = {"interact": PROBLEM + INTERACT, "bqplot": PROBLEM + BQPLOT}
