"""Rasa is imported only by the tests that use it."""

import pytest


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    from tests.bots import project, trained

    return trained(project(tmp_path_factory.mktemp("bot")))


@pytest.fixture(scope="session")
def bot(model):
    from tests.bots import Bot

    return Bot(model)


@pytest.fixture
def sender(request):
    return request.node.name
