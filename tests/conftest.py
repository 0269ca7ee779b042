import pytest

from tests.support.harness import DATA, HTTP_ON, Server


@pytest.fixture(scope="session")
def server():
    with Server(HTTP_ON) as running:
        yield running


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("the public data is missing; set ARBITER_DATA")
    return DATA
