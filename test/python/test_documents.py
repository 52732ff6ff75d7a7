"""Typed access to COLLADA's own elements."""

import copy
import os
import re
import warnings
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from samples import ROOT, TRIANGLE, codes, collada

import daekit
from daekit import collada as c

ARRAY_VALUES = ("values", "array_type")  # Assigning them corrects a wrong count.


@pytest.fixture
def document():
    return daekit.read_document(collada())


def names_in_order(element):
    return [name for name, _ in daekit.children_in_order(element)]


def test_members_have_the_schemas_names_and_types(document):
    mesh = document.root.library_geometries[0].geometry[0].mesh
    accessor = mesh.source[0].technique_common.accessor
    assert type(mesh) is c.mesh_type and document.version == "1.5.0"
    assert (accessor.count, accessor.offset, accessor.source, accessor.param[-1].name) == (3, 0, "#a", "Z")
    assert (mesh.source[0].int_array, len(mesh.lines), document.root.asset.created) == (None, 0, "2026-01-01T00:00:00Z")
    assert (mesh.triangles[0].p.values.dtype, mesh.source[0].float_array.values.dtype) == (np.uint64, np.float64)
    assert daekit.parent_of(mesh) == document.find("g") and daekit.parent_of(document.root) is None
    assert (daekit.element_name(mesh), daekit.source_line(accessor)) == ("mesh", 5)
    with pytest.raises(IndexError, match="has 1 <source>"):
        mesh.source[1]


def test_the_names_are_those_of_the_cpp_classes():
    if "DAEKIT_BUILD_ROOT" not in os.environ:
        pytest.skip("the generated C++ is only in a build folder")
    tables = Path(os.environ["DAEKIT_BUILD_ROOT"], "generated/daekit/bindings/member_tables.cpp").read_text()
    classes = re.findall(r"typeid\((\w+)\)(.*?)\n  \}, ", tables, re.S)
    assert len(classes) > 600
    for name, body in classes:
        members = {re.sub("^(pass|import)$", r"\1_", member) for member in re.findall(r"x\.(\w+)\(\)\);", body)}
        assert {own for own in dir(getattr(c, name)) if own[0] != "_"} - members <= {"value", "values", "content"}
        assert members <= set(dir(getattr(c, name)))


def test_a_view_changes_the_document(document):
    document.find("a").values[:] *= 2
    document.find("a").values *= 3
    document.write("a.dae")
    assert ">0 0 0 6 0 0 0 6 0<" in Path("a.dae").read_text()
    assert document.load().flatten()[0].max() == 6


def test_a_short_list_is_a_view_too():
    document = daekit.read_document(collada("<translate>1 2 3</translate>"))
    document.find("n").translate[0].values[1] = np.inf
    assert "<translate>1 INF 3</translate>" in document.to_xml()


def test_an_array_counts_its_new_values(document):
    array = document.find("a")
    old = array.values
    array.values = np.arange(12).reshape(4, 3)
    assert (array.count, array.values.tolist(), old.size) == (12, list(range(12)), 9)
    assert (c.name_array_type(["a", "b"]).count, c.float_array_type().count) == (2, 0)


def test_reading_every_member_changes_no_file():
    """Each value is also assigned to its own place again."""
    files = sorted([*ROOT.glob("examples/**/*.dae"), *ROOT.glob("test/fixtures/**/*.dae")])
    compared = 0
    for file in files:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                document = daekit.read_document(file)
                before = document.to_xml()
            except daekit.Error:
                continue
            for element in document.find_all(daekit.Element):
                for name in dir(element):
                    if name[0] != "_" and name != "count" and (name, type(element).__name__[-10:]) != ARRAY_VALUES:
                        value = getattr(element, name)
                        if value is not None:
                            setattr(element, name, value)
            assert document.to_xml() == before, file
        compared += 1
    assert compared > 100


def test_an_old_version_is_edited_as_1_5_and_written_as_it_was():
    image = '<library_images><image id="i"><init_from>a.png</init_from></image></library_images>'
    Path("a.png").write_bytes(b"picture")
    Path("a.dae").write_bytes(collada("", image, "1.4.1"))
    document = daekit.read_document("a.dae")
    document.find("i").init_from.ref = "b.png"
    assert "<init_from>b.png</init_from>" in document.to_xml()
    assert "<ref>b.png</ref>" in document.to_xml(collada="1.5")


