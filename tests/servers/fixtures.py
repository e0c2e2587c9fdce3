from contextlib import closing

import pytest

from knowledge.graph.neo4j import Neo4jAddress, Neo4jStore
from tests.helpers import needs
from tests.servers import parrot
from tests.servers.processes import (
    NEO4J_JARS,
    NEO4J_PASSWORD,
    Server,
    free_port,
    neo4j_server,
    program,
    set_neo4j_password,
)


@pytest.fixture(scope="session")
def neo4j(tmp_path_factory):
    needs(NEO4J_JARS.exists() and program("java"), "a Neo4j server, which `make test` fetches given Java 17 and Maven")
    with neo4j_server(tmp_path_factory.mktemp("neo4j")) as server:
        set_neo4j_password(server)
        server.address = Neo4jAddress(f"bolt://127.0.0.1:{server.port}", password=NEO4J_PASSWORD)
        yield server


@pytest.fixture
def store(neo4j):
    with closing(Neo4jStore(neo4j.address, timeout=60)) as opened:
        yield opened


@pytest.fixture(scope="session")
def llama(tmp_path_factory):
    needs(program("llama-server"), "llama.cpp's llama-server")
    folder, port = tmp_path_factory.mktemp("llama"), free_port()
    parrot.write_gguf(folder / "parrot.gguf")
    command = [program("llama-server"), "-m", "parrot.gguf", "--host", "127.0.0.1", "--port", port, "--threads", 1]
    with Server(command, folder, port, health="/health") as server:
        yield server


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    needs(program("redis-server"), "redis-server")
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with Server(command, tmp_path_factory.mktemp("redis"), port) as server:
        yield server
