"""A customer's conversation with the shop, sent to the replicas in turn, and then checked against its tracker."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import aiohttp
from redis import RedisError

from benchmarks.serving import FIXED, PRICES
from benchmarks.soak.cluster import Cluster
from tests.servers.processes import RasaServer

TURNS = 5
_RESENDS, _PAUSE_SECONDS = 200, 3
_ASKS_FOR_ITEM = "どの商品でしょうか"
_SMALL_TALK = ("犬を飼い始めました", "キャンプに行ってきた", "週末に釣りに行くんです", "昨日カレーを作った")


@dataclass(frozen=True)
class Line:
    """`expected` is part of the right answer, or None where the answer is generated."""

    text: str
    expected: str | None


def script(number: int, item: str) -> list[Line]:
    """Two or three answers depend on the product. Of 100 turns, 8 ask a price, 4 are new text and 1 is small talk."""
    last = Line("ありがとう", "どういたしまして")
    if number % 5 == 0:
        last = Line(f"{number}番の店舗の営業時間を教えてください", "営業時間は")
    if number % 5 in (2, 3):
        last = Line("値段はいくらですか", PRICES[item])
    if number % 20 == 1:
        last = Line(_SMALL_TALK[number // 20 % len(_SMALL_TALK)], None)
    return [
        Line("こんにちは", "いらっしゃいませ"),
        Line(f"{item}が届きました", "お買い上げ"),
        Line("返品したいです", f"{item}の返品でよろしいですか"),
        # As a button sends it.
        Line("/affirm", f"{item}の返品を承りました"),
        last,
    ]


def understood_items(server: RasaServer) -> list[str]:
    """Those whose conversation goes by the script on an idle bot, so that a wrong answer is the fault of the run."""
    return [
        item
        for item in PRICES
        if all(str(line.expected) in "".join(server.say(item, line.text)) for line in script(2, item))
    ]


class Customers:
    """`counts` holds what became of every turn so far."""

    def __init__(self, cluster: Cluster, session: aiohttp.ClientSession) -> None:
        self._cluster, self._session = cluster, session
        self.items = understood_items(cluster.replicas[0])
        names = ("turns", "lost", "crossed", "wrong", "resent", "stored twice", "not stored", "fixed responses")
        self.counts = Counter(dict.fromkeys(names, 0))

    async def converse(self, number: int) -> None:
        sender, lines = f"soak-{number}", script(number, self.items[number % len(self.items)])
        answers = [await self._send(sender, place, line.text, number + place) for place, line in enumerate(lines)]
        stored = await self._stored(sender)
        places = [event["metadata"]["place"] for event in stored if event["metadata"]["sender"] == sender]
        self.counts["crossed"] += len(stored) - len(places)
        self.counts["stored twice"] += len(places) - len(set(places))
        self.counts["not stored"] += len(lines) - len(set(places))
        is_whole = places == list(range(len(lines)))
        texts = ["".join(message["text"] for message in answer) for answer in answers]
        # If the product's turn was not stored, the bot asks for it, with examples that are no other customer's.
        examples = "" if is_whole else "".join(text for text in texts if text.startswith(_ASKS_FOR_ITEM))
        others = [item for item in PRICES if item not in lines[1].text + examples]
        for line, answer, text in zip(lines, answers, texts, strict=True):
            strays = any(message["recipient_id"] != sender for message in answer)
            self.counts["crossed"] += strays or bool(line.expected and any(other in text for other in others))
            if FIXED in text:
                self.counts["fixed responses"] += 1
            # After a turn that was stored twice or not at all, the script no longer says what is right.
            elif answer and line.expected and is_whole:
                self.counts["wrong"] += line.expected not in text

    async def _send(self, sender: str, place: int, text: str, first_replica: int) -> list[dict[str, Any]]:
        """A turn that gets no reply is sent again, to the other replica. It is lost if none ever comes."""
        body = {"sender": sender, "message": text, "metadata": {"sender": sender, "place": place}}
        answer: list[dict[str, Any]] = []
        for attempt in range(_RESENDS):
            url = self._cluster.replicas[(first_replica + attempt) % 2].url
            try:
                async with self._session.post(f"{url}/webhooks/rest/webhook", json=body) as response:
                    answer, cause = await response.json() if response.ok else [], f"empty, {response.status}"
            except (aiohttp.ClientError, asyncio.TimeoutError) as error:
                cause = type(error).__name__
            if answer:
                break
            if not attempt:
                self.counts.update(["resent", f"resent: {cause}"])
            await asyncio.sleep(_PAUSE_SECONDS if attempt else 0)
        self.counts.update(turns=1, lost=not answer)
        return answer

    async def _stored(self, sender: str) -> list[dict[str, Any]]:
        while True:
            with suppress(RedisError):
                stored = self._cluster.stored_messages(sender)
                break
            await asyncio.sleep(_PAUSE_SECONDS)
        with suppress(RedisError):
            self._cluster.forget(sender)
        return stored
