"""How the policy, which loads a model's bundle, hands it to the NLG, which Rasa builds before any model."""

from contextvars import ContextVar
from typing import Protocol
from weakref import ReferenceType, WeakSet, ref

from gyokan.bundle import Bundle


class Server(Protocol):
    device: str | None

    def prepare(self, bundle: Bundle) -> object: ...


# Every KnowledgeNLG in the process.
SERVERS: "WeakSet[Server]" = WeakSet()

# Rasa runs an action in the task that predicted it, so this names the right model even while two are alive.
# It is weak, since a kept-alive connection's task must not hold on to a replaced model.
_PREDICTING: "ContextVar[ReferenceType[Bundle] | None]" = ContextVar("gyokan_bundle", default=None)


def set_predicting_bundle(bundle: Bundle | None) -> None:
    _PREDICTING.set(ref(bundle) if bundle else None)


def predicting_bundle() -> Bundle | None:
    reference = _PREDICTING.get()
    return reference() if reference else None
