"""A made-up corpus in CoNLL-2005's layout, and tree models trained on it."""

from functools import cache
from itertools import product
from random import Random

import pytest

from karaka.training.recipe import read_recipe
from karaka.training.train import train

PEOPLE = ["Ann", "Bob", "Eve", "Tom"]
VERBS = {"opened": "open", "cleaned": "clean", "painted": "paint"}
THINGS = ["door", "window", "box", "gate"]
ADJUNCTS = [("in", "Paris", "AM-LOC"), ("on", "Monday", "AM-TMP")]
# Words, named entities, tags, chunks, clauses, the full tree, sense, target and arguments.
SENTENCE = """\
{who}  (PER*) NNP (NP*) (S* (S1(S(NP*) -  -       (A0*)
{verb} *      VBD (VP*) *   (VP*       01 {lemma} (V*)
the    *      DT  (NP*  *   (NP*       -  -       (A1*
{what} *      NN  *)    *   *)         -  -       *)
{by}   *      IN  (PP*) *   (PP*       -  -       ({role}*
{name} *      NNP (NP*) *   (NP*)))    -  -       *)
.      *      .   *     *)  *))        -  -       *

"""
RECIPE = """
name = "made-up"
family = "tree"
dev = ['{folder}/dev-set']
train = [{{ path = '{folder}/train-set', share = 16 }}]
epochs = 1
batch_size = 20
{recipe}
vectors = '{folder}/vectors.txt'
node_width = 16
"""
RECIPES = {
    "paper": "learning_rate = 0.08\nwarmup = 0\ndecay = false\n[network]",
    "unpruned": "learning_rate = 0.04\n[network]\npruning = false\ndecoding = 'node'",
    "tuned": """learning_rate = 0.01
        [network]
        vector_width = 18
        feature_width = 8
        context_layer = true
        loss = "likelihood"
        optimizer = "adamw"
        initial_range = 0
        dropout = 0.1
        parsed_share = 0.1""",
}


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """A folder with a train-set, a dev-set, a test-set and word vectors."""
    folder, rng = tmp_path_factory.mktemp("conll05"), Random(0)
    sentences = [
        SENTENCE.format(who=who, verb=v, lemma=VERBS[v], what=what, by=by, name=name, role=role)
        for who, v, what, (by, name, role) in product(PEOPLE, VERBS, THINGS, ADJUNCTS)
    ]
    rng.shuffle(sentences)
    for name, part in {
        "train": sentences[:76],
        "dev": sentences[76:84],
        "test": sentences[84:],
    }.items():
        (folder / f"{name}-set").write_text("".join(part))
    words = [*PEOPLE, *VERBS, *THINGS, "the", "in", "on", "Paris", "Monday", "."]
    lines = (" ".join([word, *(f"{rng.gauss():.3f}" for _ in range(20))]) for word in words)
    (folder / "vectors.txt").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="session")
def trained(corpus):
    """The model folder for one of `RECIPES`."""

    @cache
    def trained(name):
        path = corpus / f"{name}.toml"
        path.write_text(RECIPE.format(folder=corpus, recipe=RECIPES[name]))
        return train(read_recipe(path), corpus / name, threads=1)

    return trained


@pytest.fixture
def command(monkeypatch, capfd):
    """Run `karaka`, and return its exit status, output and errors."""
    from karaka.cli import main

    def command(*arguments):
        capfd.readouterr()
        monkeypatch.setattr("sys.argv", ["karaka", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capfd.readouterr())

    return command
