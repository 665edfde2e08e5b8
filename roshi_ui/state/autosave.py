"""Save a tab's work whenever it changes."""

import sys

from roshi_core.work.saved.store import WorkStore
from roshi_core.work.saved.work import SavedWork
from roshi_ui.state.workspace import Workspace


class Autosave:
    def __init__(self, store: WorkStore, workspace: Workspace, continues: SavedWork | None = None) -> None:
        self.work_id = continues.id if continues else None
        """What a refresh should open. None until there is something to lose."""
        self.problem: str | None = None
        self._writer = store.writer(continues)
        self._saved = _state(workspace)
        self._continues = continues

    @property
    def has_own_entry(self) -> bool:
        """False until its first save, while the tab shows a new tab's work or an entry that another one writes."""
        return self.work_id == self._writer.folder.name

    def stands_for(self, work: SavedWork) -> bool:
        """Whether its workspace is in the state that this saved work records."""
        unchanged = self._continues and self._continues.record.saved_at == work.record.saved_at
        return work.id == self.work_id and bool(self.has_own_entry or unchanged)

    def save_if_changed(self, workspace: Workspace) -> None:
        if self.problem or any(now is not then for now, then in zip(_state(workspace), self._saved, strict=True)):
            self.save(workspace)

    def save(self, workspace: Workspace) -> None:
        state = _state(workspace)
        try:
            self._writer.save(
                workspace.dataset,
                workspace.done,
                workspace.undone,
                workspace.results,
                workspace.embedding,
                workspace.focus_key,
            )
        except OSError as error:
            self.problem = (
                f"Your latest changes could not be saved: {error.strerror}. "
                "Roshi keeps trying. To be safe, download the recipe from Publish › Export."
            )
        else:
            self.work_id, self.problem, self._saved = self._writer.folder.name, None, state


def _state(workspace: Workspace) -> tuple[object, ...]:
    """Objects that are replaced, never changed, so their identity tells whether anything happened."""
    names = (name and sys.intern(name) for name in (workspace.embedding, workspace.focus_key))
    return workspace.done[-1], workspace.results, *names
