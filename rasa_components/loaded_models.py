"""How the policy, which loads a model's knowledge, hands it to the NLG, which Rasa builds before any model."""

from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol
from weakref import ReferenceType, WeakSet

from knowledge.base import KnowledgeBase
from knowledge.generation.interface import Generator


@dataclass(eq=False)
class ModelKnowledge:
    """What one model archive holds. `generator` is set if the builder trained their own."""

    base: KnowledgeBase
    top_facts: int
    self_harm_response: bool
    generator: Generator | None = None


class Server(Protocol):
    device: str | None

    def prepare(self, knowledge: ModelKnowledge) -> object: ...


# Every KnowledgeNLG in the process.
SERVERS: "WeakSet[Server]" = WeakSet()

# Rasa runs an action in the task that predicted it, so this names the right model even while two are alive.
# It is weak, since a kept-alive connection's task must not hold on to a replaced model.
PREDICTING: "ContextVar[ReferenceType[ModelKnowledge] | None]" = ContextVar("gyokan_knowledge", default=None)
