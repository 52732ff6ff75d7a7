"""Typed access to extras, from a schema that is read at run time."""

import copy
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest
from samples import ROOT, codes, collada

import daekit
from daekit import msim

PAINT = "examples/programs/paint/paint.xsd"
DOOR = "examples/programs/paint/door.dae"
XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'


@pytest.fixture(scope="module")
def stage():
    return daekit.Profile("Stage", ROOT / "test/profiles/stage.xsd")


def staged(stage, content, version="1.5.0"):
    """A document whose node has these extras, and its technique."""
    content = re.sub(r"^<(\w+)", rf'<\1 xmlns="urn:test:stage" {XSI}', content)
    document = daekit.read_document(
        collada(f'<extra><technique profile="Stage">{content}</technique></extra>', "", version)
    )
    return document, stage.find(document.find("n"))


def reread(stage, document):
    text = document.to_xml().encode()
    assert codes(daekit.validate(text, profiles=[stage])) == []
    return stage.find(daekit.read_document(text).find("n"))


def test_extras_are_read_edited_and_added():
    paint, document = daekit.Profile("Paint", PAINT), daekit.read_document(DOOR)
    door = paint.find(document.find("door"))
    assert (door.finish[0].coats, door.finish[0].paint, paint.find(document.find("house"))) == (2, "moss", None)
    assert paint.find_all(document)[1].paint[0].colour.tolist() == [0.25, 0.5, 0.125]
    door.finish[0].coats += 1
    paint.ensure(document.find("house")).finish.append(paint.types.finish(coats=1, paint="moss"))
    document.write("door.dae")
    assert "<p:coats>3</p:coats>" in Path("door.dae").read_text() and daekit.validate("door.dae", profiles=[paint])
    assert [finish.coats for own in paint.find_all(daekit.read_document("door.dae")) for finish in own.finish] == [3, 1]


def test_a_profile_refuses_what_its_schema_forbids():
    paint, document = daekit.Profile("Paint", PAINT), daekit.read_document(DOOR)
    finish = paint.find(document.find("door")).finish[0]
    with pytest.raises(daekit.SchemaError, match="<coats>"):
        finish.coats = 0
    with pytest.raises(ValueError, match="read-only"):
        paint.find(document.root).paint[0].colour[0] = 1
    finish.paint = "rust"
    with pytest.raises(daekit.Error, match="rust"):
        document.write("door.dae")
    assert not Path("door.dae").exists()


def test_validation_takes_profiles_in_either_form(stage):
    faulty = Path(DOOR).read_bytes().replace(b">2<", b">0<")
    assert daekit.validate(faulty)
    for profiles in {"Paint": PAINT}, [daekit.Profile("Paint", PAINT)], [stage, daekit.Profile("Paint", PAINT)]:
        assert codes(daekit.validate(faulty, profiles=profiles)) == ["invalid-extra"]


def test_a_faulty_schema_is_an_error_with_its_line():
    Path("bad.xsd").write_text(Path(PAINT).read_text().replace("xs:positiveInteger", "xs:plenty"))
    with pytest.raises(daekit.Error, match=r"bad.xsd:\d+"):
        daekit.Profile("Paint", "bad.xsd")
    with pytest.raises(daekit.Error, match="does not exist"):
        daekit.Profile("Paint", "absent.xsd")


def test_a_faulty_extra_says_so_and_can_be_mended(stage):
    document, technique = staged(stage, "<actor><age>young</age></actor>")
    actor = technique.actor[0]
    for member, words in ("age", "young"), ("at", "lacks <at>"):
        with pytest.raises(daekit.SchemaError, match=words) as failure:
            getattr(actor, member)
        assert failure.value.diagnostics[0].line == 5
    actor.age, actor.at = 20, (1, 2, 3)
    assert reread(stage, document).actor[0].age == 20


@pytest.mark.parametrize("version", ["1.4.1", "1.5.0"])
def test_what_is_not_edited_keeps_its_spelling(stage, version):
    document, technique = staged(stage, '<actor pace="1e0"><at>1.0  2 3</at><!-- old --><age/></actor>', version)
    actor = technique.actor[0]
    assert (actor.pace, actor.at.tolist(), actor.age, actor.model, actor.id) == (1, [1, 2, 3], 30, None, None)
    actor.part.append(stage.types.actor_part(lines=4))
    assert '<at>1.0  2 3</at><!-- old --><age/><part lines="4"/></actor>' in document.to_xml()
    assert 'pace="1e0"' in document.to_xml()


def test_an_element_takes_the_namespace_and_the_prefix_of_its_new_place(stage):
    def actor(prefix, more):
        content = f"<{prefix}actor xmlns:s='urn:test:stage'><{prefix}at>1 2 3</{prefix}at><{prefix}age/>{more}"
        text = collada(f'<extra><technique profile="Stage">{content}</{prefix}actor></technique></extra>')
        document = daekit.read_document(text)
        return document, stage.find(document.find("n")).actor[0]

    (_, source), (document, target) = actor("s:", '<s:part lines="4"/>'), actor("", "")
    target.part.append(copy.copy(source.part[0]))
    assert '<age/><part lines="4"/></actor>' in document.to_xml()


