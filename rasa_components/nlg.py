"""The NLG that generates a reply off the event loop, and sends the domain's fixed response on any failure."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from typing import Any
from weakref import WeakKeyDictionary, finalize

import joblib
from rasa.core.nlg import NaturalLanguageGenerator, TemplatedNaturalLanguageGenerator
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.utils.endpoints import EndpointConfig

from dialogue.errors import without_message
from dialogue.safety.verdict import Verdict
from gyokan.bundle import Bundle
from gyokan.options import require
from gyokan.project import REPLY_RESPONSE
from knowledge.generation.interface import GenerationError, Generator
from knowledge.generation.parallel import ParallelGenerator
from knowledge.graph.base import GraphUnavailableError
from knowledge.graph.neo4j import Neo4jStore
from knowledge.responder import Reply, Responder
from rasa_components import metrics
from rasa_components.endpoint import OWNER, NlgOptions
from rasa_components.history import completed_turns, typed_turns
from rasa_components.inspector.trace import INSPECTOR, trace_of
from rasa_components.loaded_models import SERVERS, predicting_bundle
from rasa_components.options import read_options, shown_by_rasa
from rasa_components.reply_queue import QueueFullError, ReplyQueue, shared_workers
from rasa_components.safety import verdict_on
from rasa_components.tables import table_answer

logger = logging.getLogger(__name__)

Message = dict[str, Any]

# While one reply is drafted, the next ones' facts are selected and the last one's drafts are checked.
_THREADS_A_HELPER = 8
_ROW_READERS = 4

# Rasa spreads a custom payload into these channels' own API calls, which know of no `facts`.
_PLATFORMS = (
    "botframework",
    "facebook",
    "hangouts",
    "mattermost",
    "rocketchat",
    "slack",
    "telegram",
    "twilio",
    "twilio_voice",
    "webexteams",
)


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
        if self._neo4j:
            finalize(self, self._neo4j.close)
        self._own_nlg = NaturalLanguageGenerator.create(EndpointConfig.from_dict(own), domain) if own else None
        self._responders: WeakKeyDictionary[Bundle, Responder] = WeakKeyDictionary()
        self._queue, self._row_queue = (
            ReplyQueue(timeout=self._options.timeout, max_waiting=self._options.max_waiting) for _ in range(2)
        )
        SERVERS.add(self)

    def prepare(self, bundle: Bundle) -> Responder:
        """Called as a model loads, so that a fault shows at once and the first reply is not slow."""
        if bundle not in self._responders:
            graph = self._neo4j.graph(bundle.base.graph_id) if self._neo4j else None
            if graph:
                try:
                    graph.lookup(keys=(), ids=())
                except GraphUnavailableError as error:
                    logger.error("%s", error)
            own = bundle.generator if self._generator_options.type == "builtin" else None
            self._responders[bundle] = bundle.responder(own or self._generator, graph=graph)
        return self._responders[bundle]

    async def generate(
        self, utter_action: str, tracker: DialogueStateTracker, output_channel: str, /, **kwargs: Any
    ) -> Message | None:
        """`kwargs` hold an action's response variables, which may have any name."""
        # The bot's own NLG server may not know of gyokan's response, which is in the domain.
        if self._own_nlg and utter_action != REPLY_RESPONSE:
            if isinstance(self._own_nlg, TemplatedNaturalLanguageGenerator):
                self._own_nlg.responses = self.responses
            return await self._own_nlg.generate(utter_action, tracker, output_channel, **kwargs)
        bundle = predicting_bundle() if utter_action == REPLY_RESPONSE else None
        verdict = verdict_on(tracker, bundle.gate, thorough=True) if bundle else None
        if bundle is None or verdict is None:
            return await super().generate(utter_action, tracker, output_channel, **kwargs)

        responder = self.prepare(bundle)
        # A cell need not wait behind replies that are being generated.
        if not bundle.gate.answers(verdict) and (answer := table_answer(tracker, bundle)):
            reply = await self._answer(responder, tracker, Reply.of(answer, verdict))
        else:
            reply = await self._reply(responder, tracker, verdict, self._workers(bundle))
        if reply.text is None:
            message: Message | None = await super().generate(utter_action, tracker, output_channel, **kwargs)
        else:
            # Never through Rasa's interpolation, which would read braces in a copied word as a slot.
            facts = reply.grounds()
            message = {"text": reply.text, **facts}
            if self._options.send_facts and output_channel not in _PLATFORMS:
                message["custom"] = {"data": facts} if output_channel == "socketio" else facts
        if message is not None and output_channel == INSPECTOR:
            message["trace"] = trace_of(reply, responder.selector.index)
        return message

    async def _answer(self, responder: Responder, tracker: DialogueStateTracker, archived: Reply) -> Reply:
        """Neo4j's rows are named by the hash of the archive's, so those are the same and can stand in for them."""
        if not self._neo4j:
            metrics.record("reply", "answered")
            return archived
        workers = shared_workers("rows", _ROW_READERS)
        reply, outcome = await self._attempt(self._row_queue, responder, tracker, archived.safety, workers)
        if reply.failure:
            logger.warning("Answering from the archive's copy of the tables: %s", reply.failure)
            reply, outcome = archived, "answered_from_archive"
        metrics.record("reply", outcome)
        return reply

    async def _reply(
        self, responder: Responder, tracker: DialogueStateTracker, verdict: Verdict, workers: ThreadPoolExecutor
    ) -> Reply:
        reply, outcome = await self._attempt(self._queue, responder, tracker, verdict, workers)
        if reply.failure:
            logger.warning("Sending the fixed response: %s", reply.failure)
        metrics.record("reply", outcome, reply.seconds)
        return reply

    async def _attempt(
        self,
        queue: ReplyQueue,
        responder: Responder,
        tracker: DialogueStateTracker,
        verdict: Verdict | None,
        workers: ThreadPoolExecutor,
    ) -> tuple[Reply, str]:
        """With its outcome, as the metrics name it."""
        turns, typed = completed_turns(tracker), typed_turns(tracker)
        try:
            reply = await queue.run(lambda deadline: responder.reply(turns, deadline, verdict, typed), workers)
        except QueueFullError:
            return Reply(None, failure=f"{self._options.max_waiting} replies are already waiting"), "busy"
        except asyncio.TimeoutError:
            return Reply(None, failure=f"no reply was ready within {self._options.timeout} s"), "timeout"
        except (GraphUnavailableError, GenerationError) as error:
            return Reply(None, failure=str(error)), "failed"
        except Exception as error:
            return Reply(None, failure=without_message(error)), "failed"
        return reply, "answered" if reply.cells and not reply.drafts else "generated" if reply.text else "abstained"

    def _workers(self, bundle: Bundle) -> ThreadPoolExecutor:
        options = self._generator_options
        if self._helpers and not bundle.generator:
            return shared_workers(options.type, _THREADS_A_HELPER * self._helpers)
        return shared_workers(options.type, options.workers())

    @cached_property
    def _helpers(self) -> int:
        """How many other processes may run the shipped generator. Unlike os, joblib knows of a container's limit."""
        options = self._generator_options
        is_on_cpu = options.type == "builtin" and options.device in (None, "cpu")
        return min(options.workers(), joblib.cpu_count() - 1) if is_on_cpu else 0

    @cached_property
    def _generator(self) -> Generator:
        if self._helpers:
            return _parallel_generator(self._helpers)
        with shown_by_rasa(OWNER):
            return self._generator_options.build()


@cache
def _parallel_generator(count: int) -> ParallelGenerator:
    """One for the process, since Rasa builds a new NLG whenever a model is replaced."""
    return ParallelGenerator(count)
