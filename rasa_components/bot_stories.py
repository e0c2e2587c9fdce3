"""What a bot's rules and stories do with each intent, read from the policies that memorised them.

Rasa cannot give a pipeline the stories, since `rasa train nlu` has none.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from rasa.core.policies.memoization import MemoizationPolicy
from rasa.core.policies.rule_policy import RULES, RulePolicy
from rasa.engine.graph import GraphSchema
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.constants import ACTION_LISTEN_NAME

# A story's states are stored as JSON without its quotation marks, and with sorted keys.
_LAST_STATE = re.compile(
    r"(?:slots: \{(?P<slots>[^{}]*)\}, )?"
    r"user: \{(?:entities: \[(?P<entities>[^][]*)\], )?intent: (?P<intent>[^{},]+)\}\}\]$"
)
_OPENS_WITH_USER = re.compile(r'\[\{"prev_action": \{"action_name": "action_listen"\}, "user"')
_SET_SLOT = re.compile(r"(?:^|, )([^ ,:]+): \[")


class Step(NamedTuple):
    """An `action` that follows an `intent`, with the `entities` and the set `slots` that the builder wrote there."""

    intent: str
    action: str
    entities: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()
    # A rule takes this step, whatever came before.
    is_unconditional: bool = False


def steps_in(storage: ModelStorage, schema: GraphSchema) -> set[Step]:
    steps: set[Step] = set()
    for node in schema.nodes.values():
        if issubclass(node.uses, MemoizationPolicy) and node.resource:
            try:
                with storage.read_from(node.resource) as folder:
                    stored = (folder / node.uses._metadata_filename()).read_bytes()
            except (ValueError, FileNotFoundError):
                # A policy with nothing to learn from stores nothing.
                continue
            steps.update(_steps(json.loads(stored)["lookup"], of_rules=issubclass(node.uses, RulePolicy)))
    return steps


def _steps(lookup: dict[str, object], *, of_rules: bool) -> Iterator[Step]:
    actions = lookup.get(RULES) if of_rules else lookup
    for key, action in actions.items() if isinstance(actions, dict) else ():
        states = key if key.startswith("[") else zlib.decompress(base64.b64decode(key)).decode()
        if found := _LAST_STATE.search(states.replace('"', "")):
            entities = tuple(found["entities"].split(", ")) if found["entities"] else ()
            # A story's state also holds whatever earlier turns have set.
            slots = tuple(_SET_SLOT.findall(found["slots"] or "")) if of_rules else ()
            is_alone = bool(_OPENS_WITH_USER.match(states)) and states.count(ACTION_LISTEN_NAME) == 1
            yield Step(found["intent"], action, entities, slots, of_rules and is_alone)
