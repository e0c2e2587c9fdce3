"""The reply ranker. It has a feature for each stock reaction, so its file holds the ones that it was trained with."""

from pathlib import Path

from dialogue.errors import InputError
from knowledge.scorer import FeatureScorer

FORMAT_VERSION = 2

# Format 1 stored no reactions, and was always trained with these. They must never change.
_FORMAT_1_REACTIONS = (
    "そうなんですね。 そうですよね。 なるほど、そうなんですね。 それはいいですね。 "
    "それはうれしいですね。 それはよかったですね。 それは楽しみですね。 楽しそうですね。 "
    "おいしそうですね。 かわいいですね。 すてきですね。 すごいですね。 "
    "おめでとうございます。 ありがとうございます。 どういたしまして。 お疲れさまでした。 "
    "迷いますね。 それは大変ですね。 それは大変でしたね。 それは困りますね。 "
    "それは残念でしたね。 それはつらいですね。 それは心配ですね。 それは寂しいですね。 "
    "それは腹が立ちますね。 それはびっくりですね。 すみません、それはわからないんです。 "
).split()


class ReplyRanker(FeatureScorer):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        if (version := int(self.stored.get("version", 1))) > FORMAT_VERSION:
            raise InputError(f"The reply ranker has format {version}, not {FORMAT_VERSION}. Upgrade rasa-gyokan.")
        self.reactions: list[str] = _FORMAT_1_REACTIONS if version == 1 else self.stored["reactions"].tolist()
