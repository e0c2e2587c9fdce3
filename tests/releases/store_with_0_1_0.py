"""Run by release 0.1.0's own code, in an empty folder: what a builder would have stored with it."""

import json
import shutil
import sys
from contextlib import closing
from pathlib import Path


def store_bot():
    from dialogue.analyser import WEIGHTS as ANALYSER

    from knowledge.vectors import WEIGHTS as GENERATOR
    from tests.bots import Bot, project, trained
    from tests.helpers import write

    folder = Path.cwd()
    shutil.copytree(ANALYSER, folder / "analyser")
    shutil.copytree(GENERATOR, folder / "generator")
    write(folder / "facts.csv", "head,relation,tail\nキャンプ,HasA,飯盒\n犬,HasA,首輪\n")
    write(folder / "talk.yml", "- turns: [user: キャンプに行った, bot: 飯盒は使いましたか？]\n")
    policy = {"facts": "facts.csv", "dialogues": "talk.yml", "generator_model": "generator"}
    bot = Bot(trained(project(folder, completer={"model": "analyser"}, policy=policy)))
    conversations = {
        "customer": ["キャンプに行ってきた", "炊飯器が届きました。", "交換してほしいです。", "掃除機が届いた"],
        "in crisis": ["死にたい"],
    }
    for sender, texts in conversations.items():
        bot.say(sender, *texts)
    events = {sender: [event.as_dict() for event in bot.tracker(sender).events] for sender in conversations}
    write(folder / "events.json", json.dumps(events))


def push_graph(url, password):
    from knowledge.base import KnowledgeBase
    from knowledge.graph.neo4j import Neo4jAddress, Neo4jStore

    base = KnowledgeBase(next(Path(".rasa/gyokan/knowledge").glob("*/knowledge.json")).parent)
    with closing(Neo4jStore(Neo4jAddress(url, password=password), timeout=60)) as store:
        store.push(base.graph_id, base.graph)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
