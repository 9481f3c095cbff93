import pytest

from karaka.curation import Split
from karaka.document import Document
from karaka.errors import InputError

UNRELATED = [Document(f"We sold {n} pies", author=f"baker{n % 20}") for n in range(100)]
STORY = "The river broke its banks near the old mill on Sunday night"
# The last two share nothing with the first, but are joined to it through the third.
RELATED = [
    Document(STORY),
    Document(f"So sad RT @ann: {STORY[:-9]}…"),
    Document(f"{STORY}. Nobody saw it coming."),
    Document("Nobody saw it coming! We were asleep."),
    Document("Good grief. NOBODY SAW IT COMING"),
]


def sizes(parts):
    return {name: len(part) for name, part in parts.items()}


def test_every_post_is_in_one_part_and_the_shares_hold():
    parts = Split().deal(UNRELATED)
    assert sizes(parts) == {"train": 80, "dev": 10, "test": 10}
    assert {post for part in parts.values() for post in part} == set(UNRELATED)
    assert sizes(Split(test=0).deal(UNRELATED)) == {"train": 90, "dev": 10}
    assert sizes(Split(dev=0.7, test=0.3).deal(UNRELATED)) == {"dev": 70, "test": 30}


@pytest.mark.parametrize("seed", range(8))
def test_posts_that_share_a_passage_stay_together(seed):
    parts = Split(dev=0.33, test=0.33, seed=seed).deal(UNRELATED[:10] + RELATED)
    assert sorted(len(set(part) & set(RELATED)) for part in parts.values()) == [0, 0, 5]


def test_a_large_group_goes_to_the_part_with_room_for_it():
    copies = [Document(f"{STORY} and {n} fled") for n in range(100)]
    parts = Split().deal(copies + UNRELATED)
    assert sizes(parts) == {"train": 160, "dev": 20, "test": 20}


def test_by_author():
    parts = Split(by_author=True).deal(UNRELATED)
    assert [len({post.author for post in part}) for part in parts.values()] == [16, 2, 2]
    with pytest.raises(InputError, match="no author column"):
        Split(by_author=True).deal(RELATED)


def test_no_part_is_left_empty():
    assert sizes(Split().deal(UNRELATED[:3])) == {"train": 1, "dev": 1, "test": 1}
    with pytest.raises(InputError, match="cannot fill train, dev, test from 1 unrelated"):
        Split().deal(RELATED)


def test_a_sample_depends_on_the_seed_and_not_on_the_order():
    sample = Split(size=10).sample(iter(UNRELATED))
    assert len(sample) == 10
    assert sample == Split().sample(reversed(UNRELATED))[:10]
    assert sample != Split(size=10, seed=2).sample(UNRELATED)


@pytest.mark.parametrize(
    "settings", [{"dev": -0.1}, {"dev": 0.6, "test": 0.6}, {"test": float("nan")}, {"size": 0}]
)
def test_impossible_settings(settings):
    with pytest.raises(InputError, match="must be"):
        Split(**settings)
