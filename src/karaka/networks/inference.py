"""Running a PyTorch network for a labeler."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

import torch

_lock = Lock()
# The caller's thread count, once for each call under way. A call that starts during another would
# read the one that the other has set.
_saved: list[int] = []


@contextmanager
def inference() -> Iterator[None]:
    """No gradients, and one thread a call, because the labeler spreads calls over its cores."""
    with _lock:
        current = torch.get_num_threads()
        _saved.append(_saved[0] if _saved else current)
        torch.set_num_threads(1)
    try:
        with torch.inference_mode():
            yield
    finally:
        with _lock:
            torch.set_num_threads(_saved.pop())
