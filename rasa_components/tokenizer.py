"""Japanese tokens for Rasa."""

from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.constants import ENTITIES, ENTITY_ATTRIBUTE_END, ENTITY_ATTRIBUTE_START, TEXT
from rasa.shared.nlu.training_data.message import Message

from dialogue.morphology import fold, split_words
from rasa_components.options import read_options

# DIET's time and memory grow with the square of the number of tokens. The tracker still keeps the whole text.
MAX_TOKENS = 512
_MAX_CHARACTERS = 16 * MAX_TOKENS


@dataclass(frozen=True)
class TokenizerOptions:
    """Rasa's own options for every tokenizer."""

    intent_tokenization_flag: bool = False
    intent_split_symbol: str = "_"
    prefix_separator_symbol: str | None = None


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=False)
class JapaneseTokenizer(Tokenizer):
    """A token's text is as typed. Its lemma, which Rasa's featurizers use, ignores width, case and inflection."""

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(asdict(read_options(TokenizerOptions, config, owner="JapaneseTokenizer")))

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return asdict(TokenizerOptions())

    def tokenize(self, message: Message, attribute: str) -> list[Token]:
        text = message.get(attribute)[:_MAX_CHARACTERS]
        # Rasa ignores an annotated entity whose edge is inside a token, so such a token is cut there.
        entities = message.get(ENTITIES, []) if attribute == TEXT else []
        edges = {e[edge] for e in entities for edge in (ENTITY_ATTRIBUTE_START, ENTITY_ATTRIBUTE_END) if edge in e}
        tokens = []
        for word in split_words(text):
            cuts = sorted(edge for edge in edges if word.start < edge < word.end)
            for start, end in pairwise([word.start, *cuts, word.end]):
                lemma = fold(text[start:end] if cuts else word.base)
                tokens.append(Token(text[start:end], start, end, data={"pos": word.pos}, lemma=lemma))
        # Like Rasa's own tokenizer, give one token for text that has no words.
        return tokens[:MAX_TOKENS] or ([Token(text, 0)] if text else [])
