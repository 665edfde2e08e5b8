import pytest

from roshi_core.support.folders import user_folder
from roshi_ui.screens.export import downloads


def button(app, label):
    [found] = [button for button in app.button if button.label == label]
    return found


@pytest.fixture
def app(open_screen):
    return open_screen("export")


def test_a_download_that_fails_says_why_and_leaves_no_file(app, monkeypatch):
    def full_disk(path, *arguments, **options):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(downloads, "write_h5ad", full_disk)
    button(app.run(), "AnnData (.h5ad)").click().run()
    job = app.session_state["workspace"].jobs["download-AnnData (.h5ad)"]
    job.wait()
    assert "No space left" in job.error
    assert not list(user_folder("cache").glob("download-*/*.h5ad"))
