import pytest
import torch

import karaka
from karaka.networks.inference import inference
from karaka.structures.brackets import tree_from_brackets

pytestmark = pytest.mark.slow


def test_charniaks_auxiliary_tags_read_as_the_treebanks():
    tree = "(S (NP (NNP Jack)) (VP ({} has) (VP (VBN opened) (NP (DT the) (NN window)))))"
    inputs = [tree_from_brackets(tree.format(tag)).to_document() for tag in ("AUX", "VBZ")]
    charniak, treebank = karaka.load("tree").pipe(inputs)
    assert charniak.frames == treebank.frames != ()


def test_a_light_verbs_event_has_its_answers():
    (event,) = karaka.load("tree")("The judge made a decision on Monday.").events
    assert [answer.text for answer in event.who] == ["The judge"]


def test_overlapping_calls_leave_the_callers_thread_count():
    before = torch.get_num_threads()
    torch.set_num_threads(3)
    first, second = inference(), inference()
    first.__enter__()
    second.__enter__()
    second.__exit__(None, None, None)
    assert torch.get_num_threads() == 3
    first.__exit__(None, None, None)
    torch.set_num_threads(before)
