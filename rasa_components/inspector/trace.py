"""How a reply came about. It is kept in the tracker only for the inspector's own conversations."""

from typing import Any

from knowledge.responder import Reply
from knowledge.retrieval.prototypes import PrototypeIndex

INSPECTOR = "gyokan_inspector"
_PROTOTYPES_SHOWN = 6


def trace_of(reply: Reply, index: PrototypeIndex) -> dict[str, Any]:
    found = (
        zip(reply.prototypes.rows.tolist(), reply.prototypes.similarities.tolist(), strict=True)
        if reply.prototypes
        else ()
    )
    return {
        "prototypes": [
            {"query": query, "response": response, "similarity": round(similarity, 2)}
            for row, similarity in sorted(found, key=lambda pair: -pair[1])[:_PROTOTYPES_SHOWN]
            for query, response in [index.texts_of(row)]
        ],
        "facts": [selected.to_json() | {"used": selected in reply.facts} for selected in reply.selected],
        "cells": [cell._asdict() for cell in reply.cells],
        "drafts": [
            {"text": draft.text, "score": round(draft.score, 2), "fault": draft.fault, "sent": draft.text == reply.text}
            for draft in reply.drafts
        ],
        "seconds": reply.seconds,
        "failure": reply.failure,
    }
