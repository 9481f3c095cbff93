"""A real server on loopback, around a model whose answers and timing the tests control."""

import time
from contextlib import ExitStack
from threading import Event

import pytest

from karaka.labeler import Labeler
from karaka.models.protocol import Labelled, Prediction, Proposition


class NeighbourModel:
    """A word in -ed is a verb; the word before it is who, and the word after it is what."""

    gives_probabilities = True

    def __init__(self):
        self.batches = []
        self.entered, self.may_answer = Event(), Event()
        self.may_answer.set()

    def predict(self, sentences, mapper, *, trees=False):
        batch = [[word.text for word in sentence.words] for sentence in sentences]
        self.batches.append(batch)
        self.entered.set()
        self.may_answer.wait()
        if any("explode" in words for words in batch):
            raise RuntimeError("the model broke")
        return [Prediction(list(self._propositions(words)), None) for words in batch]

    def _propositions(self, words):
        for at in range(1, len(words) - 1):
            if words[at].endswith("ed"):
                who = Labelled(at - 1, at, "ARG0", "who", 0.9)
                what = Labelled(at + 1, at + 2, "ARG1", "what", 0.8)
                yield Proposition(at, "verb", words[at][:-2], f"{words[at][:-2]}.01", [who, what])


@pytest.fixture
def model():
    return NeighbourModel()


@pytest.fixture
def labeler(model):
    return Labeler(model, threads=1)


@pytest.fixture
def serve(labeler, model):
    """Start a server with the given limits, and return a client for it."""
    for module in ("fastapi", "fastapi_offline", "uvicorn", "httpx2"):
        pytest.importorskip(module)
    from httpx2 import Client

    from karaka.integrations.server import Limits, Server

    with ExitStack() as stack:

        def start(allowed_hosts=(), rolesets=None, **limits):
            server = Server(
                labeler,
                port=0,
                limits=Limits(**limits),
                allowed_hosts=allowed_hosts,
                rolesets=rolesets or {},
            )
            url = stack.enter_context(server.in_background())
            return stack.enter_context(Client(base_url=url, timeout=60, trust_env=False))

        yield start
        model.may_answer.set()


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)

    return wait
