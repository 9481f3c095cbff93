import json

import pytest

V1 = {
    "id_str": "2",
    "created_at": "Mon",
    "user": {"screen_name": "ana"},
    "text": "RT @bo: Ti…",
    "retweeted_status": {
        "id_str": "1",
        "text": "Ti…",
        "extended_tweet": {"full_text": "Tides &lt;3 &amp;lt; x.org?a&copy=1"},
    },
}
V2 = {"id": "2", "text": "RT @bo: Ti…", "created_at": "Mon", "author_id": "9"}
RETWEETED = {"id": "1", "text": "Ti…", "note_tweet": {"text": "Tides &amp; moons"}}
V2_PAGE = {
    "data": [V2 | {"referenced_tweets": [{"type": "retweeted", "id": "1"}]}],
    "includes": {"tweets": [RETWEETED], "users": [{"id": "9", "username": "ana"}]},
}
V2_FLAT = V2 | {
    "referenced_tweets": [RETWEETED | {"type": "retweeted"}],
    "author": {"username": "ana"},
}
V2_QUOTE = V2 | {"text": "Look", "referenced_tweets": [RETWEETED | {"type": "quoted"}]}
HTML = (
    '<p>See <a><span class="invisible">https://</span><span>x.org</span></a><br>now</p><p>Bye</p>'
)
BOOST = {
    "id": "2",
    "created_at": "Mon",
    "content": "",
    "account": {"acct": "ana"},
    "reblog": {"id": "1", "content": HTML},
}
OUTBOX = {
    "id": "outbox.json",
    "type": "OrderedCollection",
    "orderedItems": [
        {
            "type": "Create",
            "actor": "ana",
            "published": "Mon",
            "object": {"id": "2", "content": "<p>Hi</p>"},
        }
    ],
}
URI = "at://did:plc:a/app.bsky.feed.post/2"
SKEET = {"text": "A &amp; b", "createdAt": "Mon"}
FEED = {"feed": [{"post": {"uri": URI, "author": {"handle": "ana"}, "record": SKEET}}]}
REPOST = FEED["feed"][0] | {"reason": {"by": {"handle": "bo"}, "uri": "at://r", "indexedAt": "Mon"}}
COMMIT = {"collection": "app.bsky.feed.post", "rkey": "2", "record": SKEET}
JETSTREAM = {"did": "did:plc:a", "kind": "commit", "commit": COMMIT}


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (V1, ("2", "Tides <3 &lt; x.org?a&copy=1", "ana", "1")),
        ({"statuses": [V1]}, ("2", "Tides <3 &lt; x.org?a&copy=1", "ana", "1")),
        (V2_PAGE, ("2", "Tides & moons", "ana", "1")),
        (V2_PAGE | {"data": V2_PAGE["data"][0]}, ("2", "Tides & moons", "ana", "1")),
        (V2_FLAT, ("2", "Tides & moons", "ana", "1")),
        (V2_QUOTE, ("2", "Look", "9", None)),
        (BOOST, ("2", "See https://x.org\nnow\n\nBye", "ana", "1")),
        (OUTBOX, ("2", "Hi", "ana", None)),
        (FEED, (URI, "A &amp; b", "ana", None)),
        (REPOST, ("at://r", "A &amp; b", "bo", URI)),
        (FEED["feed"][0]["post"] | {"labels": [{"val": "x"}]}, (URI, "A &amp; b", "ana", None)),
        ({"uri": URI, "record": {"text": "a", "created_at": "Mon"}}, (URI, "a", None, None)),
        ({"id_str": "2", "text": "a", "date": "Mon", "username": "ana"}, ("2", "a", "ana", None)),
        (JETSTREAM, (URI, "A &amp; b", "did:plc:a", None)),
        ({"id": 2, "text": "&amp;", "Date": "Mon", "user": "ana"}, ("2", "&amp;", "ana", None)),
    ],
)
def test_a_post_has_its_full_text_and_its_facts(read, record, expected):
    [doc] = read("a.jsonl", json.dumps(record))
    assert (doc.id, doc.text, doc.author, doc.retweet_of) == expected
    assert (doc.date, doc.error) == ("Mon", None)


@pytest.mark.parametrize(
    "notice",
    [
        {"meta": {"result_count": 0}},
        {"errors": [{"title": "Not Found Error"}]},
        {"limit": {"track": 5}},
        JETSTREAM | {"commit": COMMIT | {"collection": "app.bsky.feed.like"}},
        {"did": "did:plc:a", "kind": "identity"},
    ],
)
def test_notices_and_empty_pages_are_not_records(read, notice):
    assert read("a.jsonl", json.dumps(notice)) == []


def test_kept_fields_come_from_the_post_in_a_page(read):
    [doc] = read("a.json", json.dumps(FEED), keep=("author.handle", "post.uri"))
    assert doc.columns == {"author.handle": "ana", "post.uri": URI}


def damaged(value):
    """The value with one part, at any depth, replaced by something of another type."""
    yield from (None, 7, "x", [7], {"x": 7})
    if isinstance(value, dict):
        for key in value:
            yield from (value | {key: part} for part in damaged(value[key]))
    elif isinstance(value, list):
        yield from ([part] for part in damaged(value[0]))


@pytest.mark.parametrize("record", [V1, V2_PAGE, V2_FLAT, BOOST, OUTBOX, FEED, REPOST, JETSTREAM])
def test_a_damaged_post_does_not_stop_the_file(read, record):
    lines = [json.dumps(value) for value in (*damaged(record), {"text": "last"})]
    assert read("a.jsonl", "\n".join(lines))[-1].text == "last"
