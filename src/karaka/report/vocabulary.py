"""The English word lists behind a report, in lower case. None of them is about a topic."""


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


ARTICLES = _words("a an the")
DETERMINERS = ARTICLES | _words("""
    this that these those my our your ur his her their its some any no all both each every another
    other such many much more most few fewer less least several lot lots couple number rest none
    about around almost nearly approximately roughly estimated only just even still also than
""")
NUMBERS = _words("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    dozen dozens scores tens hundred hundreds thousand thousands million millions billion billions
""")
# Other adjectives stay: "Russian troops" are not "Ukrainian troops".
INTENSIFIERS = _words("massive huge enormous large powerful terrible horrible awful entire whole")
# With a capital, these may open a name: "Big Ben".
LOWER_CASE_INTENSIFIERS = _words("big major great giant strong")

# A noun phrase is counted up to the first of these. "Of" is absent: "state of emergency".
PHRASE_ENDS = _words("""
    about across after against along amid among around as at before behind between by during for
    from in inside into like near on onto outside over since through throughout to toward towards
    under until up via w with within without who whom whose which that where when because but so
""")
RELATIVES = _words("who whom whose which that where to")
CLAUSE_OPENERS = _words("to if whether how why what when where who because")
REASON_OPENERS = _words("""
    because cause cuz coz cos bc as since so that this these those my our to for of order in due
""")

PRONOUNS = _words("""
    i me myself you u ya y'all yall yourself yourselves he him himself she herself it itself we
    us ourselves they them em themselves mine yours ours theirs hers others who whom whose which
    what whatever whoever someone somebody something anyone anybody anything everyone everybody
    everything nobody noone no-one nothing none else im ima imma s guys
    here there where wherever everywhere anywhere somewhere nowhere why how
""")
# These answer "where" without naming a place.
DIRECTIONS = _words("up down out off away back over around in on through forward ahead outside")

FUNCTION_WORDS = _words("and not are was were been has have had will would can could did does amp")
COPULAS = _words("be seem become")
SAYING_VERBS = _words("say tell report claim confirm announce state suggest show think know mean")
# So common in any text that they say little without an object.
EVERYDAY_VERBS = _words("""
    have get go do make take give come put keep let say tell see look watch hear know think feel
    want need like love hope try happen use thank mean wish guess talk ask call start stop wait
""")

# What these verbs make of an event in their complement.
SUPPOSING_VERBS = _words("hope wish pray fear imagine pretend suppose dream plan consider expect")
DENYING_VERBS = _words("deny doubt fail refuse prevent avoid")
STOPPING_VERBS = _words("stop keep ban bar block prohibit protect save refrain")  # "from"
REALISING_VERBS = _words("begin start continue manage force cause")

HEDGES = _words("maybe perhaps possibly probably hopefully allegedly almost nearly")
INFINITIVE_MARKS = _words("to gonna wanna gotta")
PERFECT_OR_PASSIVE = _words("be get have been")
PLEAS = _words("please pls plz let's let’s lets")
