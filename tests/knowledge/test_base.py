import json
import shutil

import pytest

from dialogue.errors import InputError
from knowledge.base import MANIFEST, KnowledgeBase


@pytest.mark.parametrize("has_checksums", [True, False])
@pytest.mark.parametrize("name", ["prototypes.jsonl", "prototypes.npz", "concepts.json", "graph.sqlite", MANIFEST])
def test_a_truncated_file_stops_the_load(starter_folder, tmp_path, name, has_checksums):
    folder = shutil.copytree(starter_folder, tmp_path / "copy")
    if not has_checksums:
        (folder / MANIFEST).write_text(json.dumps({"version": 1, "graph": "as release 0.1.0 wrote it"}))
    whole = (folder / name).read_bytes()
    (folder / name).write_bytes(whole[: len(whole) // 2])
    with pytest.raises(InputError, match="is damaged"):
        KnowledgeBase(folder)
