import pytest


@pytest.fixture(autouse=True)
def no_search_for_components(monkeypatch):
    """Each AppTest would spend a second on looking through all installed packages. Roshi uses no packaged component."""
    monkeypatch.setattr("streamlit.components.v2.manifest_scanner.scan_component_manifests", list)
