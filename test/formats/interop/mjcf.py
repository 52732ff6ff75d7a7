"""MJCF in MuJoCo: its poses at random joint values, its freedoms, holding still, and driving its loops."""

from __future__ import annotations

import random
from dataclasses import dataclass

import mujoco
import numpy as np
from numpy.typing import NDArray
from subject import Array, Json, Subject, require, turn
from urdf import COMPONENTS, random_settings, urdf_names

BALL = int(mujoco.mjtJoint.mjJNT_BALL)
FREE = int(mujoco.mjtJoint.mjJNT_FREE)


def matrix_of(quaternion: Array) -> Array:
    matrix = np.zeros(9)
    mujoco.mju_quat2Mat(matrix, np.array(quaternion, dtype=float))
    return matrix.reshape(3, 3)


@dataclass
class Simulation:
    model: mujoco.MjModel
    data: mujoco.MjData

    def reset(self) -> None:
        mujoco.mj_resetDataKeyframe(self.model, self.data, 0)
        mujoco.mj_forward(self.model, self.data)

    def step(self) -> None:
        mujoco.mj_step(self.model, self.data)
        require(not self.data.warning.number.any(), f"MuJoCo warns after {self.data.time:.3f} s")

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / self.model.opt.timestep)):
            self.step()

    def equality_rows(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.data.efc_type == int(mujoco.mjtConstraint.mjCNSTR_EQUALITY))

    def gap(self) -> float:
        """The largest error of a closure, in metres."""
        rows = self.equality_rows()
        closes = np.isin(
            self.model.eq_type[self.data.efc_id[rows]], [int(mujoco.mjtEq.mjEQ_CONNECT), int(mujoco.mjtEq.mjEQ_WELD)]
        )
        return float(np.abs(self.data.efc_pos[rows[closes]]).max(initial=0))

    def freedoms(self) -> int:
        rows = self.equality_rows()
        slopes = self.data.efc_J.reshape(-1, self.model.nv)[rows] if len(rows) else np.zeros((1, 1))
        return int(self.model.nv - np.linalg.matrix_rank(slopes, tol=1e-5))


def body_names(tree: Json) -> dict[str, str]:
    return {path: "world_2" if name == "world" else name for path, name in urdf_names(tree["links"]).items()}


def take_values(simulation: Simulation, tree: Json) -> None:
    """A ball joint counts from the keyframe, and a free joint from the world, so both follow daekit's poses."""
    model, data = simulation.model, simulation.data
    names, bodies = urdf_names(tree["joints"]), body_names(tree)
    rotations = {link["path"]: matrix_of(link["pose"][3:]) for link in tree["links"]} | {None: turn(tree, "Z_UP").T}
    places = {link["path"]: np.array(link["pose"][:3]) for link in tree["links"]}
    for joint in (joint for joint in tree["joints"] if joint["kind"] == "tree"):
        components, name = COMPONENTS[joint["type"]].split(), names[joint["path"]]
        for component, value in zip(components, joint["q"]):
            found = mujoco.mj_name2id(
                model, mujoco.mjtObj.mjOBJ_JOINT, f"{name}.{component}" if len(components) > 1 else name
            )
            if found >= 0:
                data.qpos[model.jnt_qposadr[found]] = value * (tree["meter"] if component[0] == "t" else 1)
        found = mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_JOINT, name)
        if found >= 0 and model.jnt_type[found] == BALL:
            turned = (
                matrix_of(model.body(bodies[joint["child"]]).quat).T
                @ rotations[joint["parent"]].T
                @ rotations[joint["child"]]
            )
            mujoco.mju_mat2Quat(data.qpos[model.jnt_qposadr[found] :][:4], turned.flatten())
        if found >= 0 and model.jnt_type[found] == FREE:
            pose, upright = data.qpos[model.jnt_qposadr[found] :][:7], turn(tree, "Z_UP")
            pose[:3] = upright @ places[joint["child"]] * tree["meter"]
            mujoco.mju_mat2Quat(pose[3:], (upright @ rotations[joint["child"]]).flatten())


def check_poses(subject: Subject, simulation: Simulation, loaded: Json) -> None:
    dice = random.Random(1)
    for _ in range(3):
        tree = subject.tree("--no-geometry", *random_settings(loaded, dice, whole_rotations=True))
        take_values(simulation, tree)
        mujoco.mj_kinematics(simulation.model, simulation.data)
        names, upright = body_names(tree), turn(tree, "Z_UP")
        for link in tree["links"]:
            body = simulation.data.body(names[link["path"]])
            position = upright @ np.array(link["pose"][:3]) * tree["meter"]
            rotation = upright @ matrix_of(link["pose"][3:])
            error = max(np.abs(body.xpos - position).max(), np.abs(body.xmat.reshape(3, 3) - rotation).max())
            require(error < 1e-6, f"{link['path']} is off by {error}")


