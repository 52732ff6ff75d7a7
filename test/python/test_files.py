"""Validating, fixing and converting, and how findings reach the caller."""

import io
import os
import pickle
import re
import shutil
from pathlib import Path

import pytest
from samples import ARM_URDF, QUADRUPED, codes, collada

import daekit

MISSPELT = collada("<translat>1 2 3</translat>")
BAD_DATE = collada().replace(b"2026-01-01T00:00:00Z", b"2026-01-01 00:00:00", 1)
NO_IMAGE = """<library_images><image id="i"><init_from><ref>gone.png</ref></init_from></image></library_images>"""


@pytest.mark.parametrize("wrap", [str, Path, Path.read_bytes, lambda path: io.BytesIO(path.read_bytes())])
def test_a_file_is_a_path_or_its_content(wrap):
    verdict = daekit.validate(wrap(Path("examples/arm.dae")))
    assert verdict and verdict.valid and verdict.schema_valid and verdict.collada_version == "1.5.0"
    assert len(daekit.load(wrap(Path("examples/four-bar.dae"))).links) == 4


def test_bytes_are_never_taken_for_a_path():
    assert not daekit.validate(b"examples/arm.dae").well_formed


def test_content_reads_no_file_of_the_current_folder():
    shutil.copy("examples/robots_description/meshes/trunk.obj", ".")
    robot = b'<robot name="r"><link name="a"><visual><geometry><mesh filename="trunk.obj"/></geometry></visual></link>'
    with pytest.raises(daekit.Error) as failure:
        daekit.load(robot + b"</robot>")
    assert "missing-mesh" in codes(failure.value)


@pytest.mark.parametrize("source", [None, 3, io.StringIO("<COLLADA/>")])
def test_anything_else_is_a_type_error(source):
    with pytest.raises(TypeError, match="binary mode"):
        daekit.validate(source)


def test_a_null_character_does_not_cut_a_path_short():
    with pytest.raises(ValueError, match="null"):
        daekit.load("examples/arm.dae\0.txt")


def test_a_file_name_need_not_be_utf_8():
    name = os.fsdecode(b"gr\xfcn.dae")
    Path(name).write_bytes(MISSPELT)
    assert daekit.validate(name).diagnostics[0].file == name


def test_a_verdict_has_each_fault_with_its_place():
    verdict = daekit.validate(MISSPELT)
    (fault,) = verdict.diagnostics
    assert not verdict and verdict.well_formed and not verdict.schema_valid
    assert (fault.code, fault.severity, fault.line, fault.column) == ("unknown-element", "error", 12, 14)
    assert fault.element.endswith("node[@id='n']/translat") and "translate" in fault.hint
    assert re.fullmatch(r"<bytes>:12:14: error: .* \[unknown-element\]", str(fault))
    assert '<node id="n"><translat>' in str(verdict)


def test_a_missing_file_is_a_verdict_and_an_error():
    assert codes(daekit.validate("absent.dae")) == ["cannot-read"]
    with pytest.raises(daekit.Error, match="absent.dae") as failure:
        daekit.load("absent.dae")
    assert codes(failure.value) == ["cannot-read"]


def test_the_options_of_validation():
    Path("a.dae").write_bytes(collada("", NO_IMAGE))
    assert codes(daekit.validate("a.dae")) == ["missing-image"] and daekit.validate("a.dae")
    assert not daekit.validate("a.dae", werror=True)
    assert codes(daekit.validate("a.dae", ignore=["missing-image"])) == []
    assert codes(daekit.validate("a.dae", schema_only=True)) == []
    assert daekit.validate(BAD_DATE, loadable=True) and not daekit.validate(BAD_DATE)
    assert codes(daekit.validate("a.dae", max_bytes=100)) == ["too-large"]


@pytest.mark.parametrize(
    "options, kind, words",
    [
        ({"keep_goin": True}, TypeError, "Did you mean keep_going"),
        ({"base": "loose"}, ValueError, "'fixed', 'free', not 'loose'"),
        ({"floor": "no"}, ValueError, "floor takes True or False"),
        ({"threads": -1}, ValueError, "threads takes a whole number"),
        ({"gravity": (0, 1)}, ValueError, "three finite numbers"),
        ({"gains": (1, 2, 3)}, ValueError, "kp and kv"),
        ({"close": [("a", "b", "wobbly")]}, ValueError, "joint type"),
        ({"root": 3}, TypeError, "expected a str"),
    ],
)
def test_a_wrong_option_is_named(options, kind, words):
    with pytest.raises(kind, match=words):
        daekit.convert(ARM_URDF, "arm.xml", **options)
    assert not Path("arm.xml").exists()


