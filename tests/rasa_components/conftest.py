import pytest

from tests.bots import Bot, project, trained


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    return trained(project(tmp_path_factory.mktemp("bot")))


@pytest.fixture(scope="session")
def bot(model):
    return Bot(model)


@pytest.fixture
def sender(request):
    return request.node.name