def test_a_profile_uses_colladas_classes(stage):
    from daekit import collada as c

    document, technique = staged(stage, "")
    technique.actor.append(stage.types.actor(age=3, at=[0, 0, 0], model=c.instance_with_extra_type(url="#n")))
    technique.rig.append(stage.types.rig(load=2, translate=[c.translate_type([1, 2, 3])]))
    again = reread(stage, document)
    assert (again.actor[0].model.url, again.actor[0].pace, again.rig[0].translate[0].values[2]) == ("#n", 0.1, 3)
    assert isinstance(again.rig[0], c.node_type)


def test_children_that_interleave_keep_the_order_of_adding(stage):
    document, technique = staged(stage, "<cues><first/><at>1</at><cue>a</cue><last>1</last></cues>")
    cues = technique.cues[0]
    cues.at.append(2)
    cues.cue.append(" b ")
    cues.at[0] = 0
    assert daekit.children_in_order(reread(stage, document).cues[0]) == [
        ("first", ""),
        ("at", 0),
        ("cue", "a"),
        ("at", 2),
        ("cue", " b "),
        ("last", True),
    ]


def test_substitutes_and_derived_types(stage):
    document, technique = staged(stage, '<shelf><crate solid="0"/><ball><radius>1</radius></ball></shelf>')
    shelf = technique.shelf[0]
    shelf.spare = stage.types.round_type(radius=3)
    shelf.globe.append(stage.types.round_type(radius=2))
    again = reread(stage, document).shelf[0]
    assert [name for name, _ in daekit.children_in_order(again)] == ["crate", "ball", "globe", "spare"]
    assert (again.crate[0].solid, again.globe[0].solid, again.spare.radius) == (False, True, 3)
    assert not hasattr(shelf, "prop")


def test_nil_and_values_of_each_kind(stage):
    document, technique = staged(stage, '<record><price>1.50</price><score xsi:nil="true"/></record>')
    record = technique.record[0]
    assert (record.score, record.price) == (None, 1.5)
    record.score, record.price, record.seats, record.day = 4, 1e-7, -(10**30), "2026-02-28"
    record.größe = stage.types.record_größe("L", unit="EU")
    technique.act = [None, 2]
    again = reread(stage, document)
    record = again.record[0]
    assert (record.score, record.price, record.seats, record.größe.value) == (4, 1e-7, -(10**30), "L")
    assert again.act == [None, 2]
    with pytest.raises(daekit.SchemaError):
        record.day = "2026-02-30"


def test_mixed_content_keeps_its_text(stage):
    document, technique = staged(stage, "<prose>a <em>b</em> c <em>d</em> e</prose>")
    prose = technique.prose[0]
    del prose.em[0]
    prose.em[0], prose.lang = "<", "en"
    again = reread(stage, document).prose[0]
    assert (again.content, again.lang) == ("a  c <em>&lt;</em> e", "en")


def test_msim_extras_change_the_linkage():
    document = daekit.read_document("examples/four-bar.dae")
    links = [link for technique in msim.profile.find_all(document) for link in technique.msim_link]
    (link,) = (link for link in links if link.mass_props.mass == 0.06)
    link.mass_props.mass = 2
    link.parent_joint.dof_limits = [-2, 2]
    crank = document.load().links["crank"]
    assert (crank.mass, crank.joint.dofs[0].upper) == (2, 2)


def test_a_profile_writes_its_module(scratch, monkeypatch):
    daekit.Profile("Paint", PAINT).write_module("paint_extras.py")
    daekit.Profile("Paint", PAINT).write_module("paint_extras.py")
    monkeypatch.syspath_prepend(scratch)
    module = importlib.import_module("paint_extras")
    assert type(module.profile.find_all(daekit.read_document(DOOR))[0].finish[0]) is module.finish
    assert "    coats: int\n" in Path("paint_extras.pyi").read_text()
    Path("mine.py").write_text("mine")
    with pytest.raises(FileExistsError):
        module.profile.write_module("mine.py")
    assert Path("mine.py").read_text() == "mine" and not Path("mine.pyi").exists()


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_extras_of_a_random_schema_are_read_and_assigned_again(seed):
    """The schemas have includes, imports, groups, derivation, wildcards and nil, and the values odd spellings."""
    subprocess.run([sys.executable, ROOT / "test/profiles/random_profile.py", seed, "."], check=True)
    profile, document = daekit.Profile("Random", "random_main.xsd"), daekit.read_document("random.dae")

    def listing(element, assign=False):
        names = [name for name in dir(element) if name[0] != "_" and name != "content"]
        if any(name == "nil" and text == "true" for (name, _), text in element._node.attributes.items()):
            return None
        for name in names if assign else ():
            setattr(element, name, getattr(element, name))
        children = daekit.children_in_order(element)
        below = [(key, listing(own, assign) if isinstance(own, daekit.Element) else str(own)) for key, own in children]
        values = [getattr(element, name) for name in names]
        return below, [str(value) for value in values if not isinstance(value, (daekit.Element, daekit.Children))]

    text, before = document.to_xml(), list(map(listing, profile.find_all(document)))
    assert document.to_xml() == text and len(before) > 50
    for technique in profile.find_all(document):
        listing(technique, assign=True)
    again = daekit.read_document(document.to_xml().encode())
    assert list(map(listing, profile.find_all(again))) == before
    assert "invalid-extra" not in codes(again.validate(profiles=[profile]))