def test_a_document_can_be_built_from_nothing():
    document = daekit.Document()
    axes = [c.param_type(name=axis, type="float") for axis in "XYZ"]
    accessor = c.accessor_type(source="#a", count=3, stride=3, param=axes)
    source = c.source_type(
        id="s",
        float_array=c.float_array_type(np.eye(3), id="a"),
        technique_common=c.source_technique_common(accessor=accessor),
    )
    corners = c.input_local_offset_type(semantic="VERTEX", source="#v", offset=0)
    mesh = c.mesh_type(
        triangles=[c.triangles_type(count=1, p=c.p_type([0, 1, 2]), input=[corners])],
        vertices=c.vertices_type(id="v", input=[c.input_local_type(semantic="POSITION", source="#s")]),
        source=[source],
    )
    node = c.node_type(instance_geometry=[c.instance_geometry_type(url="#g")])
    root = document.root
    root.scene = c.COLLADA_scene(instance_visual_scene=c.instance_with_extra_type(url="#w"))
    root.library_visual_scenes = [c.library_visual_scenes_type(visual_scene=[c.visual_scene_type(id="w", node=[node])])]
    root.library_geometries.append(c.library_geometries_type(geometry=[c.geometry_type(id="g", mesh=mesh)]))
    node.translate.append(c.translate_type((0, 0, 1)))
    assert codes(document.validate()) == []
    assert_array_equal(document.load().flatten()[0], np.eye(3) + (0, 0, 1))


def test_transforms_keep_their_order():
    document = daekit.read_document(
        collada('<rotate>0 0 1 90</rotate><translate>1 0 0</translate><rotate>1 0 0 0</rotate><node id="k"/>')
    )
    node = document.find("n")
    node.translate.append(c.translate_type([0, 0, 1]))
    node.translate.insert(0, c.translate_type([2, 0, 0]))
    node.rotate[1] = c.rotate_type([0, 1, 0, 0])
    assert names_in_order(node) == ["rotate", "translate", "translate", "rotate", "translate", "node"]
    del node.rotate[1]
    assert np.allclose(document.load().links["n"].pose[:3, 3], [0, 3, 1])
    assert names_in_order(c.node_type(scale=[c.scale_type([1, 1, 1])], rotate=[c.rotate_type([1, 0, 0, 0])])) == [
        "scale",
        "rotate",
    ]


def test_children_behave_as_a_list():
    parent = c.node_type()
    a, b, d = (c.node_type(id=name) for name in "abd")
    parent.node += [a, b]
    parent.node.insert(-1, d)
    assert parent.node == [a, d, b] and parent.node[1:] == [d, b] and parent.node.index(b) == 2
    parent.node.reverse()
    parent.node = sorted(parent.node, key=lambda node: node.id)
    assert parent.node == [a, b, d] and parent.node.pop() == d and daekit.parent_of(d) is None
    for node in parent.node:
        parent.node.remove(node)
    assert len(parent.node) == 0


@pytest.mark.parametrize(
    "statement, kind, words",
    [
        ("mesh.sorce", daekit.MemberError, "Did you mean source"),
        ("mesh.colour = 1", AttributeError, "has no attribute or child 'colour'"),
        ("c.node_type(nmae='x')", daekit.MemberError, "Did you mean name"),
        ("c.nod_type", AttributeError, "no class 'nod_type'"),
        ("c.instance_geometry_type()", TypeError, "missing a required.* argument: 'url'"),
        ("c.translate_type()", TypeError, "values"),
        ("node.type = 'BONE'", daekit.SchemaError, "Choose from JOINT, NODE"),
        ("node.id = 'two words'", daekit.SchemaError, "id of <node>"),
        ("node.name = 'a\\0b'", ValueError, "XML cannot hold"),
        ("node.name = '\\ud800'", ValueError, "XML cannot hold"),
        ("node.name = 3", TypeError, "takes str, not int"),
        ("node.layer = 'ab'", TypeError, "takes a sequence"),
        ("node.layer = ['a b']", daekit.SchemaError, "white space"),
        ("mesh.triangles[0].count = -1", daekit.SchemaError, "count of <triangles>"),
        ("mesh.triangles[0].count = 1.5", TypeError, "takes int, not float"),
        ("mesh.triangles[0].count = None", daekit.SchemaError, "must have the attribute count"),
        ("mesh.triangles[0].p.values = [-1] * 3000", daekit.SchemaError, "range of uint64"),
        ("mesh.triangles[0].p.values = [0.5]", TypeError, "sequence of int"),
        ("node.translate.append(c.translate_type([1, 2]))", daekit.SchemaError, "<translate>"),
        ("node.translate.append(c.scale_type([1, 2, 3]))", TypeError, "takes daekit.collada.translate_type"),
        ("node.node = c.node_type()", TypeError, "takes a list"),
        ("node.node = [c.node_type(), 3]", TypeError, "not int"),
        ("node.node = [c.node_type()] * 2", daekit.SchemaError, "twice"),
        ("node.node.append(node)", daekit.SchemaError, "already"),
        ("a = c.node_type(); b = c.node_type(node=[a]); a.node.append(b)", daekit.SchemaError, "hold itself"),
        ("mesh.vertices = None", daekit.SchemaError, "must have <vertices>"),
        ("mesh.source[0].int_array = c.int_array_type([1])", daekit.SchemaError, "beside <float_array>"),
        ("root.asset.created = 'today'", daekit.SchemaError, "<created>"),
        ("root.asset.up_axis = 'z'", daekit.SchemaError, "X_UP, Y_UP, Z_UP"),
        ("c.technique_type('<a>', profile='P')", daekit.Error, "not well-formed"),
    ],
)
def test_what_the_schema_forbids_is_refused_and_changes_nothing(document, statement, kind, words):
    before = document.to_xml()
    with pytest.raises(kind, match=words):
        exec(statement, {"c": c, "root": document.root, "mesh": document.find("g").mesh, "node": document.find("n")})
    assert document.to_xml() == before


