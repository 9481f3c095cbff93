import pytest

from karaka.corpora.build.lemmas import fit_lemma
from karaka.corpora.rolesets import Alias, Role, Roleset, format_rolesets, read_rolesets
from karaka.errors import InputError

XML = """<frameset><predicate><roleset id="mop.02" name="clear away">
<aliases><alias pos="v">mop_up</alias><argalias arg="0" pos="n">mopper</argalias></aliases>
<roles><role n="0" f="pag" descr="cleaner"/><role n="m" f="LOC" descr="place"/></roles>
</roleset></predicate></frameset>"""


def test_frame_files_and_json_agree(tmp_path):
    (tmp_path / "mop.xml").write_text(XML)
    (tmp_path / "check.xml").write_text("<frameset>")
    rolesets = read_rolesets(tmp_path)
    mop = Roleset("mop.02", "clear away", (("mop_up", "v"),), {"ARG0": Role("PAG", "cleaner")})
    assert rolesets == {"mop.02": mop}
    (tmp_path / "frames.json").write_text(format_rolesets(rolesets.values()))
    assert read_rolesets(tmp_path / "frames.json") == rolesets


def test_bad_files_are_named(tmp_path):
    with pytest.raises(InputError, match="holds no frames"):
        read_rolesets(tmp_path)
    (tmp_path / "mop.xml").write_text(XML.replace("</roles>", ""))
    with pytest.raises(InputError, match=r"mop\.xml, line 4: not well-formed"):
        read_rolesets(tmp_path)
    with pytest.raises(InputError, match=r"not a frames\.json"):
        read_rolesets(tmp_path / "mop.xml")


@pytest.mark.parametrize(
    ("form", "kind", "id", "aliases", "lemma"),
    [
        ("Decisions", "noun", "decide.01", "decide/v decision/n", "decision"),
        ("went", "verb", "go.15", "go_on/v going/n", "go"),
        ("am", "verb", "be.01", "art/v be/v", "be"),
        ("'s", "auxiliary", "be.03", "be/v", "be"),
        ("building", "verb", "build.01", "building/n build/v", "build"),
        ("building", "noun", "build.01", "build/v", "building"),
        ("tidied", "adjective", "tidy.01", "tidy/v", "tidy"),
        ("colouring", "verb", "color.01", "color/v colour/v", "colour"),
        ("had", "verb", "have.LV", "", "have"),
    ],
)
def test_lemma_is_the_alias_that_fits(form, kind, id, aliases, lemma):
    roleset = Roleset(id, "", tuple(Alias(*alias.split("/")) for alias in aliases.split()), {})
    assert fit_lemma(form, kind, id, roleset if aliases else None) == lemma
