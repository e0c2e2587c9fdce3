"""The NLG that generates a reply off the event loop, and sends the domain's fixed response on any failure."""

import asyncio
import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from threading import BoundedSemaphore
from typing import Any
from weakref import WeakKeyDictionary

from rasa.core.nlg import NaturalLanguageGenerator, TemplatedNaturalLanguageGenerator
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.utils.endpoints import EndpointConfig

from dialogue.errors import without_message
from dialogue.safety.floor import SUPPORT_TEXT, states_self_harm
from dialogue.turns import Turn
from gyokan.options import require
from gyokan.project import REPLY_RESPONSE, SUPPORT_RESPONSE
from knowledge.generation.interface import GenerationError, Generator
from knowledge.graph.base import FactGraph, GraphUnavailableError
from knowledge.graph.neo4j import Neo4jStore
from knowledge.responder import Reply, Responder
from knowledge.selection.selector import FactSelector
from knowledge.vectors import shipped_vectors
from rasa_components import metrics
from rasa_components.endpoint import OWNER, NlgOptions
from rasa_components.history import completed_turns
from rasa_components.inspector.trace import INSPECTOR, trace_of
from rasa_components.loaded_models import PREDICTING, SERVERS, ModelKnowledge
from rasa_components.options import read_options, shown_by_rasa

logger = logging.getLogger(__name__)

Message = dict[str, Any]


class KnowledgeNLG(TemplatedNaturalLanguageGenerator):
    """Every other response comes from the domain, or from the bot's own NLG if `responses` names one."""

    def __init__(self, endpoint_config: EndpointConfig, domain: Domain) -> None:
        super().__init__(domain.responses)
        with shown_by_rasa(OWNER):
            require(not endpoint_config.url, "`url` belongs under `responses`, `generator` or `neo4j`.")
        self._options = read_options(NlgOptions, endpoint_config.kwargs, owner=OWNER)
        self._generator_options = self._options.generator_options()
        self.device = self._generator_options.device
        address, own = self._options.neo4j_address(), self._options.responses
        self._neo4j = Neo4jStore(address, timeout=self._options.timeout / 2) if address else None
        self._own_nlg = NaturalLanguageGenerator.create(EndpointConfig.from_dict(own), domain) if own else None
        self._responders: WeakKeyDictionary[ModelKnowledge, Responder] = WeakKeyDictionary()
        self._places = BoundedSemaphore(self._options.max_waiting)
        SERVERS.add(self)

    def prepare(self, knowledge: ModelKnowledge) -> Responder:
        """Called as a model loads, so that a fault shows at once and the first reply is not slow."""
        if knowledge not in self._responders:
            graph: FactGraph = knowledge.base.graph
            if self._neo4j:
                graph = self._neo4j.graph(knowledge.base.graph_id)
                try:
                    graph.lookup(keys=(), ids=())
                except GraphUnavailableError as error:
                    logger.error("%s", error)
            own = knowledge.generator if self._generator_options.type == "builtin" else None
            selector = FactSelector(graph=graph, index=knowledge.base.prototypes, vectors=shipped_vectors())
            self._responders[knowledge] = Responder(
                selector=selector, generator=own or self._generator, top=knowledge.top_facts
            )
        return self._responders[knowledge]

    async def generate(
        self, utter_action: str, tracker: DialogueStateTracker, output_channel: str, **kwargs: Any
    ) -> Message | None:
        reference = PREDICTING.get()
        knowledge = reference() if reference else None
        if utter_action != REPLY_RESPONSE or knowledge is None:
            return await self._fixed(utter_action, tracker, output_channel, **kwargs)
        if (
            knowledge.self_harm_response
            and tracker.latest_message
            and states_self_harm(tracker.latest_message.text or "")
        ):
            metrics.record("reply", "support")
            if SUPPORT_RESPONSE not in self.responses:
                return {"text": SUPPORT_TEXT}
            return await self._fixed(SUPPORT_RESPONSE, tracker, output_channel, **kwargs) or {"text": SUPPORT_TEXT}

        responder = self.prepare(knowledge)
        reply = await self._reply(responder, completed_turns(tracker))
        facts = [selected.to_json() for selected in reply.facts]
        if reply.text is None:
            message = await self._fixed(utter_action, tracker, output_channel, **kwargs)
        else:
            # Never through Rasa's interpolation, which would read braces in a copied word as a slot.
            message = {"text": reply.text, "facts": facts}
            if self._options.send_facts:
                message["custom"] = {"facts": facts}
        if message is not None and output_channel == INSPECTOR:
            message["trace"] = trace_of(reply, responder.selector.index)
        return message

    async def _fixed(self, name: str, tracker: DialogueStateTracker, channel: str, **kwargs: Any) -> Message | None:
        # gyokan's own responses are in the domain, where the bot's NLG server may not know of them.
        if self._own_nlg and name not in (REPLY_RESPONSE, SUPPORT_RESPONSE):
            if isinstance(self._own_nlg, TemplatedNaturalLanguageGenerator):
                self._own_nlg.responses = self.responses
            message: Message | None = await self._own_nlg.generate(name, tracker, channel, **kwargs)
        else:
            message = await super().generate(name, tracker, channel, **kwargs)
        return message

    async def _reply(self, responder: Responder, turns: list[Turn]) -> Reply:
        if not self._places.acquire(blocking=False):
            return _failure("busy", f"{self._options.max_waiting} replies are already waiting")
        job: Future[Reply] = self._workers.submit(responder.reply, turns, time.monotonic() + self._options.timeout)
        # A job holds its place until it really ends, even if nobody waits for it any more.
        job.add_done_callback(lambda _: self._places.release())
        try:
            reply = await asyncio.wait_for(asyncio.wrap_future(job), self._options.timeout)
        except asyncio.TimeoutError:
            return _failure("timeout", f"no reply was ready within {self._options.timeout} s")
        except (GraphUnavailableError, GenerationError) as error:
            return _failure("failed", str(error))
        except Exception as error:
            return _failure("failed", without_message(error))
        metrics.record("reply", "generated" if reply.text else "abstained", reply.seconds)
        return reply

    @cached_property
    def _generator(self) -> Generator:
        with shown_by_rasa(OWNER):
            return self._generator_options.build()

    @cached_property
    def _workers(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self._generator_options.workers(), thread_name_prefix="gyokan")


def _failure(outcome: str, reason: str) -> Reply:
    logger.warning("Sending the fixed response: %s", reason)
    metrics.record("reply", outcome)
    return Reply(None)
