"""Learning a vocabulary from a bot's own data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from dialogue.morphology import fold
from dialogue.names.lookup import Name
from dialogue.readings.names import Named, Names
from dialogue.readings.vocabulary import Usage, Vocabulary
from dialogue.readings.wording import Wording, term_of
from dialogue.turns import Turn

_ONE_THING = 0.7
_PARTICLES = ("を", "が", "に", "の", "は")


@dataclass(frozen=True)
class Example:
    """`roles` holds the role, or an empty one, of each thing that is `named`."""

    text: str
    label: str
    named: tuple[Named, ...] = ()
    roles: tuple[str, ...] = ()


def learn(
    examples: Sequence[Example],
    *,
    listed: Iterable[Name] = (),
    synonyms: Mapping[str, str] | None = None,
    answers: Mapping[str, Sequence[str]] | None = None,
) -> Vocabulary:
    """The `kind` of a `listed` name is its list's title. `answers` are the responses of retrieval intents."""
    examples = [_with_values(example, synonyms or {}) for example in examples]
    names = Names(_names(examples, listed, synonyms or {}))
    by_label: dict[str, list[Example]] = defaultdict(list)
    for example in examples:
        by_label[example.label].append(example)
    labels, particles = {}, defaultdict[str, Counter[str]](Counter)
    for label, own in by_label.items():
        wordings = [Wording(Turn("user", example.text), names, example.named) for example in own]
        labels[label] = _usage(own, wordings)
        # People ask about what an answer holds, so its words count as one more example's.
        for text in (answers or {}).get(label, ()):
            labels[label].terms = (
                dict.fromkeys(sorted(Wording(Turn("bot", text), names).terms), 1) | labels[label].terms
            )
        for term, particle in (pair for wording in wordings for pair in _governing(wording)):
            particles[term][particle] += 1
    return Vocabulary(labels, names, {term: counts.most_common(1)[0][0] for term, counts in particles.items()})


def _with_values(example: Example, synonyms: Mapping[str, str]) -> Example:
    things = (each.thing._replace(value=synonyms.get(each.thing.value, each.thing.value)) for each in example.named)
    return replace(example, named=tuple(n._replace(thing=t) for n, t in zip(example.named, things, strict=True)))


def _names(examples: Sequence[Example], listed: Iterable[Name], synonyms: Mapping[str, str]) -> list[Name]:
    names = [Name(example.text[n.start : n.end], *n.thing) for example in examples for n in example.named]
    names += [name._replace(text=name.value) for name in names]
    kinds = {fold(name.text): name.kind for name in names}
    lists: dict[str, list[Name]] = defaultdict(list)
    for name in listed:
        lists[name.kind].append(name)
    for title, entries in lists.items():
        # A list need not bear its entity's name. One that shares no value with any entity is of no kind.
        shared = Counter(kinds[text] for name in entries if (text := fold(name.text)) in kinds)
        kind = title if title in kinds.values() else next((kind for kind, _ in shared.most_common(1)), "")
        names += [name._replace(kind=kind) for name in entries]
    kinds = {fold(name.text): name.kind for name in reversed(names)}
    # A synonym's value may be a code that nobody types. Its kind is then that of any of its wordings.
    kinds = {fold(value): kinds[fold(text)] for text, value in synonyms.items() if fold(text) in kinds} | kinds
    return [Name(text, kinds[fold(value)], value) for text, value in synonyms.items() if fold(value) in kinds] + names


def _usage(examples: Sequence[Example], wordings: Sequence[Wording]) -> Usage:
    kinds = [Counter(named.thing.kind for named in wording.named) for wording in wordings]
    roles = Counter((n.thing.kind, role) for e in examples for n, role in zip(e.named, e.roles, strict=True))
    terms = Counter(term for wording in wordings for term in sorted(wording.terms))
    names = {named.thing.term for wording in wordings for named in wording.named}
    # Which names the examples happen to use says nothing, unless the label is about that one thing.
    least = max(len(examples) / 2, _ONE_THING * sum(terms[name] for name in names))
    return Usage(
        examples=len(examples),
        terms={term: count for term, count in terms.items() if term not in names or count > least},
        moods=dict(Counter(wording.mood for wording in wordings)),
        kinds=dict(Counter(kind for named in kinds for kind in named)),
        about=dict(Counter(kind for wording in wordings if wording.telling_terms for kind in _subjects(wording))),
        several=dict(Counter(kind for named in kinds for kind, count in named.items() if count > 1)),
        pointing=sum(bool(wording.demonstratives) and not wording.named for wording in wordings),
        roles={kind: [role for (k, role), _ in roles.most_common() if k == kind] for kind, _ in roles},
    )


def _subjects(wording: Wording) -> list[str]:
    return sorted({named.thing.kind for named in wording.named if wording.is_nameable(named)})


def _governing(wording: Wording) -> Iterator[tuple[str, str]]:
    """The word that each thing depends on, and the particle between them."""
    words = wording.said.words
    for named in wording.named:
        later = (words[index] for index in wording.content if words[index].start >= named.end)
        head = next(
            (w for w in later if w.pos in ("名詞", "動詞", "形容詞", "代名詞") and "助数詞" not in w.usage), None
        )
        if head and (particle := wording.after(named)[:1]) in _PARTICLES:
            yield term_of(head), particle
