"""Names that gyokan uses in a Rasa project."""

from pathlib import Path

REPLY_RESPONSE = "utter_gyokan_reply"
# A builder rewords a response of the safety gate by giving the domain this, followed by the response's name.
SAFETY_RESPONSE_PREFIX = "utter_gyokan_"
FIXED_REPLY = "そうなんですね。よければ、もう少し聞かせてください。"
NLG_TYPE = "rasa_components.KnowledgeNLG"

# Beside Rasa's own cache. Slow builds are kept here by the hash of their inputs.
BUILD_CACHE = Path(".rasa/gyokan")

# The folder in the policy's part of a model archive.
KNOWLEDGE_FOLDER = "gyokan-knowledge"
