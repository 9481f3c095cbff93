"""A labeler without a model. Run as a script, it is `karaka` with that labeler and a mishap.

MISHAP is `SIGKILL:N` or `SIGINT:N` (a signal after N records) or `disk:N` (no file may pass
N bytes). LATE_MISHAP is one of the three, without N, while the finished results are assembled.
"""

import os
import signal
from dataclasses import replace

import karaka
from karaka import Argument, Document, Frame
from karaka.text import split


class StandIn:
    """Takes words in -ed for verbs, the word before for who, and the word after for what."""

    manifest = None

    def __init__(self, model="default", *, threads=None, min_score=None, device="cpu"):
        self.version, self.min_score = f"stand-in-{model}", min_score
        self.seen = 0

    def pipe(self, docs):
        mishap, _, amount = os.environ.get("MISHAP", "").partition(":")
        if mishap == "disk":
            _limit_files(int(amount))
        for doc in docs:
            if mishap.startswith("SIG") and self.seen == int(amount):
                signal.raise_signal(getattr(signal, mishap))
            self.seen += 1
            doc = Document(doc) if isinstance(doc, str) else doc
            if doc.error is None:
                sentences = tuple(map(_label, doc.sentences or split(doc.text)))
                doc = replace(doc, sentences=sentences, model=self.version)
            yield doc


def _label(sentence):
    words, frames = sentence.words, []
    heads = sentence.predicates
    if heads is None:
        heads = [index for index, word in enumerate(words) if word.text.endswith("ed")]
    for head in heads:
        arguments = tuple(
            Argument(words[at].text, words[at].start, words[at].end, role, question, 0.5)
            for at, role, question in ((head - 1, "ARG0", "who"), (head + 1, "ARG1", "what"))
            if 0 <= at < len(words)
        )
        lemma = words[head].text.lower().removesuffix("ed")
        frames.append(Frame(words[head], "verb", lemma, f"{lemma}.01", arguments))
    return replace(sentence, frames=tuple(frames))


def _limit_files(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def _strike_while_assembling(mishap):
    from karaka.records.job import _Results

    stored = _Results.__iter__

    def results(self):
        for number, result in enumerate(stored(self)):
            if number == 50 and mishap == "disk":
                _limit_files(500)
            elif number == 50:
                signal.raise_signal(getattr(signal, mishap))
            yield result

    _Results.__iter__ = results


if __name__ == "__main__":
    from karaka.cli import main

    karaka.load = StandIn
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if os.environ.get("LATE_MISHAP"):
        _strike_while_assembling(os.environ["LATE_MISHAP"])
    main()
