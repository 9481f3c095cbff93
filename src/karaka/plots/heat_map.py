"""Where the attention network looks as it tags each word of a sentence."""

from math import ceil

from matplotlib.figure import Figure

from karaka.errors import InputError, ModelError
from karaka.labeler import Labeler
from karaka.models.attention import AttentionModel
from karaka.plots.figures import plain

_MAX_PANELS, _COLUMNS = 9, 3
_INCHES_A_WORD, _MARGIN_INCHES = 0.2, 2.2


def plot_attention(labeler: Labeler, text: str, predicate: str | None = None) -> Figure:
    """A heat map for each event of the text, or for each frame of the word `predicate`."""
    model = labeler.model
    if not isinstance(model, AttentionModel):
        raise ModelError("only a model of the attention family has a heat map")
    chosen = [
        (sentence, sentence.word_range(frame.predicate)[0])
        for sentence in labeler(text).sentences
        for frame in sentence.frames
        if (
            frame.kind == "verb"
            if predicate is None
            else frame.kind != "auxiliary" and frame.predicate.text.lower() == predicate.lower()
        )
    ]
    if not chosen:
        wanted = "event" if predicate is None else f"predicate {predicate!r}"
        raise InputError(f"the model finds no {wanted} in the text")
    if len(chosen) > _MAX_PANELS:
        raise InputError(
            f"the text has {len(chosen)} events and a figure holds {_MAX_PANELS}: "
            "give one sentence, or name a --predicate"
        )
    maps = [model.attend(sentence, index) for sentence, index in chosen]
    side = _MARGIN_INCHES + _INCHES_A_WORD * max(len(words) for words, _, _ in maps)
    heaviest = max(weights.max() for _, _, weights in maps)
    columns, rows = min(len(maps), _COLUMNS), ceil(len(maps) / _COLUMNS)
    figure = Figure(figsize=(side * columns + 1, side * rows), layout="constrained")
    for number, (words, tags, weights) in enumerate(maps, 1):
        panel = figure.add_subplot(rows, columns, number)
        image = panel.imshow(weights, cmap="Blues", vmin=0, vmax=heaviest)
        labels = list(map(plain, words))
        panel.set_xticks(range(len(words)), labels, rotation=90)
        panel.set_yticks(range(len(words)), list(map("{}  {}".format, labels, tags)))
        panel.set(title=labels[tags.index("V")], xlabel="word attended to", ylabel="word tagged")
    figure.colorbar(image, ax=figure.axes, label="attention weight", shrink=0.6)
    return figure
