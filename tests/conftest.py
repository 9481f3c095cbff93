import pytest

import karaka


@pytest.fixture(scope="session")
def default_labeler():
    return karaka.load()
