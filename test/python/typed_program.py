"""For mypy alone. It refuses an `ignore` that hides no error, so each of those asserts a mistake that it finds."""

import numpy as np
import stage

import daekit
from daekit import collada, msim

document = daekit.read_document("arm.dae", strict=True)
node = document.find_all(collada.node_type)[0]
node.translate = [collada.translate_type([0, 0, 1])]
node.translate[0].values = (1, 2, 3)
length: float = float(np.linalg.norm(node.translate[0].values))
node.type = "JOINT"
node.type = "BONE"  # type: ignore[assignment]
node.nmae = "arm"  # type: ignore[attr-defined]
node.rotate.append(node.translate[0])  # type: ignore[arg-type]
collada.instance_geometry_type()  # type: ignore[call-arg]
document.root.library_geometries[0].geometry[0].mesh.source  # type: ignore[union-attr]

age: int = stage.profile.ensure(node).actor[0].age
name: str = stage.profile.ensure(node).actor[0].age  # type: ignore[assignment]
links: list[msim.link_type] = list(msim.profile.ensure(node).msim_link)
daekit.Profile("Paint", "paint.xsd").ensure(node).finish

scene = daekit.load("robot.zae", keep_going=True)
mass: float | None = scene.links["hand"].mass
scene.write("robot.xml", base="free", floor=True)
scene.write("robot.xml", base="loose")  # type: ignore[arg-type]
daekit.load("robot.zae", keep_goin=True)  # type: ignore[call-arg]
