"""The levels of the tree at which labels can be cut back."""

from roshi_core.model.annotation import Annotation


def depth_choices(annotation: Annotation) -> dict[int | None, str]:
    """Each level with its title. None keeps the finest labels."""
    deepest = max(len(annotation.path(label)) for label in annotation.labels)
    return {None: "All levels", 1: "First level"} | {depth: f"Down to level {depth}" for depth in range(2, deepest)}
