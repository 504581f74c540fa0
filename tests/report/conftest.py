import pytest

from lexidb.history import trees


@pytest.fixture(autouse=True)
def few_resamplings(monkeypatch):
    monkeypatch.setattr(trees, "RESAMPLINGS", 20)
