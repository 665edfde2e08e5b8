import secrets

import pytest
from streamlit.testing.v1 import AppTest

from roshi_core.model.recipe import Recipe
from roshi_core.support.folders import APP_FOLDER
from roshi_ui.state.workspace import Edit, Workspace


@pytest.fixture
def open_screen():
    """`open_screen("tune")` runs a screen on the demo, or on a given dataset and recipe, and returns its AppTest.

    The workspace is `app.session_state["workspace"]`.
    """

    def run(name, dataset=None, recipe=None):
        app = AppTest.from_file(str(APP_FOLDER / "app.py"), default_timeout=180)
        app.session_state["visitor"] = secrets.token_hex(4)  # Someone with no saved work.
        if dataset is not None:
            app.session_state["workspace"] = Workspace(dataset, [Edit(recipe or Recipe(), "Opened")])
        app.switch_page(f"pages/{name}.py").run()
        assert not app.exception, "The traceback is in the captured log."
        return app

    return run


@pytest.fixture
def whole_app():
    """An AppTest with the shell in every run. Given app.py, it would run a file of pages/ alone from the second on."""
    app = AppTest.from_string("from roshi_ui.shell.server import draw\ndraw()", default_timeout=180)
    app.session_state["visitor"] = secrets.token_hex(4)
    return app
