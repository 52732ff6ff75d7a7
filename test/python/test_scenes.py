"""What a scene holds, and posing, sweeping and writing it."""

import copy
import html
import math
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from samples import QUADRUPED, codes, collada

import daekit

# Two links of a metre each turn about y, each with a kilogram at its end, and a finger mimics the elbow.
LINK = """<link name="{}"><inertial><origin xyz="1 0 0"/><mass value="1"/>
<inertia ixx="0.1" iyy="0.2" izz="0.25" ixy="0" ixz="0" iyz="0"/></inertial>
<collision><origin xyz="0.5 0 0"/><geometry><box size="1 0.1 0.1"/></geometry></collision></link>"""
JOINT = """<joint name="{}" type="revolute"><parent link="{}"/><child link="{}"/><origin xyz="{} 0 0"/>
<axis xyz="0 1 0"/><limit lower="-3" upper="3" effort="50" velocity="2"/>{}</joint>"""
TWO_LINKS = f"""<robot name="r">
<link name="base"><collision><geometry><sphere radius="0.3"/></geometry></collision></link>
{LINK.format("upper")}{LINK.format("lower")}<link name="tip"/><link name="finger"/>
{JOINT.format("shoulder", "base", "upper", 0, "")}{JOINT.format("elbow", "upper", "lower", 1, "")}
<joint name="weld" type="fixed"><parent link="lower"/><child link="tip"/><origin xyz="1 0 0"/></joint>
{JOINT.format("curl", "tip", "finger", 0, '<mimic joint="elbow" multiplier="0.5"/>')}</robot>""".encode()


def tip_at(shoulder, elbow):
    x, z = np.cos(shoulder) + np.cos(shoulder + elbow), -np.sin(shoulder) - np.sin(shoulder + elbow)
    return np.stack(np.broadcast_arrays(x, 0, z), -1)


@pytest.fixture
def arm():
    return daekit.load(TWO_LINKS)


@pytest.fixture
def four_bar():
    return daekit.load("examples/four-bar.dae")


def test_links_and_joints_know_each_other(arm):
    lower, elbow = arm.links["lower"], arm.joints["elbow"]
    assert [link.name for link in arm.links] == ["base", "upper", "lower", "tip", "finger"]
    assert lower == arm.links[2] == arm.links[-3] == arm.links["/lower"] == elbow.child
    assert (lower.parent, lower.joint, lower.children) == (elbow.parent, elbow, (arm.links["tip"],))
    assert arm.links["base"].parent is None and "tip" in arm.links and lower in arm.links and "toe" not in arm.links
    assert (lower.mass, list(lower.centre_of_mass), list(np.diag(lower.inertia))) == (1, [1, 0, 0], [0.1, 0.2, 0.25])
    assert (elbow.type, arm.joints["weld"].type, elbow.is_closure) == ("revolute", "fixed", False)
    assert arm.dofs == tuple(daekit.Dof(name, "ez", -3, 3, 50, 2, False, False) for name in ("shoulder", "elbow"))
    assert [(shape.kind, list(shape.size)) for shape in lower.shapes] == [("box", [1, 0.1, 0.1])]
    assert (arm.meter, arm.up_axis, arm.to_dict()["summary"]["mass"]) == (1, "z", 2)
    assert "elbow: revolute" in str(arm)


def test_an_unknown_name_gets_a_suggestion(arm):
    with pytest.raises(KeyError, match="Did you mean elbow"):
        arm.joints["elbwo"]
    with pytest.raises(IndexError):
        arm.links[5]
    with pytest.raises(daekit.Error, match="elbwo"):
        arm.pose({"elbwo": 1})


def test_meshes_are_read_only_views():
    scene = daekit.load(collada('<translate>0 0 5</translate><scale>-2 1 1</scale><instance_geometry url="#g"/>'))
    mesh = scene.links["n"].widgets[0].mesh
    assert_array_equal(mesh.positions, [[0, 0, 0], [1, 0, 0], [0, 1, 0]])
    assert_array_equal(mesh.triangles, [[0, 1, 2]])
    assert mesh.texcoords is None and mesh.parts[0].lines.shape == (0, 2)
    assert np.shares_memory(mesh.positions, scene.links["n"].widgets[0].mesh.positions)
    for array in mesh.positions, mesh.triangles, scene.poses:
        with pytest.raises(ValueError):
            array.flags.writeable = True
    positions, triangles = scene.flatten()
    a, b, c = positions[triangles[0]]
    assert_allclose(sorted(positions.tolist()), [[-2, 0, 5], [0, 0, 5], [0, 1, 5]], atol=1e-12)
    assert np.cross(b - a, c - a)[2] > 0