def check_holding(simulation: Simulation) -> None:
    simulation.reset()
    data = simulation.data
    places, turns = data.xpos.copy(), data.xmat.copy()
    simulation.wait(2)
    drift = np.abs(data.xpos - places).max() / simulation.model.stat.extent, np.abs(data.xmat - turns).max()
    print(f"  holds within {drift[0]:.1e} of its size and {drift[1]:.1e} rad")
    require(max(drift) < 0.01, f"it drifts by {drift}")


def check_swinging(simulation: Simulation) -> None:
    """Free bodies fall or swing, and the closures that tie them stay shut."""
    simulation.reset()
    gap = 0.0
    while simulation.data.time < 1:
        simulation.step()
        gap = max(gap, simulation.gap())
    require(gap < 1e-3, f"a loop opens by {gap} m")


def reachable(subject: Subject, joint: Json, lower: float, upper: float, others: list[str]) -> tuple[float, float]:
    """How far daekit drives a joint towards each end, short of where its loops come apart."""
    ends = []
    for end in (lower, upper):
        rows = subject.sweep(f"--vary={joint['path']}={joint['q'][0]!r}:{end!r}:100", *others)
        steps = next((step for step, row in enumerate(rows) if row["assembled"] == "0"), 0)
        ends.append(joint["q"][0] + (end - joint["q"][0]) * 0.9 * (steps - 1) / 100 if steps else end)
    return ends[0], ends[1]


def check_driving(subject: Subject, simulation: Simulation, loaded: Json) -> None:
    """Each actuator in turn goes to both ends of its range, in six seconds. Contacts would stop it short."""
    model, data = simulation.model, simulation.data
    model.opt.disableflags |= int(mujoco.mjtDisableBit.mjDSBL_CONTACT)
    joints = {
        name: joint
        for joint in loaded["joints"]
        for path, name in urdf_names(loaded["joints"]).items()
        if path == joint["path"]
    }
    driven = {
        index: joints[model.actuator(index).name] for index in range(model.nu) if model.actuator(index).name in joints
    }
    gap = lag = 0.0
    for index, joint in driven.items():
        start, factor = joint["q"][0], loaded["meter"] if joint["type"] == "prismatic" else 1
        lower, upper = (
            start + way if limit is None else limit for limit, way in zip(joint["limits"][0], (-np.pi, np.pi))
        )
        lower, upper = reachable(
            subject, joint, lower, upper, [f"--set={other['path']}={other['q'][0]!r}" for other in driven.values()]
        )
        simulation.reset()
        for source, goal, seconds in ((start, lower, 2), (lower, upper, 4)):
            for share in np.linspace(0, np.pi, round(seconds / model.opt.timestep)):
                data.ctrl[index] = factor * (source + (goal - source) * (1 - np.cos(share)) / 2)
                simulation.step()
                gap = max(gap, simulation.gap())
            lag = max(lag, abs(data.actuator_length[index] / factor - goal) / (upper - lower))
    print(f"  driven, its loops open by {gap * 1000:.3f} mm at most")
    require(gap < 1e-3, f"a loop opens by {gap} m")
    require(lag < 0.02, f"an actuator stops {lag:.0%} short of its range")


def check_mjcf(subject: Subject) -> None:
    model = mujoco.MjModel.from_xml_path(str(subject.convert("robot.xml")))
    model.opt.jacobian = mujoco.mjtJacobian.mjJAC_DENSE
    simulation = Simulation(model, mujoco.MjData(model))
    loaded = subject.tree("--no-geometry")
    simulation.reset()
    freedoms = loaded["summary"]["freedoms"]
    require(freedoms in (0, simulation.freedoms()), f"{simulation.freedoms()} freedoms, not {freedoms}")
    passive, free_bodies = simulation.freedoms() - model.nu, list(model.jnt_type).count(FREE)
    require(0 <= passive <= 6 * free_bodies, f"{model.nu} actuators for {simulation.freedoms()} freedoms")
    check_poses(subject, simulation, loaded)
    (check_swinging if passive else check_holding)(simulation)
    if loaded["summary"]["closures"] and any(
        len(joint["q"]) == 1 and joint["kind"] == "tree" for joint in loaded["joints"]
    ):
        check_driving(subject, simulation, loaded)
