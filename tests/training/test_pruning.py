import json
from dataclasses import replace

import pytest
import torch
import transformers

from karaka import ModelError, load
from karaka.networks.prunable import PrunableEncoder
from karaka.training.train import train

INPUTS = torch.randn(2, 5, 32, generator=torch.Generator().manual_seed(0))
MASK = torch.tensor([[1, 1, 1, 1, 1], [1, 1, 1, 0, 0]])


@pytest.fixture
def bert():
    config = transformers.BertConfig(
        vocab_size=10,
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=64,
        initializer_range=0.3,
    )
    torch.manual_seed(0)
    return transformers.BertModel(config).eval()


def test_unpruned_it_computes_what_bert_does(bert):
    expected = bert(inputs_embeds=INPUTS, attention_mask=MASK)[0]
    torch.testing.assert_close(PrunableEncoder(bert).eval()(INPUTS, MASK)[0], expected)


def test_the_least_important_units_go_first(bert):
    encoder = PrunableEncoder(bert)
    for block in encoder.blocks:
        block.importance.fill_(1)
    encoder.blocks[2].importance[1] = 0
    encoder.prune(encoder.living_weights() - 1)
    dead = [(~block.alive).nonzero().ravel().tolist() for block in encoder.blocks]
    assert dead == [[], [], [1], []]


@torch.no_grad()
def test_a_pruned_unit_is_as_good_as_unread_even_when_a_block_is_empty(bert):
    first, second = bert.encoder.layer
    first.attention.output.dense.weight[:] = 0
    first.output.dense.weight[:, ::2] = 0
    second.attention.output.dense.weight[:, 8:16] = 0
    expected = bert(inputs_embeds=INPUTS, attention_mask=MASK)[0]
    encoder = PrunableEncoder(bert).eval()
    encoder.blocks[0].alive[:] = False
    encoder.blocks[1].alive[::2] = False
    encoder.blocks[2].alive[1] = False
    torch.testing.assert_close(encoder(INPUTS, MASK)[0], expected)
    encoder.shrink()
    assert [block.outer.in_features for block in encoder.blocks] == [0, 32, 24, 64]
    torch.testing.assert_close(encoder(INPUTS, MASK)[0], expected)


@pytest.mark.slow
def test_a_pruned_model_is_smaller_and_still_learns(toy_recipe, toy_model, tmp_path):
    network = toy_recipe.network | {"prune_to": 4000}
    model = train(replace(toy_recipe, network=network, patience=1), tmp_path, threads=1)
    (frame,) = load(model)("judges helped the cats today.").frames
    assert [argument.role for argument in frame.arguments] == ["ARG0", "ARG1", "ARGM-TMP"]
    # Dev is perfect early, but an epoch from before the end of pruning may not be chosen.
    assert len(json.loads((tmp_path / "history.json").read_text())) == 4
    weights = torch.load(tmp_path / "best.pt")
    heads, units = (weights[f"words.encoder.layers.{block}.alive"].sum() for block in (0, 1))
    assert 0 < heads * 4 * 16 * 32 + units * 2 * 32 <= 4000
    assert (model / "encoder.weights").stat().st_size < (
        toy_model / "encoder.weights"
    ).stat().st_size


def test_another_design_of_encoder_is_refused(toy_recipe, tmp_path):
    folder = tmp_path / "encoder"
    transformers.AutoTokenizer.from_pretrained(toy_recipe.network["encoder"]).save_pretrained(
        folder
    )
    config = transformers.DistilBertConfig(vocab_size=10, dim=32, n_layers=1, n_heads=2)
    transformers.DistilBertModel(config).save_pretrained(folder)
    with pytest.raises(ModelError, match="BERT's design"):
        train(replace(toy_recipe, network={"encoder": str(folder), "prune_to": 9}), tmp_path)
