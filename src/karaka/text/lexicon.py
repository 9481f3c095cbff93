"""The English word lists behind splitting, in lower case."""


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


# Abbreviations that lead into a name or an example, and so never end a sentence.
TITLES = _words("""
    mr mrs ms messrs mme dr drs prof rev fr st mt ft gen lt col sgt capt cpl pvt maj adm cmdr
    brig gov sen rep reps pres hon supt det insp atty amb vs v cf e.g i.e eg ie approx viz
""")
ABBREVIATIONS = TITLES | _words("""
    etc inc corp ltd bros jr sr esq dept univ assn govt intl ave blvd rd hwy apt ste ext tel ph
    jan feb apr aug sep sept oct nov dec tue tues thu thur thurs fri oz lb lbs hr hrs yr yrs
    vol pp pg sq ph.d calif fla conn okla tenn ariz mich minn colo asst attn misc esp incl
""")
# Ordinary words too: abbreviations only with a capital.
CAPITAL_ABBREVIATIONS = _words("co mon wed mar jun jul")
# Abbreviations only before a number.
NUMBER_ABBREVIATIONS = _words("no nos fig art sec ch p est")

# A hyphen after one of these stays inside the word.
PREFIXES = _words("""
    e a u x anti ante arch be bi bio co counter cross cyber de eco ex extra inter intra macro
    mega micro mid mini mis multi neo non over pan para peri post pre pro pseudo quasi re semi
    sub super tri ultra un uni vice
""")

# Fused words, with a bar where the treebank cuts them.
FUSED = {
    parts.replace("|", ""): tuple(map(len, parts.split("|")))
    for parts in _words("""
        can|not gon|na wan|na got|ta out|ta lem|me gim|me du|n|no
        do|nt does|nt did|nt ca|nt wo|nt ai|nt is|nt are|nt was|nt were|nt has|nt have|nt had|nt
        could|nt would|nt should|nt must|nt need|nt could|ve would|ve should|ve must|ve
        i|m i|ve you|re you|ve you|ll you|d he|s she|s we|ve they|re they|ve they|ll they|d
        it|ll that|s that|ll there|s here|s what|s where|s who|s how|s
    """)
}

_VERBS = _words("""
    be have get go do see take make try give say tell call let come keep find put talk send
    start look wait stay bring buy pay ask check meet hope think watch play eat leave help
    never just probably always still definitely
""")
_COMPLEMENTS = _words("""
    a an the not been so too just all about like because gonna going getting really always
    never still only almost already also ok okay my your our his her their me you in on at
    to for from over up as how what that this time hard easy true funny nice good great cool
    better worth amazing awesome crazy sad raining pretty very kinda probably no such now
""")
# Ordinary words that are contractions before one of these: word -> (cut, next words).
AMBIGUOUS = {
    "its": (2, _COMPLEMENTS - _words("very great good only now amazing hard true")),
    "lets": (3, _VERBS | _words("not all face")),
    "ill": (1, _VERBS | _words("deal")),
    "id": (1, _words("be have like love rather say go never probably prefer recommend")),
    "were": (2, _words("gonna")),
}

# Words that, with a capital, are far likelier to open a sentence than to be part of a name.
OPENERS = _words("""
    i he she it we they you the this that these those there here a an my our your his her their
    but and so if when what why how who where however please thanks then now yes no do does did
    is are was were can in on at for as after also let some all
""")
# Words that leave their sentence unfinished.
UNFINISHED = _words("""
    a an the of to in on at by for from with and or but as than that if because my our your his
    their its is are was were be been has have had will would could should into about i we they
    he she who which when said says , - – — & / ( [ “ ‘
""")
