import functools

import pytest

from tests.clients.driving import cpp, go, java, python, python_asyncio, typescript

BATCHING = [python_asyncio, go, java, typescript]


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    return functools.cache(lambda language: language(tmp_path_factory.mktemp("client")))


@pytest.fixture(params=[python, *BATCHING, cpp])
def installed(request, install):
    return install(request.param)


@pytest.fixture(params=BATCHING)
def batching(request, install):
    return install(request.param)