def test_what_only_the_whole_shows_is_refused_at_writing(document):
    document.find("g").mesh.source.clear()
    document.find("n").id = "g"
    with pytest.raises(daekit.Error, match="<source>") as failure:
        document.write("a.dae")
    assert [(fault.code, fault.line) for fault in failure.value.diagnostics] == [
        ("missing-element", 3),
        ("duplicate-id", 12),
    ]
    assert not Path("a.dae").exists() and codes(document.validate()) == codes(failure.value)


def test_validation_applies_the_rules_to_an_edit(document):
    document.find("g").mesh.triangles[0].p.values[2] = 7
    assert codes(document.validate()) == ["index-range"]


def test_finding_follows_edits(document):
    node = document.find("n")
    assert document.find("#n", c.node_type) == node and document.find("n", c.camera_type) is None
    node.id = "é"
    twin = copy.copy(node)
    twin.id = "twin"
    assert (document.find("n"), document.find("#%C3%A9"), document.find("twin")) == (None, node, None)
    node.node.append(twin)
    assert document.find_all(c.node_type) == [node, twin] and document.find("twin") == twin
    assert document.find_all(c.node_type, twin) == [twin] and daekit.source_line(twin) is None
    node.node.clear()
    assert document.find("twin") is None and document.find("") is None


def test_renaming_and_removing_keep_references_whole(document):
    document.find("n").name = "edited"
    renamed = document.renamed({"g": "wheel"})
    assert (renamed.find("n").instance_geometry[0].url, renamed.find("n").name) == ("#wheel", "edited")
    bare = renamed.without("wheel")
    assert bare.find("n").instance_geometry == [] and set(codes(bare)) == {"also-removed"}
    assert document.find("g") and renamed.find("wheel") and bare.validate()
    for refused, code in (lambda: document.without(["s"]), "still-needed"), (lambda: bare.without("g"), "no element"):
        with pytest.raises(daekit.Error, match=code):
            refused()


def test_copies_share_nothing(document):
    twin, array = copy.deepcopy(document), copy.copy(document.find("a"))
    document.find("a").values[:] = 5
    assert (twin.find("a").values.max(), array.values.max()) == (1, 1)


def test_a_foreign_extra_is_text_and_stays_as_it_is():
    content = '<!-- why --><x:a xmlns:x="urn:x" x:k="1 &lt; 2">one <b/> two</x:a>'
    document = daekit.read_document(collada(f'<extra><technique profile="X">{content}</technique></extra>'))
    technique = document.find("n").extra[0].technique[0]
    assert (technique.profile, technique.content) == ("X", content) and content in document.to_xml()
    technique.content = "<c>&amp;</c>"
    assert '<technique profile="X"><c>&amp;</c></technique>' in document.to_xml()


def test_damage_is_remembered_through_an_edit():
    with pytest.warns(daekit.DiagnosticWarning):
        document = daekit.read_document(collada(libraries=TRIANGLE.replace("0 0 0 1", "0 zero 0 1")))
    document.find("n").name = "renamed"
    with pytest.raises(daekit.Error, match="zero"):
        document.load()


def test_a_document_is_written_in_place_again_and_again(scratch):
    document = daekit.read_document("examples/arm.dae")
    os.chdir("examples")
    for title in "one", "two":
        document.root.asset.title = title
        document.write(scratch / "examples/arm.dae")
        assert daekit.read_document("arm.dae").root.asset.title == title


def test_attachments_go_along(scratch):
    image = '<library_images><image id="i"><init_from><ref>a.png</ref></init_from></image></library_images>'
    Path("a.png").write_bytes(b"picture")
    Path("a.dae").write_bytes(collada("", image))
    document = daekit.read_document("a.dae")
    os.chdir("examples")
    document.find("n").name = "edited"
    document.attach({"notes/licence.txt": b"CC0"})
    assert (document.attachments(), document.read_attachment("a.png")) == (["a.png", "notes/licence.txt"], b"picture")
    document.write("b.zae")
    assert zipfile.ZipFile("b.zae").read("a.png") == b"picture"
    with pytest.raises(ValueError):
        document.attach({"../up.txt": b""})
