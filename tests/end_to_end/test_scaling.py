"""Two replicas that share Redis, Neo4j and a llama.cpp server."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from tests.bots import NLG
from tests.helpers import gyokan, write
from tests.servers import parrot
from tests.servers.processes import RasaServer

CONVERSATION = ["炊飯器が届きました。", "交換してほしいです。", "犬を飼い始めました", "おすすめは？", "在庫は？"]


@pytest.fixture(scope="module")
def replicas(shop_folder, redis, neo4j, llama):
    shared = {"type": "redis", "url": "127.0.0.1", "port": redis.port}
    nlg = {
        "type": NLG,
        "timeout": 120,
        "neo4j": {"url": neo4j.address.url, "password": "${GRAPH_PASSWORD}"},
        "generator": {"type": "openai", "url": f"{llama.url}/v1", "model": "parrot"},
    }
    endpoints = write(
        shop_folder / "shared.yml",
        yaml.safe_dump({"tracker_store": shared, "lock_store": shared | {"db": 1}, "nlg": nlg}),
    )
    secret = {"GRAPH_PASSWORD": neo4j.address.password}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(*next(iter(secret.items())))
        assert gyokan("graph", "push", shop_folder / "models", "--endpoints", endpoints).exit_code == 0
    servers = [
        RasaServer(shop_folder, "--endpoints", endpoints, environment=secret | {"SANIC_WORKERS": workers}).launch()
        for workers in ("1", "2")
    ]
    try:
        yield [server.wait() for server in servers]
    finally:
        for server in servers:
            server.kill()


def completions(server, sender):
    return [e["parse_data"]["completion"]["text"] for e in server.tracker(sender)["events"] if e["event"] == "user"]


def test_replicas_serve_one_conversation_alternately_as_one_process_would(replicas):
    answers = [replicas[number % 2].say("alternate", text) for number, text in enumerate(CONVERSATION)]
    for text in CONVERSATION:
        replicas[0].say("single", text)
    assert completions(replicas[0], "alternate") == completions(replicas[0], "single") != CONVERSATION
    assert answers[2] == [parrot.REPLY]


def test_each_of_two_sanic_workers_generates(replicas):
    with ThreadPoolExecutor(8) as pool:
        assert (
            list(pool.map(lambda n: replicas[1].say(f"worker-{n}", CONVERSATION[2]), range(8))) == [[parrot.REPLY]] * 8
        )


def test_replacing_the_model_under_load_loses_no_turn(replicas, shop_folder):
    server, replaced = replicas[0], threading.Event()

    def talk(sender):
        answered = 0
        while not replaced.is_set() and answered < 200:
            assert len(server.say(sender, CONVERSATION[answered % len(CONVERSATION)])) == 1
            answered += 1
        return answered, len(completions(server, sender))

    with ThreadPoolExecutor(3) as pool:
        jobs = [pool.submit(talk, f"load-{number}") for number in range(3)]
        try:
            assert server.client.put("/model", json={"model_file": str(shop_folder / "models/shop.tar.gz")}).is_success
        finally:
            replaced.set()
        assert all(sent == kept > 0 for sent, kept in (job.result() for job in jobs))
    assert server.say("after", CONVERSATION[2]) == [parrot.REPLY]


def test_killing_neo4j_or_the_generation_server_gives_the_fixed_response_until_it_is_back(replicas, neo4j, llama):
    server = replicas[0]
    for number, dependency in enumerate((llama, neo4j)):
        dependency.kill()
        try:
            assert server.say(f"down-{number}", CONVERSATION[2])[0].startswith("そうなんですね。よければ")
        finally:
            dependency.launch().wait()
        assert any(server.say(f"up-{number}-{attempt}", CONVERSATION[2]) == [parrot.REPLY] for attempt in range(50))
    assert "cannot be reached" in server.log()
    assert neo4j.address.password not in server.log()
