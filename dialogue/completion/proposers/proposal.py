"""A completion that has not been weighed yet."""

from dataclasses import dataclass, replace

from dialogue.analysis.arguments import Argument
from dialogue.completion.placement import Place
from dialogue.completion.result import Insertion, Kind, Mark
from dialogue.completion.scene import Scene, Thing
from dialogue.turns import Span


@dataclass(frozen=True)
class Proposal:
    """Insertions that stand or fall together. Proposals with the same `anchor`, a word of the turn, are rivals.

    `notes` are what the proposer saw, as features for the judge. `role` is the analyser's name for the gap.
    """

    insertions: tuple[Insertion, ...]
    anchor: int
    notes: tuple[str, ...] = ()
    thing: Thing | None = None
    role: str = ""

    @property
    def kind(self) -> Kind:
        return self.insertions[0].kind

    @property
    def confidence(self) -> float:
        return self.insertions[0].confidence

    def weighed(self, confidence: float) -> "Proposal":
        made = (replace(each, argument=replace(each.argument, confidence=confidence)) for each in self.insertions)
        return replace(self, insertions=tuple(made))


def insertion(scene: Scene, kind: Kind, span: Span, place: Place, mark: Mark | None = None) -> Insertion:
    """`span` is in the scene's turns, and the insertion's own is in the whole conversation's."""
    phrase = scene.parses[span.turn].shown[span.start : span.end]
    if mark is None:
        is_beside = place.before in ("（", "、") or kind == "choice"
        is_plain = not place.before and place.after.rstrip("、") in tuple("がをにのはで")
        text = (
            f"={phrase}"
            if is_beside
            else phrase + place.after.rstrip("、")
            if is_plain
            else f"+{place.before}{phrase}{place.after}"
        )
        mark = Mark(place.offset, text)
    argument = Argument(phrase, Span(span.turn + scene.skipped, span.start, span.end), 0.0)
    return Insertion(place, phrase, argument, mark, kind)
