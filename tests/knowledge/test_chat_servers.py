"""Servers that are slow, or that refuse what others take. The refusals are modelled on those servers' own."""

import gc
import json
import logging
import socket
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from dialogue.errors import InputError
from gyokan.generators import GeneratorOptions
from knowledge.facts import Fact, SelectedFact
from knowledge.generation.chat.prompt import Prompt
from knowledge.generation.chat.server import ChatServerGenerator
from knowledge.generation.interface import GenerationError
from tests.helpers import needs, turns
from tests.servers import parrot
from tests.servers.processes import Server, free_port, mock_server, program

REPLY = "散歩には行きますか？"
FACTS = [SelectedFact(Fact("犬", "Desires", "散歩"), "散歩", 1, "entity")]


def answered(content=REPLY, reason="stop", **more):
    return 200, json.dumps({"choices": [{"message": {"content": content}, "finish_reason": reason}], **more}).encode()


def refused(message, status=400):
    return status, json.dumps({"error": {"message": message}}).encode()


def generator_at(url, **options):
    return ChatServerGenerator(url=f"{url}/v1", model="m", prompt=Prompt.read(), **options)


@contextmanager
def serving(answer, **options):
    """Yields a generator, and the requests that the server has had."""
    requests = []

    def handle(_, headers, body):
        requests.append(json.loads(body) | {"headers": headers})
        return answer(requests[-1])

    with mock_server(handle) as url:
        yield generator_at(url, **options), requests


def ask(generator, text="犬を飼い始めました", seconds=60):
    return generator.draft(turns(text), FACTS, time.monotonic() + seconds)[0].text


def reasoning_model(request):
    if "max_tokens" in request:
        return refused(
            "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
        )
    if "temperature" in request:
        return refused("Unsupported value: 'temperature' does not support 0.7 with this model.")
    return answered() if request["max_completion_tokens"] > 1000 else answered("", "length")


def thinking_in_ollama(request):
    return answered() if request.get("reasoning_effort") == "none" else answered("", "length")


def thinking_in_vllm(request):
    if request.get("reasoning_effort") == "none":
        return refused("[{'loc': ('body', 'reasoning_effort'), 'msg': \"Input should be 'low', 'medium' or 'high'\"}]")
    return answered() if "chat_template_kwargs" in request else answered("<think>Okay, the user", "length")


@pytest.mark.parametrize("server", [reasoning_model, thinking_in_ollama, thinking_in_vllm])
def test_what_a_server_accepts_is_learnt_once(server):
    with serving(server) as (generator, requests):
        generator.warm_up().join()
        requests.clear()
        assert (ask(generator), len(requests)) == (REPLY, 1)


def test_a_model_that_will_not_stop_thinking_is_reported_with_the_remedy():
    with (
        serving(lambda _: answered("", "length")) as (generator, _),
        pytest.raises(GenerationError, match="max_tokens"),
    ):
        ask(generator)


@pytest.mark.parametrize("answer", [answered(""), answered("", "content_filter"), answered("いいです", "length")])
def test_an_empty_or_cut_off_answer_is_logged_and_not_taken_for_thinking(answer, caplog):
    with serving(lambda _: answer) as (generator, requests):
        ask(generator)
    assert (len(requests), "empty or cut off" in caplog.text) == (1, True)


def test_the_builders_fields_are_sent_as_given_and_never_dropped():
    own = {"max_tokens": None, "temperature": 0.2, "top_k": 20}
    with (
        serving(reasoning_model, request=own) as (generator, requests),
        pytest.raises(GenerationError, match="'temperature'"),
    ):
        ask(generator)
    assert [{name: request.get(name) for name in own} for request in requests] == [own]


@pytest.mark.parametrize(
    "options", [{"request": {"stream": True}}, {"url": "localhost:8000"}, {"url": "http://"}, {"api_key": "ｋey"}]
)
def test_an_option_that_cannot_work_is_refused_at_once(options):
    with pytest.raises(InputError, match=next(iter(options))):
        GeneratorOptions(**{"type": "openai", "model": "m", "url": f"http://127.0.0.1:{free_port()}"} | options).build()


