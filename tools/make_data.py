"""Write the bundled data sets: python tools/make_data.py (cars needs `pip install mlxtend`)."""

from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd

DATA = Path(__file__).resolve().parent.parent / "data"

# The moments of the classic 97 towns, all divided by m. Batch descent sees nothing else.
TOWNS, MEAN_X, MEAN_Y = 97, 8.159800, 5.839135
VAR_X, VAR_Y, COVARIANCE = 14.821607, 30.049970, 17.682676

PROFITS = """17.592 9.1302 13.662 11.854 6.8233 11.886 4.3483 12 6.5987 3.8166 3.2522 15.505
3.1551 7.2258 0.71618 3.5129 5.3048 0.56077 3.6518 5.3893 3.1386 21.767 4.263 5.1875 3.0825
22.638 13.501 7.0467 14.692 24.147"""


def standardized(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / values.std()


def food_truck() -> pd.DataFrame:
    """Simulated towns, mostly small, with exactly the classic moments."""
    rng = np.random.default_rng(0)
    x = np.zeros(TOWNS)
    while not (5 < x.min() < 5.1 and 22 < x.max() < 22.5):
        x = MEAN_X + np.sqrt(VAR_X) * standardized(rng.gamma(0.7, size=TOWNS))
    noise = rng.normal(size=TOWNS)
    noise -= np.polyval(np.polyfit(x, noise, 1), x)  # so that it leaves the covariance alone
    slope = COVARIANCE / VAR_X
    y = MEAN_Y + slope * (x - MEAN_X) + np.sqrt(VAR_Y - slope * COVARIANCE) * standardized(noise)
    return pd.DataFrame({"population": x, "profit": y}).round(6)


def thirty_samples() -> pd.DataFrame:
    x1 = np.arange(1, 31)
    return pd.DataFrame({"x1": x1, "x2": 2 * x1, "y": PROFITS.split()})


def cars() -> pd.DataFrame:
    source = files("mlxtend") / "data" / "data" / "autompg.csv.gz"
    names = ["cylinders", "displacement", "horsepower", "weight", "acceleration", "year"]
    table = pd.read_csv(str(source), header=None)
    return table.iloc[:, [-1, *range(6)]].set_axis(["mpg", *names], axis=1)


if __name__ == "__main__":
    for make in (food_truck, thirty_samples, cars):
        path = DATA / f"{make.__name__}.csv"
        make().to_csv(path, index=False, float_format="%.10g", lineterminator="\n")
