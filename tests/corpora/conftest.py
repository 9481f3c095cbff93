import pytest

from karaka.corpora import read_corpus


@pytest.fixture
def read(tmp_path):
    """Save the text under a name and read it as a corpus."""

    def save_and_read(text, name="corpus.conll", **options):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(read_corpus(path, **options))

    return save_and_read
