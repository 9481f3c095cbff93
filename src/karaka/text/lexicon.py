"""The English word lists behind splitting, in lower case."""


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


# Abbreviations that lead into a name or an example, and so never end a sentence.
TITLES = _words("""
    mr mrs ms messrs mme dr drs prof rev fr mt gen lt col sgt capt cpl pvt maj adm cmdr brig gov
    sen rep reps pres hon supt det insp atty amb vs v cf e.g i.e eg ie approx viz ft p.s
""")
ABBREVIATIONS = TITLES | _words("""
    etc inc corp ltd bros jr sr esq dept univ assn govt intl st ave blvd rd hwy apt ste ext tel
    jan feb apr aug sep sept oct nov dec tue tues thu thur thurs fri oz lb lbs hr hrs yr yrs
    vol pp pg sq ph ph.d calif fla conn okla tenn ariz mich minn colo asst attn misc esp incl
""")
# Ordinary words too, so abbreviations only with a capital.
CAPITAL_ABBREVIATIONS = _words("co mon wed sat mar jun jul feat")
# Abbreviations only before a number.
NUMBER_ABBREVIATIONS = _words("no nos fig art sec para ch p est rs")

# A hyphen after one of these stays inside the word.
PREFIXES = _words("""
    e a u x anti ante arch be bi bio co counter cross cyber de eco ex extra inter intra macro
    mega micro mid mini mis multi neo non over pan para peri post pre pro pseudo psycho quasi re
    semi socio sub super tri ultra un uni vice
""")
# These come off the number that they are written against.
UNITS = _words("""
    am pm a.m p.m k m mm bn km cm kg g mg gb mb mph ft lb lbs oz hr hrs min mins yr yrs year years
    days
""")
FILE_ENDINGS = _words("""
    doc docx xls xlsx ppt pptx pdf txt csv json htm html php exe jpg jpeg png gif mp3 mp4 js py
""")

# Fused words, listed with a bar where the treebank cuts them: word -> the lengths of its parts.
FUSED = {
    parts.replace("|", ""): tuple(map(len, parts.split("|")))
    for parts in _words("""
        can|not gon|na wan|na got|ta out|ta lem|me gim|me du|n|no y'|all
        do|nt does|nt did|nt ca|nt wo|nt ai|nt is|nt are|nt was|nt were|nt has|nt have|nt had|nt
        could|nt would|nt should|nt must|nt need|nt could|ve would|ve should|ve must|ve
        i|m i|ve you|re you|ve you|ll you|d he|s she|s we|ve they|re they|ve they|ll they|d
        it|ll that|s that|ll there|s here|s what|s where|s who|s how|s
    """)
}

_VERBS = _words("""
    be have get go do see take make try give say tell call let come keep find put talk send start
    look wait stay bring buy pay ask check meet hope think watch play eat leave help deal
    never just probably always still definitely
""")
# Words that may be contractions: word -> (where to cut, the next words that show it is one).
AMBIGUOUS = {
    "its": (
        2,
        _words("""
            a an the not been so too just all about like because gonna going getting really always
            never still almost already also ok okay my your our his her their me you in on at to
            for from over up as how what that this raining kinda probably no such
        """),
    ),
    "lets": (3, _VERBS | _words("not all face")),
    "ill": (1, _VERBS),
    "id": (1, _words("be have like love rather say go never probably prefer recommend")),
    "were": (2, _words("gonna")),
}
# After one of these the ordinary word is meant: "she lets go", "fell ill just then", "they were".
BEFORE_ORDINARY = _words("""
    he she it who which we they you the an my your his her their user photo of am is are was were
    be been fell fall falls got became feel feels felt very mentally terminally seriously
    critically
""")
# "its" before one of these is "it is" only where no noun follows: "its hard to", "its hard drive".
QUALITIES = _words("""
    good great nice cool fine bad hard easy true funny sad crazy amazing awesome better best worth
    cold hot late free important possible impossible weird done
""")
AFTER_QUALITY = _words("to that how when if for but because it the a in here outside now lol")

SUBJECTS = _words("i he she we they")
# Words that, with a capital, are far likelier to open a sentence than to be part of a name.
OPENERS = SUBJECTS | _words("""
    it you the this that these those there here a an my our your his her their but and so if when
    what why how who where however please thanks then now yes no do does did is are was were can
    in on at for as after also let some all just
""")
# Words that leave their sentence unfinished.
UNFINISHED = SUBJECTS | _words("""
    a an the of to in on at by for from with and or but as than that if because my our your his
    their its is are was were be been has have had will would could should into about who which
    when said says like
""")
REPORTING_VERBS = _words("""
    said says asked asks shouted yelled cried screamed replied wrote added wondered exclaimed
""")
EXCLAIMED_NAMES = _words("yahoo jeopardy wham")