def test_a_material_has_its_colour_and_image():
    picture = b"P6 1 1 255 \xff\0\0"
    Path("red.ppm").write_bytes(picture)
    Path("a.mtl").write_text("newmtl red\nKd 1 0 0\nd 0.5\nnewmtl wood\nmap_Kd red.ppm\n")
    faces = "usemtl red\nf 1/1 2/1 3/1\nusemtl wood\nf 3/1 2/1 1/1\n"
    Path("a.obj").write_text("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n" + faces)
    (widget,) = (widget for link in daekit.load("a.obj").links for widget in link.widgets)
    red, wood = widget.materials
    assert (list(red.diffuse[:3]), red.opacity, red.textures) == ([1, 0, 0], 0.5, {})
    assert bytes(wood.textures["diffuse"].data) == picture and widget.mesh.triangles.shape == (2, 3)


def test_posing_moves_links_and_leaves_earlier_arrays(arm):
    tip, before = arm.links["tip"], arm.links["tip"].pose
    arm.pose({"shoulder": 0.3, "elbow": 0.8})
    assert_allclose(tip.pose[:3, 3], tip_at(0.3, 0.8), atol=1e-12)
    assert_allclose(before[:3, 3], [2, 0, 0], atol=1e-12)
    assert (list(arm.values), list(arm.joints["curl"].values)) == ([0.3, 0.8], [0.4])
    twin = copy.copy(arm)
    twin.pose([0.1, 0.2])
    assert (list(arm.values), list(twin.values)) == ([0.3, 0.8], [0.1, 0.2])
    with pytest.raises(ValueError, match="expected 2 values"):
        arm.pose([1, 2, 3])


def test_reaching_solves_for_the_joints(arm):
    assert arm.pose(reach={"tip": (1, 0, 1)}).reached
    assert_allclose(tip_at(*arm.values), [1, 0, 1], atol=1e-6)
    with pytest.warns(daekit.DiagnosticWarning, match="target-missed"):
        assert not arm.pose(reach={"tip": (3, 0, 0)}).reached


def test_settling_lets_the_arm_hang(arm):
    arm.pose({"shoulder": 1, "elbow": 0.3})
    arm.pose(settle=True)
    assert_allclose(arm.links["tip"].pose[:3, 3], [0, 0, -2], atol=1e-4)


def test_a_loop_that_cannot_be_shut_moves_nothing(four_bar):
    before = four_bar.values
    with pytest.raises(daekit.Error, match="cannot-assemble"):
        four_bar.pose({"drive": 0, "follow": 3}, solve=True)
    assert_array_equal(four_bar.values, before)


def test_forward_kinematics_takes_many_poses(arm):
    values = np.random.default_rng(1).uniform(-3, 3, (4, 5, 2))
    poses = arm.forward_kinematics(values)
    assert poses.shape == (4, 5, 5, 4, 4) and not arm.values.any()
    assert_allclose(poses[..., 3, :3, 3], tip_at(values[..., 0], values[..., 1]), atol=1e-12)
    arm.pose(values[2, 3])
    assert_allclose(poses[2, 3], arm.poses, atol=1e-12)
    assert_allclose(arm.forward_kinematics(np.asfortranarray(values), ["tip", "base"]), poses[..., [3, 0], :, :])
    assert arm.forward_kinematics(np.empty((0, 2))).shape == (0, 5, 4, 4)


def test_forward_kinematics_broadcasts_by_name(arm):
    angles = np.linspace(0, 1, 3)
    grid = arm.forward_kinematics({"shoulder": angles[:, None], "/elbow": angles}, "tip")
    assert_allclose(grid[..., :3, 3], tip_at(angles[:, None], angles), atol=1e-12)
    assert_allclose(arm.forward_kinematics({}), arm.poses)
    for wrong, kind in ({"curl": 1}, KeyError), ([1, 2, 3], ValueError), ([math.nan, 0], ValueError):
        with pytest.raises(kind):
            arm.forward_kinematics(wrong)


def test_efforts_hold_the_weights(arm):
    assert_allclose(arm.efforts(), [-3 * 9.81, -9.81])
    assert_allclose(daekit.load(TWO_LINKS, gravity=(0, 0, -1)).efforts(), [-3, -1])


def test_in_a_loop_the_held_joint_bears_the_load():
    four_bar = daekit.load("examples/four-bar.dae", gravity=(0, -9.81, 0))
    for place, dof in enumerate(four_bar.dofs):
        assert np.flatnonzero(four_bar.efforts(held=dof.name)).tolist() == [place]


def test_contacts_name_the_links(arm):
    assert arm.contacts() == []
    arm.pose({"elbow": 3})
    assert [{contact.first.name, contact.second.name} for contact in arm.contacts()] == [{"base", "lower"}]


def test_a_sweep_has_a_row_for_each_sample(arm):
    turn = arm.sweep("shoulder", 0, 1, 4, track=["tip"], hold={"elbow": 0.5}, efforts=True)
    angles = np.linspace(0, 1, 5)
    assert len(turn) == 5 and turn.assembled.all() and not arm.values.any()
    assert_allclose(turn.driven, angles)
    assert_allclose(turn.values, np.stack([angles, np.full(5, 0.5)], 1))
    assert_allclose(turn.tracks["tip"][:, :3, 3], tip_at(angles, 0.5), atol=1e-9)
    assert_allclose(turn.efforts[:, 1], -9.81 * np.cos(angles + 0.5))
    assert len(turn.to_csv().splitlines()) == 6 and ElementTree.fromstring(turn._repr_svg_()).tag.endswith("svg")
    moving = turn.animate(2)
    assert moving.clips == (daekit.Clip("sweep", 2),)
    moving.pose(time=1)
    assert_allclose(moving.values, [0.5, 0.5])


