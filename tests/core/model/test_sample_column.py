import pandas as pd
import pytest

from roshi_core.model.reading import guess_sample_column

TWO = ["a", "b"] * 20


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"batch": TWO, "donor_id": TWO, "Sample ID": TWO}, "Sample ID"),
        ({"orig.ident": "SeuratProject", "Patient": [1, 2] * 20}, "Patient"),
        ({"sample": range(40), "mouse.id": TWO}, "mouse.id"),
        ({"sample_type": TWO, "donor_age": TWO, "cell_type": TWO}, None),
    ],
)
def test_the_sample_column_has_a_samples_name_and_groups_the_cells(columns, expected):
    assert guess_sample_column(pd.DataFrame(columns)) == expected
