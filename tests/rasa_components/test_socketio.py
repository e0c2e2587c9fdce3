import asyncio
import json

import websockets
from rasa.core.channels.channel import register
from rasa.core.channels.socketio import SocketIOInput
from sanic import Sanic

from tests.bots import FIXED, Bot
from tests.servers.processes import free_port

# The protocol's own packets, since the Python client's websockets need a later aiohttp than Rasa allows.
CONNECT, EVENT = "40", "42"


async def next_event(client):
    while not (packet := await asyncio.wait_for(client.recv(), 60)).startswith(EVENT):
        pass
    return json.loads(packet.removeprefix(EVENT))[1]


async def conversation(agent, texts):
    """What the client hears, over Rasa's own channel. `texts` gives each turn with its number of answers."""
    app, port = Sanic("socketio"), free_port()
    app.ctx.agent = agent
    register([SocketIOInput(session_persistence=True)], app, route="/webhooks/")
    server = await app.create_server("127.0.0.1", port, return_asyncio_server=True, access_log=False)
    # This Sanic can start only once in a process.
    await server.startup()
    try:
        async with websockets.connect(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket") as client:
            await client.send(CONNECT)
            await client.send(EVENT + json.dumps(["session_request", {"session_id": None}]))
            session, answers = await next_event(client), []
            for text, count in texts.items():
                await client.send(EVENT + json.dumps(["user_uttered", {"message": text, "session_id": session}]))
                answers += [await next_event(client) for _ in range(count)]
            return answers
    finally:
        await server.close()


def test_replies_and_their_facts_arrive_under_session_persistence(model):
    agent = Bot(model, {"send_facts": True}).agent
    rule, reply, facts = asyncio.run(conversation(agent, {"おすすめは？": 1, "キャンプに行ってきた": 2}))
    assert rule == {"text": "電気ケトルがおすすめです。"}
    assert reply["text"] not in ("", FIXED)
    assert isinstance(facts["facts"], list)
