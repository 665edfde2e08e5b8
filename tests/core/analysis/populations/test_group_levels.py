import numpy as np
import pytest

from roshi_core.methods.markers.pooled import levels
from roshi_core.model.settings import Filters, NeighbourSettings


@pytest.mark.parametrize("cut", [0, 100])
def test_groups_have_their_cells_levels_and_whole_populations_are_not_read_again(demo, cut, monkeypatch):
    survey, read, profiles_of = levels.survey_of(demo, NeighbourSettings(), Filters()), [], levels.profiles_of
    groups = survey.populations.codes % 3 - 1
    groups[:cut] = 1
    monkeypatch.setattr(levels, "profiles_of", lambda *given: read.append(1) or profiles_of(*given))

    found = survey.levels_of(demo, groups)

    expression = profiles_of(demo, groups).expression
    np.testing.assert_allclose(found.absolute, expression / (expression + levels.HALF_ON), rtol=1e-4)
    assert found.samples.sum(axis=0).tolist() == np.bincount(groups + 1)[1:].tolist()
    assert bool(read) == bool(cut)
