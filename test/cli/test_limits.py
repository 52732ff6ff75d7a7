"""Input past a limit is refused before the work starts."""

import re
import resource
import subprocess
from zipfile import ZipFile

from rigs import controlled, library, mesh, morph, skin, table
from robots import joint, link, mass, robot
from support import PROGRAM, ProgramTest, codes, document, is_sanitized

VERTICES = 30_000
GRID = mesh("g", " ".join(f"{k} {k % 3} {k % 2}" for k in range(VERTICES)), " ".join(map(str, range(VERTICES))))


def chain(links: int) -> str:
    parts = [link(f"l{k}", mass(1)) for k in range(links)]
    return robot(*parts, *(joint(f"j{k}", f"l{k - 1}", f"l{k}", "fixed") for k in range(1, links)))


class Limits(ProgramTest):
    def assert_refused_in_little_memory(self, text: str) -> None:
        done = subprocess.run(
            [PROGRAM, "tree", self.write("a.dae", text), "--keep-going", "-j1"],
            cwd=self.folder,
            capture_output=True,
            text=True,
            preexec_fn=None if is_sanitized() else lambda: resource.setrlimit(resource.RLIMIT_DATA, (400 << 20,) * 2),
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn("error: instancing gives more than 100000000 skinned and morphed vertices", done.stderr)

    def test_documents_that_refer_to_each_other_through_linked_folders(self) -> None:
        for name in "ab":
            (self.folder / name).symlink_to(".")
        instances = '<instance_node url="a/x.dae#n"/><instance_node url="b/x.dae#n"/>'
        self.write("x.dae", document(f'<node id="n">{instances}</node>'))
        self.assertEqual(set(codes(self.report("tree", "x.dae", status=1))), {"instance-cycle"})
        self.write("x.dae", document('<node id="n"/>', library("nodes", f"<node>{instances}</node>")))
        self.daekit("fix", "x.dae", "x.zae")
        self.assertEqual(ZipFile(self.folder / "x.zae").namelist(), ["manifest.xml", "x.dae", "a/x.dae", "b/x.dae"])

    def test_a_joint_that_names_no_node_is_an_error_after_any_number_of_skeletons(self) -> None:
        skeletons = "".join(f'<node><node id="s{k}" sid="bone">{1000 * "<node/>"}</node></node>' for k in range(2))
        sound = skin("bone", "1 1 1", "0 0 " * 3)
        faulty = re.sub('(id="|source="#)(?!g")', r"\1other-", sound).replace(">bone<", ">gone<")
        libraries = library("geometries", mesh("g", "0 0 0 1 0 0 0 1 0")) + library("controllers", sound, faulty)
        nodes = skeletons + 750 * (controlled("skin", "s0") + controlled("skin", "s1")) + controlled("other-skin", "s0")
        report = self.report("validate", self.write("a.dae", document(nodes, libraries)), status=1)
        self.assertEqual(codes(report["files"][0]), ["unresolved-joint"])

    def test_a_finding_in_a_huge_file_keeps_its_excerpt(self) -> None:
        padded = mesh("g", "0 0 0 1 0 0 0 1 0").replace("0 0 0 ", "0 0 0" + (65 << 20) * " ")
        text = document('<node><instance_light url="#gone"/></node>', library("geometries", padded))
        findings = self.daekit("tree", self.write("a.dae", text)).stderr
        self.assertIn('4 | <node><instance_light url="#gone"/></node>', findings)

    def test_instances_of_a_skin(self) -> None:
        controller = skin("bone", "1 " * VERTICES, "0 0 " * VERTICES)
        nodes = '<node sid="bone" type="JOINT"/>' + 3400 * controlled("skin")
        self.assert_refused_in_little_memory(
            document(nodes, library("geometries", GRID) + library("controllers", controller))
        )

    def test_targets_of_several_morphs(self) -> None:
        controllers = [
            morph("NORMALIZED", 0)
            .replace(table("targets", "target", array="IDREF"), table("targets", "g " * 2000, array="IDREF"))
            .replace(table("blend", "0"), table("blend", "0 " * 2000))
            .replace('"morph"', f'"morph{k}"')
            .replace('"targets', f'"targets{k}')
            .replace("#targets", f"#targets{k}")
            .replace("blend", f"blend{k}")
            for k in range(2)
        ]
        libraries = library("geometries", GRID) + library("controllers", *controllers)
        self.assert_refused_in_little_memory(document(controlled("morph0") + controlled("morph1"), libraries))

    def test_a_chain_that_mujoco_cannot_read(self) -> None:
        self.daekit("convert", self.write("a.urdf", chain(490)), "a.xml")
        refused = self.report("convert", self.write("b.urdf", chain(491)), "b.xml", status=1)["files"][0]
        self.assertEqual(codes(refused), ["output-too-large"])