def test_an_unknown_code_cannot_be_ignored():
    with pytest.raises(ValueError, match="no code 'missing-imag'"):
        daekit.validate(MISSPELT, ignore="missing-imag")


def test_fix_changes_only_the_fault():
    Path("a.dae").write_bytes(BAD_DATE)
    assert "+<asset><created>2026-01-01T00:00:00<" in daekit.fix_diff("a.dae")
    with pytest.warns(daekit.DiagnosticWarning, match="invalid-date"):
        files = daekit.fix_to_memory(BAD_DATE)
    assert codes(daekit.fix("a.dae", "a.dae")) == ["invalid-date"]
    assert files == {"fixed.dae": Path("a.dae").read_bytes()} == {"fixed.dae": BAD_DATE.replace(b"01 00", b"01T00")}
    assert daekit.fix_diff("a.dae") == ""


def test_fix_can_upgrade():
    daekit.fix(collada(version="1.4.1"), "new.dae", upgrade=True)
    assert daekit.validate("new.dae").collada_version == "1.5.0"


def test_a_warning_is_issued_at_the_callers_line_and_kept():
    with pytest.warns(daekit.DiagnosticWarning, match="translat") as issued:
        scene = daekit.load(MISSPELT)
    assert [warning.filename for warning in issued] == [__file__]
    assert codes(issued[0].message) == codes(scene) == ["unknown-element"]


def test_a_repair_that_cannot_change_the_model_is_only_kept():
    assert codes(daekit.load(BAD_DATE)) == ["invalid-date"]


def test_strict_refuses_what_loading_would_repair():
    with pytest.raises(daekit.Error, match="invalid-date"):
        daekit.load(BAD_DATE, strict=True)


def test_convert_gives_the_findings_of_both_steps():
    with pytest.warns(daekit.DiagnosticWarning) as issued:
        found = daekit.convert(Path("examples/four-bar.dae").read_bytes().replace(b"<asset>", b"<asset>x"), "a.urdf")
    assert {"stray-text", "urdf-open-loop"} <= set(codes(found)) and len(issued) == 1


def test_convert_refuses_an_unknown_format_before_it_loads():
    with pytest.raises(daekit.Error) as failure:
        daekit.convert("absent.dae", "a.fbx")
    assert codes(failure.value) == ["unknown-format"]


def test_packages_are_found_by_the_environment_unless_confined(monkeypatch):
    os.mkdir("elsewhere")
    shutil.move("examples/robots_description", "elsewhere")
    shutil.copy(QUADRUPED.replace("examples", "elsewhere"), "examples/recipes/q.urdf")
    assert "missing-mesh" in codes(daekit.validate("examples/recipes/q.urdf"))
    assert daekit.validate("examples/recipes/q.urdf", package_paths=[Path("elsewhere")])
    monkeypatch.setenv("ROS_PACKAGE_PATH", f"/absent:{Path('elsewhere').absolute()}")
    assert daekit.validate("examples/recipes/q.urdf")
    assert not daekit.validate("examples/recipes/q.urdf", confine=True)


def test_findings_and_errors_can_cross_processes():
    with pytest.raises(daekit.Error) as failure:
        daekit.load(MISSPELT, strict=True)
    with pytest.raises(daekit.MemberError) as misspelt:
        daekit.Document().root.sceen
    for error in failure.value, misspelt.value:
        twin = pickle.loads(pickle.dumps(error))
        assert (type(twin), twin.diagnostics, str(twin)) == (type(error), error.diagnostics, str(error))
    assert pickle.loads(pickle.dumps(daekit.validate(MISSPELT))) == daekit.validate(MISSPELT)


def test_recipes_are_listed_and_run():
    (recipe,) = daekit.list_recipes("examples/recipes/jansen.entityrecipe")
    assert [(each.name, each.default, each.min) for each in recipe.adapters] == [
        ("crank", "15", 1),
        ("hip", "-38, -7.8", None),
    ]
    entity = daekit.run_recipe("examples/recipes/jansen.entityrecipe", inputs={"crank": 14.5, "hip": (-38, -8)})
    assert (entity.type, entity.attributes["links"]["crank"]["lengths"]) == ("linkage", {"O-A": 14.5})
    with pytest.raises(daekit.Error, match="crnak"):
        daekit.run_recipe("examples/recipes/jansen.entityrecipe", inputs={"crnak": 1})
