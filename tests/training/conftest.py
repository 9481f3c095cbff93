"""A toy language, a toy encoder, and a recipe that joins them. Nothing is downloaded."""

from itertools import product
from random import Random

import pytest

NOUNS = ["dogs", "cats", "crews", "pilots", "judges", "nurses"]
VERBS = {"chased": "chase", "helped": "help", "called": "call"}
TIMES = ["today", "yesterday", None]


def toy_sentence(number, agent, verb, patient, time):
    lemma = VERBS[verb]
    rows = [
        (agent, "NNS", "(TOP(S(NP*)", "-", "-", "(ARG0*)"),
        (verb, "VBD", "(VP*", lemma, f"{lemma}.01", "(V*)"),
        ("the", "DT", "(NP*", "-", "-", "(ARG1*"),
        (patient, "NNS", "*)" if time else "*))", "-", "-", "*)"),
        *([(time, "RB", "(ADVP*))", "-", "-", "(ARGM-TMP*)")] if time else []),
        (".", ".", "*))", "-", "-", "*"),
    ]
    return "".join(f"toy {number} {index} {' '.join(row)}\n" for index, row in enumerate(rows))


def write_encoder(folder):
    import torch
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", ".", "-", "a", *NOUNS, *VERBS]
    # Large enough for the embedding table to be stored as int8, as a real one is.
    words += [*TIMES[:2], *(f"w{number}" for number in range(1000))]
    vocabulary = {word: number for number, word in enumerate(words)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)


@pytest.fixture(scope="session")
def toy_recipe_path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    write_encoder(folder / "encoder")
    cases = list(product(NOUNS, VERBS, NOUNS, TIMES))
    Random(0).shuffle(cases)
    for name, part in ("train", cases[:280]), ("dev", cases[280:]):
        sentences = [toy_sentence(number, *case) for number, case in enumerate(part)]
        (folder / f"{name}.conll").write_text("\n".join(sentences))
    path = folder / "recipe.toml"
    path.write_text(f"""
        name = "toy"
        dev = ['{folder / "dev.conll"}']
        epochs = 4
        batch_size = 96
        learning_rate = 1e-2

        [network]
        encoder = '{folder / "encoder"}'
        encoder_learning_rate = 5e-3
        head_width = 32
        head_layers = 1

        [[train]]
        path = '{folder / "train.conll"}'
        noise = 0.1
    """)
    return path


@pytest.fixture(scope="session")
def toy_recipe(toy_recipe_path):
    from karaka.training.recipe import read_recipe

    return read_recipe(toy_recipe_path)


@pytest.fixture(scope="session")
def toy_model(toy_recipe, tmp_path_factory):
    from karaka.training.train import train

    return train(toy_recipe, tmp_path_factory.mktemp("run"), threads=1)
