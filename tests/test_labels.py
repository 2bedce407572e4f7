"""pandas labels are honoured, or the input is refused."""

import gc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from pytest import approx
from reference import seeds

import gdtutor as gd
from gdtutor._support import labels

X = pd.DataFrame({"size": [90.0, 50, 120, 70, 100], "rooms": [3.0, 1, 2, 4, 5]})
y = (5 + 3 * X["size"] + 10 * X["rooms"]).rename("price")
SWAPPED, SORTED = X[["rooms", "size"]], X.sort_values("size")


@given(seeds)
def test_the_order_of_named_columns_never_matters(seed):
    rng = np.random.default_rng(seed)
    names = [["a", "b", "c"], [2020, 2021, 2022], [0, 1, 2]][seed % 3]
    frame = pd.DataFrame(rng.normal(size=(8, 3)) * [1, 10, 100], columns=names)
    shuffled = frame[[names[j] for j in rng.permutation(3)]]
    target = frame.to_numpy() @ [1, 2, 3]
    z = (frame - frame.mean()) / frame.std(ddof=0)
    assert gd.scaler(frame).apply(shuffled) == approx(z.to_numpy())
    for model in [gd.fit(frame, target), gd.fit(gd.Dataset(frame, target))]:
        assert model.predict(shuffled) == approx(target)
        assert model.predict(shuffled.iloc[2]) == approx([target[2]])


def test_a_data_set_keeps_the_names_and_chooses_by_them():
    assert (gd.Dataset(X, y).features, gd.Dataset(X, y).target) == (["size", "rooms"], "price")
    assert approx(SWAPPED.to_numpy()) == gd.Dataset(X, y, ["rooms", "size"]).X
    assert gd.Dataset(X, y, ["rooms"]).X[:, 0] == approx(X["rooms"])
    assert approx(X.to_numpy()) == gd.Dataset(X, y, ["area", "rooms"]).X
    assert gd.fit(X, y).predict(gd.Dataset(SWAPPED, y)) == approx(y)


def test_a_labelled_theta_is_matched_by_name():
    theta = pd.Series({"rooms": 10, "size": 3})
    assert gd.predict(X, theta) == approx(y - 5)
    assert gd.descend(X, y, 1e-5, 0, start=theta).theta == approx([3, 10])
    whole = pd.Series({"rooms": 10, "const": 5, "size": 3})
    assert gd.equation(whole, gd.Dataset(X, y)) == "price = 5 + 3 × size + 10 × rooms"
    assert gd.scaler(X).to_raw(whole) == approx(gd.scaler(X).to_raw([5, 3, 10]))


@pytest.mark.parametrize("rows", [X["rooms"], X[["rooms"]], X[["rooms"]].iloc[0]])
def test_another_column_is_not_taken_for_the_feature(rows):
    for made in [X[["size"]], X["size"]]:
        for use in [gd.fit(made, y).predict, gd.scaler(made).apply]:
            with pytest.raises(gd.InputError, match="no column for size"):
                use(rows)


def test_columns_of_one_name_are_not_guessed_between():
    with pytest.raises(gd.InputError, match="Several columns are called size"):
        gd.fit(X, y).predict(X[["rooms", "size", "size"]])


PAIRINGS = {
    "fit": lambda X, y: gd.fit(X, y).coefficients,
    "Dataset": lambda X, y: gd.fit(gd.Dataset(X, y)).coefficients,
    "descend": lambda X, y: gd.descend(X, y, 1e-5, 5).theta,
    "descend with ones": lambda X, y: gd.descend(gd.add_intercept(X), y, 1e-5, 5).theta,
    "scaled": lambda X, y: gd.least_squares(gd.add_intercept(gd.scaler(X).apply(X)), y),
    "powers": lambda X, y: gd.least_squares(gd.powers(X["size"], 2), y),
    "cost": lambda X, y: gd.cost(X, y, [1, 2]),
    "gradient": lambda X, y: gd.gradient(X, y, [1, 2]),
    "r_squared": lambda X, y: gd.r_squared(y, 3 * X["size"]),
    "rmse of a model": lambda X, y: gd.rmse(y, gd.fit(X, X["size"]).predict(X)),
}


@pytest.mark.parametrize("use", PAIRINGS.values(), ids=PAIRINGS)
def test_rows_in_two_orders_are_refused_and_the_advice_works(use):
    with pytest.raises(gd.InputError, match="different orders.*sort_index"):
        use(SORTED, y)
    assert use(SORTED.sort_index(), y.sort_index()) == approx(use(X, y))
    assert use(SORTED, y[SORTED.index].to_numpy()) == approx(use(X, y))


def test_rows_with_other_labels_pair_by_position():
    assert gd.fit(X.set_axis([*"abcde"]), y).coefficients == approx([3, 10])


def test_row_labels_are_forgotten_with_their_array():
    gc.collect()
    before = len(labels._rows_of_arrays)
    table = gd.add_intercept(X)
    assert type(table) is np.ndarray and len(labels._rows_of_arrays) == before + 1
    del table
    assert len(labels._rows_of_arrays) == before
