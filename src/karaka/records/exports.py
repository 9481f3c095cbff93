"""The exports of X, Mastodon and Bluesky: where each keeps a post's full text."""

from collections.abc import Iterator
from typing import Any

from karaka.records.source import Post

Json = dict[str, Any]

PAGE_LISTS = (
    "orderedItems", "data", "statuses", "feed", "posts", "tweets", "messages", "comments",
    "records", "items", "results",
)  # fmt: skip
"""The fields in which an object may hold its list of records."""
_V1_FIELDS = frozenset({"id_str", "retweeted_status", "extended_tweet"})
_V2_FIELDS = frozenset(
    {"edit_history_tweet_ids", "referenced_tweets", "note_tweet", "public_metrics", "__twarc"}
)
_V2_PAGE_FIELDS = frozenset({"data", "includes", "meta", "errors", "matching_rules", "__twarc"})
_V1_NOTICES = frozenset({"delete", "limit", "scrub_geo", "status_withheld", "warning"})
_BLUESKY_POST = "app.bsky.feed.post"


def dig(value: Any, *path: str) -> Any:
    """The value at a path of keys, or None where the path ends early."""
    for key in path:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def page_records(value: Json, like_record: bool) -> Iterator[tuple[Any, Post | None]] | None:
    """The records of an object that has no text of its own, if it is a page or a notice.

    Each comes with its post where only the page can tell it. An object that is `like_record`
    has lists of its own, such as hashtags, and is a page only in a platform's layout.
    """
    data = value.get("data")
    is_search = dig(value, "meta", "result_count") is not None
    is_lookup = value.keys() <= _V2_PAGE_FIELDS and not value.keys() <= {"data", "meta"}
    if is_search or is_lookup or isinstance(dig(value, "includes"), dict):
        return _x_v2_page(data if isinstance(data, list) else [data] if data else [], value)
    if isinstance(data, dict) and "text" in data:
        return _x_v2_page([data], value)
    if _is_notice(value):
        return iter(())
    for key in ("orderedItems",) if like_record else PAGE_LISTS:
        if isinstance(value.get(key), list):
            return ((record, None) for record in value[key])
    lists = [item for item in value.values() if _objects(item)]
    if len(lists) == 1 and not like_record:
        return ((record, None) for record in lists[0])
    return None


def exported_post(record: Json) -> tuple[Json, Post] | None:
    """The post in a platform's record, with the object whose fields describe it."""
    for wrapper in ("tweet", "post"):
        if isinstance(record.get(wrapper), dict):
            inner = record[wrapper]
            if wrapper == "tweet" and "full_text" in inner:
                return inner, _x_v1(inner)
            return _reposted(exported_post(inner), record.get("reason"))
    if not _V1_FIELDS.isdisjoint(record) and ("text" in record or "full_text" in record):
        return record, _x_v1(record)
    if not _V2_FIELDS.isdisjoint(record):
        return record, _x_v2(record, {}, {})
    if "content" in record and ("reblog" in record or dig(record, "account", "acct")):
        return record, _mastodon(record)
    if "object" in record and record.get("type") in ("Create", "Announce"):
        return record, _mastodon_archive(record)
    if "uri" in record and isinstance(body := record.get("record") or record.get("value"), dict):
        date = body.get("createdAt") or body.get("created_at")  # as the Python client saves it
        return record, Post(body.get("text"), record["uri"], date, dig(record, "author", "handle"))
    if isinstance(body := dig(record, "commit", "record"), dict):
        did = record.get("did")
        uri = record.get("uri") or f"at://{did}/{_BLUESKY_POST}/{record['commit'].get('rkey')}"
        return record, Post(body.get("text"), uri, body.get("createdAt"), did)
    return None


def _reposted(exported: tuple[Json, Post] | None, reason: Any) -> tuple[Json, Post] | None:
    """A Bluesky feed holds a repost as the original post, with the reason why it is there."""
    if exported is None or dig(reason, "by") is None:
        return exported
    record, post = exported
    author = dig(reason, "by", "handle")
    return record, Post(
        post.text, reason.get("uri") or post.id, reason.get("indexedAt"), author, post.id
    )


def _is_notice(value: Json) -> bool:
    """Whether this is a live stream's word of something other than a new post."""
    if "did" in value and value.get("kind") in ("commit", "identity", "account"):
        is_post = dig(value, "commit", "collection") in (_BLUESKY_POST, None)
        return not (is_post and dig(value, "commit", "record"))
    return len(value) == 1 and all(
        key in _V1_NOTICES and isinstance(item, dict) for key, item in value.items()
    )


def _objects(value: Any) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _unescape_x(text: Any) -> Any:
    # X escapes these three only; `html.unescape` would also rewrite "&copy=1" in a link.
    if not isinstance(text, str):
        return text
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _x_v1(tweet: Json) -> Post:
    retweeted = tweet.get("retweeted_status")
    body = retweeted if isinstance(retweeted, dict) else tweet
    text = dig(body, "extended_tweet", "full_text") or body.get("full_text") or body.get("text")
    return Post(
        _unescape_x(body.get("full_text") if text is None else text),
        tweet.get("id_str") or tweet.get("id"),
        tweet.get("created_at"),
        dig(tweet, "user", "screen_name"),
        dig(retweeted, "id_str") or dig(retweeted, "id"),
    )


def _x_v2_page(tweets: list[Any], page: Json) -> Iterator[tuple[Any, Post | None]]:
    included, users = (
        {str(item.get("id")): item for item in _objects(dig(page, "includes", kind))}
        for kind in ("tweets", "users")
    )
    for tweet in tweets:
        yield tweet, _x_v2(tweet, included, users) if dig(tweet, "text") is not None else None


def _x_v2(tweet: Json, included: Json, users: Json) -> Post:
    body, retweet_of = tweet, None
    for reference in _objects(tweet.get("referenced_tweets")):
        if reference.get("type") == "retweeted":
            retweet_of = reference.get("id")
            # `twarc2 flatten` copies the retweeted post into the reference.
            body = included.get(str(retweet_of)) or (reference if "text" in reference else tweet)
    author = users.get(str(tweet.get("author_id"))) or tweet.get("author")
    return Post(
        _unescape_x(dig(body, "note_tweet", "text") or body.get("text")),
        tweet.get("id"),
        tweet.get("created_at"),
        dig(author, "username") or tweet.get("author_id"),
        retweet_of,
    )


def _mastodon(status: Json) -> Post:
    return Post(
        _html_text(dig(status, "reblog", "content") or status["content"]),
        status.get("id"),
        status.get("created_at"),
        dig(status, "account", "acct"),
        dig(status, "reblog", "id"),
    )


def _mastodon_archive(activity: Json) -> Post:
    note, date, actor = activity["object"], activity.get("published"), activity.get("actor")
    if isinstance(note, str):  # The archive holds only the address of a boosted post.
        return Post("", activity.get("id"), date, actor, note)
    return Post(_html_text(dig(note, "content")), dig(note, "id"), date, actor)


def _html_text(content: Any) -> Any:
    from karaka.records.html_text import html_text

    return html_text(content) if isinstance(content, str) else content
