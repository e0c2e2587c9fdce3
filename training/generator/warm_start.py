"""Starting both halves of the generator from a BERT-style checkpoint (BERT-to-BERT)."""

import torch
from transformers import AutoModel, AutoTokenizer

from dialogue.errors import InputError
from knowledge.generation.builtin.inputs import Lexicon
from knowledge.generation.builtin.layers import Shape
from knowledge.generation.builtin.network import GeneratorNetwork

_BERT_NAMES = {
    "attention.query": "attention.self.query",
    "attention.key": "attention.self.key",
    "attention.value": "attention.self.value",
    "attention.output": "attention.output.dense",
    "norms.0": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "norms.1": "output.LayerNorm",
}


@torch.no_grad()
def warm_started(name: str, lexicon: Lexicon) -> GeneratorNetwork:
    """Each token starts as the mean of its subwords. Attention over the memory adds nothing at first."""
    try:
        bert, tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name)
        config, layers = bert.config, bert.get_submodule("encoder.layer")
        shape = Shape(
            config.hidden_size, config.num_attention_heads, config.intermediate_size, len(layers), len(layers), False
        )
    except (OSError, ValueError, AttributeError) as error:
        raise InputError(f"Cannot start from {name}. It must be a BERT-style checkpoint: {error}") from error
    network = GeneratorNetwork(shape, lexicon)
    for stack in (network.encoder, network.decoder):
        for ours, theirs in zip(stack, layers, strict=True):
            for our_name, their_name in _BERT_NAMES.items():
                ours.get_submodule(our_name).load_state_dict(theirs.get_submodule(their_name).state_dict())
    for layer in network.decoder:
        for parameter in layer.get_submodule("memory_attention.output").parameters():
            parameter.zero_()
    network.input_norm.load_state_dict(bert.embeddings.LayerNorm.state_dict())
    subwords = tokenizer([token.text for token in lexicon.tokens], add_special_tokens=False).input_ids
    for number, ids in enumerate(subwords):
        network.tokens.weight[number] = bert.get_input_embeddings().weight[ids or [tokenizer.unk_token_id]].mean(dim=0)
    return network
