"""What a robotics engineer does with MJCF: models fall, stand, lift and grip, in a scene and as the guide says."""

from __future__ import annotations

import re
import shutil
import struct
import subprocess
import sys
import zlib
from collections.abc import Callable
from dataclasses import replace

import mujoco
import numpy as np
from mjcf import Simulation
from robots import CLOSE, PARALLELOGRAM, joint, link, mass, robot, solid
from subject import ROOT, Subject, require

PACKAGE = ROOT / "examples/robots_description"
GROUND = link("ground", solid('<box size="4 4 1"/>', "0 0 -0.5"))
BOX = link("box", mass(1), solid('<box size="0.2 0.2 0.2"/>'))


def load(subject: Subject, *options: str, scene: str = "") -> Simulation:
    """`scene` is what a file in another folder, which includes the output, adds to it."""
    path = subject.convert("model.xml", *options)
    if scene:
        path = subject.folder / "scenes/scene.xml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f'<mujoco><include file="../model.xml"/>{scene}</mujoco>', encoding="utf-8")
    model = mujoco.MjModel.from_xml_path(str(path))
    simulation = Simulation(model, mujoco.MjData(model))
    simulation.reset()
    return simulation


def written(subject: Subject, text: str) -> Subject:
    (subject.folder / "in.urdf").write_text(text, encoding="utf-8")
    return replace(subject, path=subject.folder / "in.urdf")


def check_falling(subject: Subject) -> None:
    """A box comes to rest on the ground, whether it starts above it, on it or in it, and is free or on a slide."""
    far = '<limit lower="-9" upper="9" effort="1" velocity="1"/>'
    for kind, options in (("floating", ()), ("prismatic", ("--passive=j",))):
        for height in (1, 0.1, 0.099):
            text = robot(GROUND, BOX, joint("j", "ground", "box", kind, f"0 0 {height}", "0 0 1", far))
            simulation = load(written(subject, text), *options)
            require(simulation.model.nu == 0, f"a {kind} box has an actuator")
            simulation.wait(3)
            end = simulation.data.body("box").xpos[2]
            require(abs(end - 0.1) < 1e-3, f"a {kind} box that starts at {height} m ends at {end:.3f} m")


def check_standing(subject: Subject) -> None:
    """The front legs are bent further, so that the trunk must tilt for all feet to touch."""
    bends = {"fl": 0.9, "fr": 0.9, "rl": 0.7, "rr": 0.7}
    pose = [f"--set={leg}_{part}" for leg, bend in bends.items() for part in (f"hip={bend}", f"knee={-2 * bend}")]
    quadruped = replace(subject, path=PACKAGE / "urdf/quadruped.urdf")
    for options in ((), ("--actuators=motor",), ("--actuators=none",)):
        simulation = load(quadruped, "--base=free", "--floor", *pose, *options)
        data = simulation.data
        start = data.qpos.copy()
        feet = [data.geom(f"{leg}_shank_collision_2").xpos[2] for leg in bends]
        require(np.allclose(feet, 0.022, atol=5e-4), f"the feet start at the heights {feet}")
        simulation.wait(0.1 if options else 5)  # Constant torques hold no pose for long.
        drift = np.abs(data.qpos - start).max()
        require((drift < 0.02) == ("--actuators=none" not in options), f"with {options} it moves by {drift:.3f}")
        require(options or np.abs(data.qvel).max() < 0.01, "it does not come to rest")


