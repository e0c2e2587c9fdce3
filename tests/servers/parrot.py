"""A real Llama network whose weights are set so that it answers anything with one reply. It needs no download."""

import gguf
import numpy as np

REPLY = "それは気になりますね。もう少し聞かせてもらえますか？"
_TEMPLATE = "{% for m in messages %}<|{{ m.role }}|>{{ m.content }}\n{% endfor %}<|assistant|>"
# As Gemma 2's and llm-jp's templates do.
REFUSING_TEMPLATE = (
    "{% if messages[0].role == 'system' %}{{ raise_exception('System role not supported') }}{% endif %}" + _TEMPLATE
)
REPLACING_TEMPLATE = _TEMPLATE.replace("m.content", "'Follow the task.' if m.role == 'system' else m.content")
_TOKENS = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256)), REPLY]
_END, _SIZE = 2, 32


def text_of(ids):
    return bytes(token - 3 for token in ids if 3 <= token < 3 + 256).decode()


def _matrices():
    embedding, output = np.zeros((2, len(_TOKENS), _SIZE), np.float32)
    embedding[:-1, 0] = embedding[-1, 1] = 1
    output[-1, 0] = output[_END, 1] = 10
    return embedding, output


def write_gguf(path, template=_TEMPLATE):
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(8192)
    writer.add_embedding_length(_SIZE)
    writer.add_feed_forward_length(_SIZE)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-6)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(_TOKENS)
    writer.add_token_scores([0.0] * len(_TOKENS))
    writer.add_token_types([2, 3, 3, *[6] * 256, 1])
    writer.add_eos_token_id(_END)
    writer.add_chat_template(template)
    for name, matrix in zip(("token_embd", "output"), _matrices(), strict=True):
        writer.add_tensor(f"{name}.weight", matrix)
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(_SIZE, np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        writer.add_tensor(f"blk.0.{name}.weight", np.zeros((_SIZE, _SIZE), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def write_pretrained(folder, template=_TEMPLATE):
    import torch
    from tokenizers import Tokenizer, models
    from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

    sizes = {"hidden_size": _SIZE, "intermediate_size": _SIZE, "num_hidden_layers": 1, "num_attention_heads": 1}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(_TOKENS), eos_token_id=_END, **sizes))
    with torch.no_grad():
        for parameter in model.model.layers.parameters():
            parameter.zero_()
        for layer, matrix in zip((model.model.embed_tokens, model.lm_head), _matrices(), strict=True):
            layer.weight.copy_(torch.from_numpy(matrix))
    model.save_pretrained(folder)
    bytes_only = Tokenizer(models.BPE({token: n for n, token in enumerate(_TOKENS)}, [], byte_fallback=True))
    PreTrainedTokenizerFast(tokenizer_object=bytes_only, eos_token="</s>", chat_template=template).save_pretrained(
        folder
    )
    return folder
