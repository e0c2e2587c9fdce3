"""The facts that a training exchange is given."""

from knowledge.facts import SelectedFact
from knowledge.selection.selector import DEFAULT_TOP, FactSelector
from knowledge.selection.topic import Topic
from training.corpora.written_replies import Exchange


def facts_for(exchange: Exchange, selector: FactSelector, *, by_response: bool = False) -> list[SelectedFact]:
    """With `by_response`, the response takes the query's place in retrieval, and `selector` must be built so."""
    topic = Topic.of(exchange[:-1])
    offer = selector.gather(topic, DEFAULT_TOP, "ranked", retrieve_by=Topic.of(exchange[-1:]) if by_response else topic)
    return selector.rank(offer, DEFAULT_TOP, "ranked")
