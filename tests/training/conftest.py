import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizerFast

from tests.helpers import write


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bert")
    letters = [chr(code) for code in range(0x3041, 0x30FF)]
    pieces = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    BertTokenizerFast(str(write(folder / "vocab.txt", "\n".join(pieces)))).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces), hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32
    )
    BertModel(config).save_pretrained(folder)
    return folder
