"""The manual's Python example, run as it stands there."""

import re

from roshi_core.support.folders import APP_FOLDER


def test_the_example_labels_explains_and_draws(tmp_path, monkeypatch, capsys):
    manual = (APP_FOLDER / "docs" / "interfaces.md").read_text("utf-8")
    example = re.search(r"^## Python$.*?^```python$(.*?)^```", manual, re.DOTALL | re.MULTILINE)[1]
    (tmp_path / "sample_data").symlink_to(APP_FOLDER / "sample_data")
    monkeypatch.chdir(tmp_path)
    exec(example, names := {})

    cells = names["adata"].obs
    in_state = (cells["roshi_state:Interferon response"] == "yes").groupby(cells["condition"], observed=True).mean()
    assert in_state["stimulated"] > 0.9 > 10 * in_state["control"]
    assert cells["roshi"].iloc[0] in capsys.readouterr().out
    assert (tmp_path / "markers.pdf").read_bytes().startswith(b"%PDF")
    assert "stimulated" in (tmp_path / "interferon.svg").read_text("utf-8")