def test_the_servers_reason_is_given_without_the_users_words_or_the_key(caplog):
    def echo(request):
        said = request["messages"][-1]["content"]
        return refused(f"Context is full at {said} {json.dumps(said)} with {request['headers']['authorization']}")

    caplog.set_level(logging.DEBUG)
    with serving(echo, api_key="sk-77secret") as (generator, _), pytest.raises(GenerationError) as raised:
        ask(generator, "森です。mori@example.jp 09012345678")
    assert "400: Context is full" in str(raised.value)
    assert not any(word in f"{raised.value}{caplog.text}" for word in ("森", "68ee", "mori", "0901", "secret"))


def test_the_environments_openai_account_and_proxy_are_not_used(monkeypatch):
    proxied = []
    with mock_server(lambda *request: proxied.append(request) or answered()) as proxy:
        for name, value in {
            "OPENAI_API_KEY": "mine",
            "OPENAI_ORG_ID": "mine",
            "http_proxy": proxy,
            "no_proxy": "",
        }.items():
            monkeypatch.setenv(name, value)
        with serving(lambda _: answered()) as (generator, requests):
            assert (ask(generator), proxied) == (REPLY, [])
    assert "mine" not in str(requests[0]["headers"])
    assert "authorization" not in requests[0]["headers"]


def test_a_server_that_drips_is_hung_up_on_at_the_deadline():
    def drip(listener):
        with listener.accept()[0] as client, suppress(OSError):
            client.sendall(b"HTTP/1.1 200 OK\r\ncontent-length: 100000\r\n\r\n")
            while client.send(b" "):
                time.sleep(0.05)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        dripping = threading.Thread(target=drip, args=[listener], daemon=True)
        dripping.start()
        with pytest.raises(GenerationError, match="deadline"):
            ask(generator_at(f"http://127.0.0.1:{listener.getsockname()[1]}"), seconds=2)
        dripping.join(60)
        assert not dripping.is_alive()


def test_building_warms_the_server_up_and_logs_a_fault(caplog):
    with mock_server(lambda *_: refused("model 'm' not found", 404)) as url:
        generator = GeneratorOptions(type="openai", model="m", url=url).build()
        with generator._warming:
            assert "404: model 'm' not found" in caplog.text


def test_after_a_timeout_one_patient_request_lets_a_cold_model_load():
    loaded = threading.Event()
    with serving(lambda _: loaded.wait(60) and answered()) as (generator, requests):
        for _ in range(2):
            with pytest.raises(GenerationError, match="deadline"):
                ask(generator, seconds=0.3)
        loaded.set()
        with generator._warming:
            assert [request["messages"][-1]["content"] for request in requests].count("こんにちは") == 1
        assert ask(generator) == REPLY


def test_a_dropped_generator_leaves_no_thread():
    before = set(threading.enumerate())
    with serving(lambda _: answered()) as (generator, _):
        ask(generator)
        (thread,) = (thread for thread in set(threading.enumerate()) - before if thread.name == "gyokan-requests")
    del generator
    gc.collect()
    thread.join(60)
    assert not thread.is_alive()


def refusing_template(request):
    return refused("System role not supported") if request["messages"][0]["role"] == "system" else answered()


def replacing_template(request):
    read = "".join(message["content"] for message in request["messages"] if message["role"] != "system")
    return answered(usage={"prompt_tokens": 30 + len(read) // 2})


@pytest.mark.parametrize("server", [refusing_template, replacing_template])
def test_a_server_that_drops_the_system_message_gets_the_prompt_from_the_user(server):
    with serving(server) as (generator, requests):
        assert ask(generator) == REPLY
    assert [message["role"] for message in requests[-1]["messages"]] == ["user", "assistant", "user"]
    assert requests[-1]["messages"][0]["content"] == requests[0]["messages"][0]["content"]


@pytest.mark.parametrize("template", [parrot.REFUSING_TEMPLATE, parrot.REPLACING_TEMPLATE], ids=["refuses", "replaces"])
def test_llama_cpp_reads_the_prompt_whatever_its_template_does_with_a_system_message(tmp_path, template):
    needs(program("llama-server"), "llama.cpp's llama-server")
    parrot.write_gguf(tmp_path / "parrot.gguf", template)
    port = free_port()
    command = [program("llama-server"), "-m", "parrot.gguf", "--host", "127.0.0.1", "--port", port, "--threads", 1]
    with Server([*command, "--jinja", "--verbose"], tmp_path, port, health="/health") as server:
        assert ask(generator_at(server.url)) == parrot.REPLY
        # It writes its log a moment after it answers.
        server.process.terminate()
        server.process.wait()
        assert any("<|user|>" in line and "犬▁/▁Desires▁/▁散歩" in line for line in server.log().splitlines())
