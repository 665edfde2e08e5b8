import weakref

import numpy as np

from roshi_core.model.annotation import Annotation
from roshi_core.model.recipe import Recipe
from roshi_ui.state.view_state import ViewState


def test_a_remembered_value_follows_its_annotation_without_keeping_it_alive():
    view = ViewState()
    for first in (1, 3):
        annotation = Annotation(Recipe(), (), np.zeros(0), np.zeros(0), {})
        assert view.remember("value", (annotation,), lambda value=first: value) == first
        assert view.remember("value", (annotation,), lambda: 0) == first
        outdated = weakref.ref(annotation)
        del annotation
        assert outdated() is None
