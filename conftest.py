import os

import pytest

# The tests already use every core, and OpenMP's waiting threads would only spin against them.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def own_jupyter(request, tmp_path_factory, monkeypatch):
    """No test sees the developer's servers or signs anything in their name."""
    if request.path.parent.name in ("notebook", "lab", "export", "homework"):
        monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        monkeypatch.delenv("JUPYTER_RUNTIME_DIR", raising=False)
