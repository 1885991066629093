import pytest


@pytest.fixture(autouse=True)
def own_jupyter(tmp_path_factory, monkeypatch):
    """No test sees the developer's servers or signs anything in their name."""
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
    monkeypatch.delenv("JUPYTER_RUNTIME_DIR", raising=False)
