"""A focus: some cells that are looked at alone. It changes what is shown, and never a label."""

import re

from pydantic import Field

from roshi_core.model.decisions import NamedCells
from roshi_core.model.settings import NeighbourSettings

MAX_NAME_LENGTH = 60
MIN_CELLS = 10


class Focus(NamedCells):
    """Its cells stay in it when their labels change, so that its map stands still."""

    key: str = Field(pattern=r"^[0-9a-z]{1,32}$")
    """Names it for good, whatever it is called."""
    name: str = Field(min_length=1, max_length=MAX_NAME_LENGTH)
    within: str | None = None
    """The key of the focus in which it was made."""
    cell_type: str | None = None
    """The type that its cells had, under which new types go."""
    batch_column: str | None = None
    """The column by which its own map and clusters are aligned."""

    @property
    def slug(self) -> str:
        """Its name as files and columns can have it."""
        return "_".join(re.findall(r"[^\W_]+", self.name)) or "focus"

    def neighbours(self, of_whole: NeighbourSettings) -> NeighbourSettings:
        return of_whole.replace(source="computed", batch_column=self.batch_column)
