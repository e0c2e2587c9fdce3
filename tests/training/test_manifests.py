"""Each shipped model is the one that its manifest describes."""

import json

from tests.helpers import ROOT, write
from training.corpora.folder import CorpusFolder
from training.manifest import SUFFIX, checksum, write_manifest

ABC = "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
SHIPPED = {path.name: path for path in ROOT.glob("*/weights/*")}
MANIFESTS = {name: json.loads(path.read_bytes()) for name, path in SHIPPED.items() if name.endswith(SUFFIX)}


def test_a_manifest_names_the_corpora_that_were_read_and_the_files_that_were_written(tmp_path):
    for name in ("wac/one.knp", "conceptnet-ja.csv.gz", "out/model.onnx", "vectors.npz"):
        write(tmp_path / name, "abc")
    write_manifest(
        tmp_path / "out",
        "analyser",
        CorpusFolder(data=tmp_path, work=tmp_path, without=["kwdlc"]),
        read=["kwdlc", "wac", "conceptnet-ja"],
        files=["model.onnx"],
        built_on=[tmp_path / "vectors.npz"],
        share=0.5,
    )
    assert json.loads((tmp_path / "out/analyser-manifest.json").read_bytes()) == {
        "version": 1,
        "recipe": "gyokan train analyser",
        "settings": {"share": 0.5},
        "seed": 0,
        "corpora": {
            "conceptnet-ja": ABC,
            "wac": "ku-nlp/WikipediaAnnotatedCorpus@7d87af5ebb4ddb5aca5b6b99f00d66cfa239c570",
        },
        "built_on": {"vectors.npz": ABC},
        "files": {"model.onnx": ABC},
    }


def test_the_shipped_files_are_those_that_the_recipes_wrote_and_read():
    stale = [
        (name, file)
        for name, manifest in MANIFESTS.items()
        for file, expected in (manifest["files"] | manifest["built_on"]).items()
        if checksum(SHIPPED[file]) != expected
    ]
    assert stale == []


def test_every_shipped_file_has_a_manifest():
    named = {file for manifest in MANIFESTS.values() for file in manifest["files"] | manifest["built_on"]}
    assert SHIPPED.keys() - MANIFESTS.keys() == named
