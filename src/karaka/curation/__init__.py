"""From people's own posts to a 5W1H corpus: select, split and pre-label."""

from karaka.curation.folder import write_corpus
from karaka.curation.selection import Selection
from karaka.curation.splitting import Split

__all__ = ["Selection", "Split", "write_corpus"]
