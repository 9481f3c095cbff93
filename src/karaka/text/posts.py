"""The words that posts add to English: mentions, hashtags, links and emoji.

The patterns are tried at every word's start, so whatever can still fail after a repeat has a
bound on that repeat. That keeps splitting linear.
"""

from functools import cache
from typing import Literal, cast

import regex

WordClass = Literal["mention", "hashtag", "link", "emoji"]

# Not \w, which takes in joiners, emoji selectors and circled letters.
LETTER = r"[\p{L}\p{N}]"
MARK = r"[\p{Mn}\p{Mc}--\ufe0e\ufe0f]"
_NAME = rf"[{LETTER}{MARK}_]"

MENTION = rf"[@＠](?!\d{{1,2}}(?:[ap]m|:\d\d|\b)){_NAME}++"
HASHTAG = rf"[#＃](?=[\d_]{{0,30}}\p{{L}}){_NAME}++"

_LINK_CHARACTER = r"""[^\s<>"“”‘’«»()\[\]{}…\p{Extended_Pictographic}\p{Regional_Indicator}]"""
_LINK_PART = rf"(?:{_LINK_CHARACTER}|\({_LINK_CHARACTER}{{0,80}}+\))"
_PATH = rf"""{_LINK_PART}*(?<![.,;:!?'*])"""
_HOST = r"(?:[A-Za-z0-9][A-Za-z0-9-]{0,62}+\.){1,6}"
# Endings that are also words (.it, .me, .us) count only before a path: "leave.it" is no link.
_ENDING = r"(?:(?i:com|org|net|edu|gov|mil)|info|biz|io|co|uk|ca|au|nz|de|fr|eu|ru|tv|fm|ly)"
LINK = (
    rf"(?:(?i:https?://|s?ftp://|file://|www\.(?=\w)){_PATH}"
    rf"|(?:mailto:)?{LETTER}(?:[\w+%-]|\.(?!\.)){{0,63}}+@{_HOST}[A-Za-z]{{2,24}}+"
    rf"|{_HOST}(?:[a-z]{{2,6}}+(?=/\w)|{_ENDING}\b)(?:(?=/){_PATH})?)"
)

_PICTURE = (
    r"[\p{Extended_Pictographic}\p{Emoji_Modifier}]"
    r"[\p{Emoji_Modifier}\ufe0e\ufe0f\U000e0020-\U000e007f]*+"
)
_EMOTICON = (
    r"(?:>?[:;=]['’]?[-^]?(?:\)++|\(++(?!\w)|\]|(?:D++|[Pp]++|[Oo/\\|*S])(?![\w/\\*]))"
    r"|(?<!\d)(?:<|&lt;)/?3++(?![\w%]|[.,]\d)"
    r"|(?<!\w)(?:[xX]D++|[:;]3|\(-?[:;]|\^[_.-]{0,9}\^|[-oO0T>*;]_{1,9}[-oO0T<*;]"
    r"|-\.-|>\.<|o\.O|O\.o|\\o/)(?!\w|\.\d))"
)
EMOJI = (
    rf"(?:(?![©®™](?!\ufe0f)){_PICTURE}(?:\u200d{_PICTURE})*+"
    r"|\p{Regional_Indicator}{1,2}|[#*0-9]\ufe0f?\u20e3"
    rf"|{_EMOTICON})"
)


def word_class(word: str) -> WordClass | None:
    """What kind of post word this is, if any. Emoticons are emoji; e-mail addresses are links."""
    if word.isascii() and word.isalpha() and word[0] not in "xX":
        return None
    match = _classes().fullmatch(word)
    return cast(WordClass, match.lastgroup) if match else None


@cache
def _classes() -> regex.Pattern[str]:
    return regex.compile(
        rf"(?P<emoji>{EMOJI})|(?P<link>{LINK})|(?P<mention>{MENTION})|(?P<hashtag>{HASHTAG})",
        regex.V1,
    )