def check_gripping(subject: Subject) -> None:
    """The scene has classes of the usual names, and an object whose mass comes from its geom."""
    scene = (
        '<default><default class="visual"/><default class="collision"/></default><worldbody>'
        '<body name="cube" pos="0.4 0 0.02"><freejoint/>'
        '<geom type="box" size=".02 .02 .02" mass="2"/></body></worldbody>'
    )
    arm = replace(subject, path=PACKAGE / "urdf/arm.urdf")
    simulation = load(arm, "--floor", "--set=grip=0.04", "--reach=hand=0.4,0,0.135,0,0,1,0", scene=scene)
    data = simulation.data
    require(np.allclose(data.body("cube").xpos, (0.4, 0, 0.02)), "the keyframe moves the scene's cube")
    data.actuator("grip").ctrl = 0
    simulation.wait(1)
    require(abs(data.joint("grip").qpos[0] - 0.02) < 5e-4, "the fingers sink into the cube, or stop short of it")
    for _ in range(1000):
        data.actuator("shoulder").ctrl -= 0.0005
        simulation.step()
    simulation.wait(1)
    held = data.body("cube").xpos.copy()
    simulation.wait(10)
    creep = np.linalg.norm(data.body("cube").xpos - held)
    print(f"  the cube is {held[2]:.2f} m up, and creeps by {creep * 1000:.3f} mm in 10 s")
    require(held[2] > 0.15 and creep < 1e-4, "the cube slips")


def check_lifting(subject: Subject) -> None:
    """A servo that lifts through a loop settles on the static load: 9.81 m/s² times 5 kg m, times the cosine."""
    simulation = load(written(subject, PARALLELOGRAM), CLOSE)
    simulation.data.actuator("drive").ctrl = -0.5
    simulation.wait(3)
    for _ in range(200):
        simulation.step()
        torque = simulation.data.actuator_force[0]
        require(abs(torque + 49.05 * np.cos(0.5)) < 0.5, f"it exerts {torque:.1f} N m")


def check_awkward_assets(subject: Subject) -> None:
    """MuJoCo takes a flat mesh far from its origin, and a PNG whose checksums are wrong."""
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0),
        b"IDAT": zlib.compress(b"\0\xff\0\0"),
        b"IEND": b"",
    }
    png = b"".join(struct.pack(">I", len(body)) + kind + body + bytes(4) for kind, body in chunks.items())
    (subject.folder / "red.png").write_bytes(b"\x89PNG\r\n\x1a\n" + png)
    (subject.folder / "far.obj").write_text("v 1e9 0 0\nv 1e9 1 0\nv 1e9 0 1\nf 1 2 3\n", encoding="utf-8")
    paint = '<material name="red"><texture filename="red.png"/></material>'
    parts = solid('<box size="1 1 1"/>', kind="visual", more=paint) + solid('<mesh filename="far.obj"/>')
    model = load(written(subject, robot(link("a", parts)))).model
    require((model.ngeom, list(model.tex_data[:3])) == (2, [255, 0, 0]), "a geom or the texture is missing")


def check_guide(subject: Subject) -> None:
    """Each Python program of the guide prints what the guide says."""
    guide = (ROOT / "docs/simulate-a-robot.md").read_text(encoding="utf-8")
    shutil.copytree(PACKAGE, subject.folder / PACKAGE.relative_to(ROOT))
    for name, text in re.findall(r"Save this as `(\S+)`:\n\n```xml\n(.*?)```", guide, re.S):
        (subject.folder / name).write_text(text, encoding="utf-8")
    for arguments in re.findall(r"^\$ daekit (convert .*\.xml .*)", guide, re.M):
        subprocess.run(["sh", "-c", f'"$0" {arguments} -q', subject.daekit], cwd=subject.folder, check=False)
    programs = re.findall(r"```python\n(.*?)```\n\nThat prints `(.*?)`", guide, re.S)
    require(programs, "the guide has no program")
    for program, wanted in programs:
        done = subprocess.run(
            [sys.executable, "-c", program], cwd=subject.folder, capture_output=True, text=True, check=False
        )
        require(done.stdout.strip() == wanted, f"a program prints {done.stdout + done.stderr!r}, not {wanted!r}")


SCENARIOS: dict[str, Callable[[Subject], None]] = {
    "falling": check_falling,
    "standing": check_standing,
    "gripping": check_gripping,
    "lifting": check_lifting,
    "assets": check_awkward_assets,
    "guide": check_guide,
}
