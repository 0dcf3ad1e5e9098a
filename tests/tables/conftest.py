import pytest

from pysearch.engine.tables import cache


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    """No test reads the endgames that an earlier run has left."""
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"
