from dataclasses import replace

from roshi_core.model.dataset import Source
from roshi_core.support.errors import InputError
from roshi_core.work.saved.store import WorkStore
from roshi_core.work.saved.work import Edit
from roshi_ui.state.jobs import Job


def says(app, words):
    return any(words in text.value for text in app.markdown)


def test_a_screens_refusal_is_a_message(whole_app, monkeypatch):
    def refuse(workspace):
        raise InputError("No type **a**")

    monkeypatch.setattr("roshi_ui.screens.annotate.screen.show_annotate", refuse)
    whole_app.run()
    assert not whole_app.exception
    assert whole_app.error[0].value == r"No type \*\*a\*\*"


def test_work_whose_data_has_gone_is_kept_and_explained(whole_app, demo, pbmc_recipe, tmp_path):
    store = WorkStore(whole_app.session_state["visitor"])
    writer = store.writer()
    writer.save(replace(demo, source=Source((tmp_path / "moved.h5ad",))), [Edit(pbmc_recipe, "Opened")], [], {}, None)
    whole_app.query_params["work"] = writer.folder.name
    whole_app.run()
    assert not whole_app.exception
    assert says(whole_app, "no longer there")
    assert whole_app.session_state["workspace"].dataset.source == demo.source
    assert [work.id for work in store.recent()] == [writer.folder.name]
    (tmp_path / "moved.h5ad").touch()
    assert not says(whole_app.run(), "no longer there")


def test_a_failed_download_is_a_notice_until_the_next_edit(whole_app):
    def refuse(progress):
        raise InputError("No space left")

    workspace = whole_app.run().session_state["workspace"]
    workspace.jobs["download-CSV"] = Job(refuse)
    workspace.jobs["download-CSV"].wait()
    assert says(whole_app.run(), "The download failed")
    workspace.edit(workspace.recipe.replace(min_genes=2), "Edited")
    assert not says(whole_app.run(), "The download failed")
