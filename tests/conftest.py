import os

import pytest
from hypothesis import settings

os.environ |= {"RASA_TELEMETRY_ENABLED": "false", "TF_CPP_MIN_LOG_LEVEL": "3", "USE_TF": "0"}

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.servers.fixtures", "tests.bot_fixtures"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests share trained bots and servers, so they run in one process."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    os.environ.setdefault("HF_HOME", os.path.expanduser("~/.cache/huggingface"))
    os.environ.setdefault("UV_CACHE_DIR", os.path.expanduser("~/.cache/uv"))
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def completer():
    from dialogue.analysis.analyser import Analyser
    from dialogue.completion.completer import Completer

    return Completer(Analyser())


@pytest.fixture(scope="session")
def starter_folder(_own_cache):
    from dialogue.storage.build_cache import user_cache
    from knowledge.building.build import build_cached
    from knowledge.sources.listing import Sources

    return build_cached(Sources.named(), user_cache())


@pytest.fixture(scope="session")
def starter(starter_folder):
    from knowledge.base import KnowledgeBase

    return KnowledgeBase(starter_folder)


@pytest.fixture(scope="session")
def selector(starter):
    from tests.helpers import selector_of

    return selector_of(starter)


@pytest.fixture(scope="session")
def responder(selector):
    from knowledge.generation.builtin.generator import BuiltinGenerator
    from knowledge.responder import Responder

    return Responder(selector=selector, generator=BuiltinGenerator())
