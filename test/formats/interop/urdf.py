"""URDF against check_urdf and MuJoCo, and against Pinocchio's poses at random joint values."""

from __future__ import annotations

import math
import random
from collections import Counter
from xml.etree import ElementTree

import mujoco
import numpy as np
import pinocchio
from subject import Array, Json, Subject, require, run, turn

COMPONENTS = {
    "revolute": "ez",
    "prismatic": "tz",
    "cylindrical": "tz ez",
    "spherical": "ex ey ez",
    "planar": "tx ty ez",
    "cartesian2": "tx ty",
    "cartesian3": "tx ty tz",
    "pin_slider": "tx ez",
    "point_slider": "tz ex ey ez",
    "point_plane": "tx ty ex ey ez",
    "general": "tx ty tz ex ey ez",
}


def urdf_names(items: list[Json]) -> dict[str, str]:
    """By path, as docs/reference/formats.md gives them."""
    uses = Counter(item["name"] for item in items)
    wanted = {item["path"]: item["path"].split("/")[-2 if uses[item["name"]] > 1 else -1 :] for item in items}
    names: dict[str, str] = {}
    taken: set[str] = set()
    for path, parts in sorted(wanted.items(), key=lambda entry: len(entry[1]) > 1 and entry[1][0] != ""):
        name = base = "_".join(filter(None, parts))
        suffix = 1
        while name in taken:
            suffix += 1
            name = f"{base}_{suffix}"
        taken.add(name)
        names[path] = name
    return names


def random_settings(tree: Json, dice: random.Random, whole_rotations: bool = False) -> list[str]:
    """Unless `whole_rotations`, one component of a rotation vector turns: only then do successive turns agree."""
    options = []
    for joint in tree["joints"]:
        if joint["kind"] != "tree" or None not in joint["lock"] or any(joint["formula"]):
            continue
        components = COMPONENTS[joint["type"]].split()
        turning = dice.choice([name for name in components if name[0] == "e"] or [""])
        values = []
        for name, value, lock, (lower, upper) in zip(components, joint["q"], joint["lock"], joint["limits"]):
            drawn = dice.uniform(-1 if lower is None else lower, 1 if upper is None else upper)
            values.append(
                value if lock is not None else drawn if whole_rotations or name[0] == "t" or name == turning else 0
            )
        options.append(f"--set={joint['path']}={','.join(map(repr, values))}")
    return options


def urdf_values(tree: Json, robot: ElementTree.Element) -> dict[str, float]:
    """Mimic joints take their values from the URDF, so that it is tested too."""
    names = urdf_names(tree["joints"])
    values = {}
    for joint in tree["joints"]:
        components = COMPONENTS[joint["type"]].split()
        for component, value in zip(components, joint["q"]):
            name = names[joint["path"]] + (f".{component}" if len(components) > 1 else "")
            values[name] = value * (tree["meter"] if component[0] == "t" else 1)
    for element in robot.iter("joint"):
        for mimic in element.iter("mimic"):
            factor, offset = float(mimic.attrib["multiplier"]), float(mimic.attrib["offset"])
            values[element.attrib["name"]] = factor * values[mimic.attrib["joint"]] + offset
    return values


def configuration(model: pinocchio.Model, values: dict[str, float]) -> Array:
    q = np.zeros(model.nq)
    for name, joint in list(zip(model.names, model.joints))[1:]:
        value = values[name]
        q[joint.idx_q : joint.idx_q + joint.nq] = [value] if joint.nq == 1 else [math.cos(value), math.sin(value)]
    return q


def check_urdf(subject: Subject) -> None:
    path = subject.convert("robot.urdf")
    run("check_urdf", path)
    robot = ElementTree.parse(path).getroot()
    for mesh in robot.iter("mesh"):
        require(path.with_name(mesh.attrib["filename"]).is_file(), f"{mesh.attrib['filename']} is missing")
    loaded = subject.tree("--no-geometry")
    mass = sum(float(element.attrib["value"]) for element in robot.iter("mass"))
    require(mass >= loaded["summary"]["mass"] * (1 - 1e-9), f"the mass is only {mass}")
    mujoco.MjModel.from_xml_path(str(path))

    model = pinocchio.buildModelFromUrdf(str(path))
    data = model.createData()
    dice = random.Random(1)
    for _ in range(3):
        tree = subject.tree("--no-geometry", *random_settings(loaded, dice))
        pinocchio.framesForwardKinematics(model, data, configuration(model, urdf_values(tree, robot)))
        names, upright = urdf_names(tree["links"]), turn(tree, "Z_UP")
        for link in tree["links"]:
            found = data.oMf[model.getFrameId(names[link["path"]], pinocchio.BODY)]
            position = upright @ np.array(link["pose"][:3]) * tree["meter"]
            rotation = upright @ pinocchio.Quaternion(*link["pose"][3:]).matrix()
            error = max(np.abs(found.translation - position).max(), np.abs(found.rotation - rotation).max())
            require(error < 1e-9, f"{link['path']} is off by {error}")
