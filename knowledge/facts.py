"""A fact, and a fact that was chosen for a turn."""

from dataclasses import dataclass
from typing import Literal

# A `table` fact is a cell, with its row and column. Only chat models are given those.
Source = Literal["prototype", "entity", "table"]

# ConceptNet's. A builder's own facts may use any other name too.
RELATIONS = tuple(
    """Antonym AtLocation CapableOf Causes CausesDesire CreatedBy DefinedAs DerivedFrom Desires DistinctFrom
    EtymologicallyDerivedFrom EtymologicallyRelatedTo FormOf HasA HasContext HasFirstSubevent HasLastSubevent
    HasPrerequisite HasProperty HasSubevent InstanceOf IsA LocatedNear MadeOf MannerOf MotivatedByGoal NotDesires
    PartOf ReceivesAction RelatedTo SimilarTo SymbolOf Synonym UsedFor""".split()
)
# These are about words, not things, and seldom give a reply anything to say.
LEXICAL_RELATIONS = frozenset({"DerivedFrom", "EtymologicallyDerivedFrom", "EtymologicallyRelatedTo", "FormOf"})


@dataclass(frozen=True, slots=True)
class Fact:
    head: str
    relation: str
    tail: str


@dataclass(frozen=True)
class SelectedFact:
    """`term` is the end of the fact that the conversation does not have yet."""

    fact: Fact
    term: str
    score: float
    source: Source
    # Whether the fact is from the builder's own files.
    own: bool = False

    def to_json(self) -> dict[str, str | float]:
        return {
            "head": self.fact.head,
            "relation": self.fact.relation,
            "tail": self.fact.tail,
            "score": float(f"{self.score:.4g}"),
            "source": self.source,
        }
