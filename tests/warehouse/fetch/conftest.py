import pytest

from tests.warehouse.fetch.mock_server import running_site


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with running_site() as running:
        yield running
