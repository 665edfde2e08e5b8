"""What the user has to say about a type."""

from pydantic import Field

from roshi_core.model.settings import Value

MAX_NOTE = 5_000


class Review(Value):
    type: str
    note: str = Field(default="", max_length=MAX_NOTE)
    checked_cells: int | None = Field(default=None, ge=0)
    """How many cells the type had when the user approved it. None if it is not approved."""

    def check_mark(self, cells: int) -> str | None:
        """In words, given the cells that the type has now: an approval vouches for the cells that it had."""
        if self.checked_cells is None:
            return None
        return "Approved" if cells == self.checked_cells else f"Approved when it had {self.checked_cells:,} cells"
