"""Japanese tokens for Rasa."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Dict, List, Optional

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from dialogue.names.segmenter import Cut, Segmenter, misread
from dialogue.names.user_dictionary import read_words
from gyokan.options import require
from rasa_components import bot_names
from rasa_components.options import read_options, shown_by_rasa

# DIET's time and memory grow with the square of the number of tokens. The tracker still keeps the whole text.
MAX_TOKENS = 512
MAX_CHARACTERS = 16 * MAX_TOKENS

_NAME = "JapaneseTokenizer"


@dataclass(frozen=True)
class TokenizerOptions:
    user_dictionary: str | None = None
    whole_names: list[str] | None = None
    # Rasa's own options for every tokenizer.
    intent_tokenization_flag: bool = False
    intent_split_symbol: str = "_"
    prefix_separator_symbol: str | None = None

    def own_words(self) -> list[str]:
        with shown_by_rasa(_NAME):
            return read_words(Path(self.user_dictionary)) if self.user_dictionary else []


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=True)
class JapaneseTokenizer(bot_names.NameKeeper, Tokenizer):
    """A token's text is as typed. Its lemma, which Rasa's featurizers use, ignores width, case and inflection.

    Tokens depend on the text alone, never on its annotations, so they are the same in training and in use.
    """

    def __init__(self, config: Dict[str, Any]) -> None:
        self._options = read_options(TokenizerOptions, config, owner=_NAME)
        Tokenizer.__init__(self, asdict(self._options))
        self._segmenter = Segmenter()

    @staticmethod
    def get_default_config() -> Dict[str, Any]:
        return asdict(TokenizerOptions())

    def _restore(self, stored: dict[str, Any]) -> None:
        self._segmenter = Segmenter(stored["names"], map(Cut._make, stored["cuts"]))

    @classmethod
    def fingerprint_addon(cls, config: Dict[str, Any]) -> Optional[str]:
        """Rasa's cache does not see files. On a hit, it asks again with the cached result in the config's place."""
        if not config.get("user_dictionary"):
            return None
        return "\n".join(read_options(TokenizerOptions, config, owner=_NAME).own_words())

    def train(self, training_data: TrainingData) -> Resource:
        marked = list(bot_names.marked_entities(training_data))
        values = defaultdict(set)
        for text, start, end, kind in marked:
            values[kind].add(text[start:end])
        for name in bot_names.listed_names(training_data):
            values[name.kind].add(name.text)
        whole = self._options.whole_names or []
        with shown_by_rasa(_NAME):
            for kind in whole:
                require(kind in values, f"`whole_names` names `{kind}`, which is no entity or lookup table of the bot.")
        kept = (texts if kind in whole else misread(texts) for kind, texts in values.items())
        names = sorted(set(self._options.own_words()).union(*kept))
        uncut = Segmenter(names)
        cuts = {cut for text, start, end, _ in marked for cut in uncut.cuts_for(text, start, end)}
        return self._save(names=names, cuts=sorted(cuts))

    def tokenize(self, message: Message, attribute: str) -> List[Token]:
        text = message.get(attribute)[:MAX_CHARACTERS]
        tokens = [
            Token(text[piece.start : piece.end], piece.start, piece.end, data={"pos": piece.pos}, lemma=piece.lemma)
            for piece in self._segmenter.split(text)[:MAX_TOKENS]
        ]
        # Like Rasa's own tokenizer, give one token for text that has no words.
        return tokens or [Token(text, 0)]