def test_a_sweep_keeps_a_loop_shut(four_bar):
    turn = four_bar.sweep("drive", 0, 2 * math.pi, 36, track="coupler:tracer")
    assert turn.assembled.all() and np.ptp(turn.values[:, 2]) > 0.5
    assert_allclose(turn.tracks["coupler:tracer"][0], turn.tracks["coupler:tracer"][-1], atol=1e-6)
    with pytest.raises(daekit.Error, match="1,000,000 steps"):
        four_bar.sweep("drive", 0, 1, -1)


def test_a_frame_follows_points(arm):
    arm.pose({"elbow": 1})
    points = [[1.5, 0, -0.5], [1.4, 0, 0], [5, 0, 0]]
    with pytest.warns(daekit.DiagnosticWarning, match="1 of 3 samples"):
        path = arm.follow("tip", points)
    assert path.reached.tolist() == [True, True, False]
    assert_allclose(path.tracks["tip"][:2, :3, 3], points[:2], atol=1e-6)
    for wrong in [], [[1, 2]], [[math.inf, 0, 0]]:
        with pytest.raises(ValueError):
            arm.follow("tip", wrong)


def test_a_clip_deforms_the_meshes():
    tree = daekit.load("examples/sapling.dae")
    (clip, *_), still = tree.clips, tree.flatten()[0]
    tree.pose(clip=clip.name, time=clip.seconds / 4)
    assert np.abs(tree.flatten()[0] - still).max() > 0.01


def test_a_recipe_loads_with_its_inputs():
    leg = daekit.load("examples/recipes/jansen.entityrecipe", inputs={"crank": 14})
    assert np.linalg.norm(leg.links["crank"].subframes["A"][:3, 3]) * leg.meter == pytest.approx(0.014)


def test_a_closure_can_be_added():
    with pytest.warns(daekit.DiagnosticWarning, match="open-loop"):
        scene = daekit.load(TWO_LINKS, close=[("base", "tip", "revolute")])
    assert [joint.type for joint in scene.joints if joint.is_closure] == ["revolute"]


@pytest.mark.filterwarnings("ignore::daekit.DiagnosticWarning")
@pytest.mark.parametrize("extension", ["dae", "zae", "glb", "obj", "stl", "urdf"])
def test_what_is_written_loads_again(extension):
    scene = daekit.load(QUADRUPED)
    scene.write(Path(f"robot.{extension}"), up_axis="keep")
    assert scene.write_to_memory(f"robot.{extension}", up_axis="keep")[f"robot.{extension}"]
    written, original = daekit.load(f"robot.{extension}").flatten()[0], scene.flatten()[0]
    assert_allclose(np.ptp(written, axis=0), np.ptp(original, axis=0), atol=1e-3)


def test_the_options_for_mujoco_reach_the_file():
    scene = daekit.load(QUADRUPED)
    first, second = (dof.name for dof in scene.dofs[:2])
    scene.write("robot.xml", base="free", floor=True, passive=[first], gains={"": 30, second: (80, 2)})
    model = ElementTree.parse("robot.xml")
    gains = {actuator.get("joint"): float(actuator.get("kp")) for actuator in model.find("actuator")}
    assert first not in gains and gains.pop(second) == 80 and set(gains.values()) == {30}
    assert model.find(".//freejoint") is not None and model.find(".//geom[@type='plane']") is not None


@pytest.mark.filterwarnings("ignore::daekit.DiagnosticWarning")
def test_writing_replaces_no_input():
    mesh = Path("examples/robots_description/meshes/trunk.obj")
    before = mesh.read_bytes()
    with pytest.raises(daekit.Error) as failure:
        daekit.load(QUADRUPED).write(mesh)
    assert "would-overwrite" in codes(failure.value) and mesh.read_bytes() == before


def test_a_file_that_is_no_longer_where_it_was_read_does_not_block_writing(four_bar):
    os.rename("examples/four-bar.dae", "new.dae")  # As when a new file gets the inode of one that was deleted.
    four_bar.write("new.dae")
    assert "Written by daekit" in Path("new.dae").read_text()


def test_a_notebook_gets_the_viewer_in_a_frame():
    shown = daekit.load(collada().replace(b'id="n"', b'id="n" name="a&quot;&lt;/iframe>"'))._repr_html_()
    if shown is None:
        pytest.skip("this build has no viewer")
    page = re.fullmatch(r'<iframe [^<>]*sandbox="allow-scripts[^<>]* srcdoc="([^"<>]*)"></iframe>', shown)[1]
    assert html.unescape(page).lower().startswith("<!doctype html>")
