import functools

import pytest

from tests.clients.driving import cpp, go, java, python, python_asyncio, typescript

BATCHING = [python_asyncio, go, java, typescript]
LANGUAGES = [python, *BATCHING, cpp]


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    return functools.cache(lambda language: language(tmp_path_factory.mktemp("client")))


@pytest.fixture(params=LANGUAGES)
def installed(request, install):
    return install(request.param)


@pytest.fixture(scope="session")
def every_client(install):
    """For tests that mostly wait, and so run them all at once."""
    return {language.__name__: install(language) for language in LANGUAGES}


@pytest.fixture(params=BATCHING)
def batching(request, install):
    return install(request.param)
