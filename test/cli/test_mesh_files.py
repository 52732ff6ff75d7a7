"""OBJ, MTL and STL files, as inputs and as the meshes of a URDF file."""

import math
import struct
import subprocess
from typing import Any

from models import png, put
from robots import binary_stl, showing, text_stl
from support import PROGRAM, REPAIRABLE, ProgramTest, codes

CORNERS = "v 0 0 0\nv 2 0 0\nv 0 3 0\n"
TRIANGLE = CORNERS + "f 1 2 3\n"
PAINTED = "mtllib m.mtl\n" + CORNERS + "vt 0 0\nvt 1 0\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3\n"
RED = "newmtl a\nKd 1 0 0\n"


def faults(tree: Any) -> list[tuple[str, int, int]]:
    return [(one["code"], one["line"], one["column"]) for one in tree["diagnostics"] if one["severity"] != "note"]


def materials(tree: Any) -> Any:
    return tree["links"][0]["widgets"][0]["materials"]


class MeshTest(ProgramTest):
    def sound(self, text: str, name: str = "m.obj") -> Any:
        tree = self.report("tree", self.write(name, text), "--strict")
        self.assertEqual(faults(tree), [], text)
        return tree

    def clear_intent(self, name: str, *found: tuple[str, int, int]) -> Any:
        self.assertEqual(faults(self.report("tree", name, "--strict", status=1)), list(found))
        tree = self.report("tree", name)
        self.assertEqual(faults(tree), list(found))
        return tree

    def missing_data(self, name: str, *found: tuple[str, int, int]) -> Any:
        self.assertEqual(faults(self.report("tree", name, status=1)), list(found))
        tree = self.report("tree", name, "--keep-going")
        self.assertEqual(faults(tree), list(found))
        return tree

    def cut_short(self, name: str) -> None:
        self.assertIn("truncated", codes(self.report("tree", name, "--keep-going", status=1)))

    def written(self, name: str, suffix: str = ".obj") -> list[str]:
        """The lines of one of the files that `name` becomes as OBJ."""
        self.daekit("convert", name, "out.obj", "--force")
        return (self.folder / f"out{suffix}").read_text().splitlines()


class Encodings(MeshTest):
    def test_a_byte_order_mark_names_the_encoding_under_any_file_name(self) -> None:
        for text, suffix in ((TRIANGLE, ".obj"), (text_stl(), ".stl")):
            wanted = self.sound(text, "m" + suffix)["summary"]
            for codec in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
                for name in ("m" + suffix, "m"):
                    with self.subTest((codec, name)):
                        (self.folder / name).write_bytes(("\ufeff" + text).encode(codec))
                        tree = self.report("tree", name, "--strict")
                        self.assertEqual((faults(tree), tree["summary"]), ([], wanted))

    def test_a_name_matches_across_encodings(self) -> None:
        (self.folder / "m.mtl").write_bytes(RED.replace(" a", " Köln").encode("utf-16"))
        self.assertIn("Köln", str(materials(self.sound(PAINTED.replace("usemtl a", "usemtl Köln")))))

    def test_bytes_that_are_not_in_the_marked_encoding_are_reported(self) -> None:
        (self.folder / "m.obj").write_bytes(("# \ud800\n" + TRIANGLE).encode("utf-16", "surrogatepass"))
        tree = self.report("tree", "m.obj")
        self.assertEqual(("wrong-encoding" in codes(tree), tree["summary"]["triangles"]), (True, 1))


class Obj(MeshTest):
    def test_spellings_of_one_triangle(self) -> None:
        for text in (
            TRIANGLE.replace("\n", "\r"),
            TRIANGLE.replace("\n", " # note \\\r\n"),
            TRIANGLE.replace("\n", "#note\n"),
            TRIANGLE.replace(" ", " \\\r\n\t"),
            TRIANGLE.replace(" ", "\u00a0"),
            "\ufeff" + TRIANGLE.upper().strip(),
            TRIANGLE + "\x1a",
            CORNERS + "f -3 -2 -1\nv 9 9 9\n",
            "f 1 2 3\n" + CORNERS,
            CORNERS + "f 1// 2/ +3\n",
            "v 0 0 0 1\nv +2. .0 0e0 1\nv 0 30E-1 -0 1\nf 1 2 3\n",
        ):
            summary = self.sound(text)["summary"]
            self.assertEqual((summary["area"], summary["bounds"]), (3, [[0, 0, 0], [2, 3, 0]]), text)

    def test_concave_polygons_keep_their_outlines(self) -> None:
        for ring in ("1 2 3 4", "2 3 4 1", "4 3 2 1"):
            tree = self.sound(f"v 0 0 0\nv 4 1 0\nv 0 2 0\nv 3 1 0\nf {ring}\n")
            self.assertAlmostEqual(tree["summary"]["area"], 1)
        ell = "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n"
        self.assertAlmostEqual(self.sound(ell)["summary"]["area"], 3)

    def test_misspelt_numbers_are_mended(self) -> None:
        for line, column in (("1,5 0 0", 3), ("1.5, 0, 0", 3), ("1.5,0,0", 3), ("1.5 0 0.0f", 9), ("0.15D1 0 0", 3)):
            name = self.write("m.obj", TRIANGLE.replace("2 0 0", line))
            tree = self.clear_intent(name, ("invalid-number", 2, column))
            self.assertEqual((tree["summary"]["area"], tree["diagnostics"][0]["file"]), (2.25, "m.obj"))
            self.assertIn(f"v {line}\n", self.daekit("tree", name).stderr)

    def test_faults_of_one_kind_are_counted(self) -> None:
        tree = self.report("tree", self.write("m.obj", TRIANGLE + "v 1,5 0 0\n" * 3))
        self.assertIn("and 2 more", tree["diagnostics"][0]["message"])

    def test_a_position_that_is_not_finite_loses_its_faces(self) -> None:
        for word in ("nan", "NaN", "-1.#IND00", "inf", "1e39"):
            name = self.write("m.obj", f"{TRIANGLE}v 1 {word} 0\nf 1 2 4\n")
            self.assertEqual(self.clear_intent(name, ("invalid-number", 5, 5))["summary"]["triangles"], 1)

    def test_missing_data(self) -> None:
        for more, fault in (
            ("v 1 x 0\nf 1 2 4\n", ("invalid-number", 5, 5)),
            ("v 1 1\nf 1 2 4\n", ("invalid-mesh", 5, 1)),
            ("f 1 2 4\n", ("index-range", 5, 7)),
            ("f 0 1 2\n", ("index-range", 5, 3)),
            ("f 1 \\\n -4 2\n", ("index-range", 6, 2)),
            ("f 1 2 4294967299\n", ("index-range", 5, 7)),
            ("f 1 2 3.5\n", ("invalid-mesh", 5, 7)),
        ):
            self.assertEqual(self.missing_data(self.write("m.obj", TRIANGLE + more), fault)["summary"]["triangles"], 1)
        self.assertEqual(
            self.missing_data(self.write("m.obj", CORNERS), ("invalid-mesh", 0, 0))["summary"]["widgets"], 0
        )
        self.cut_short(self.write("m.obj", TRIANGLE + "f 1 2"))

    def test_a_normal_out_of_range_is_left_out(self) -> None:
        tree = self.clear_intent(self.write("m.obj", CORNERS + "vn 0 0 1\nf 1//1 2//2 3//1\n"), ("index-range", 5, 11))
        self.assertEqual((tree["summary"]["area"], tree["links"][0]["widgets"][0]["normals"]), (3, False))

    def test_lines_and_faces_with_and_without_normals(self) -> None:
        self.sound(CORNERS + "vn 0 0.6 0.8\nf 1//1 2//1 3//1\nf 3 2 1\nl 1 2 3\n")
        lines = self.written("m.obj")
        self.assertEqual([line[0] for line in lines if line[:2] in ("f ", "l ")], list("ffll"))
        self.assertIn("vn 0 0.6 0.8", lines)

    def test_vertex_colours(self) -> None:
        self.sound(TRIANGLE.replace("2 0 0", "2 0 0 1 0.5 0"))
        self.assertLessEqual({"v 2 0 0 1 0.5 0", "v 0 3 0 1 1 1"}, set(self.written("m.obj")))
        self.clear_intent(self.write("m.obj", TRIANGLE.replace("2 0 0", "2 0 0 255 51 0")), ("invalid-mesh", 2, 1))
        self.assertLessEqual({"v 2 0 0 1 0.2 0", "v 0 3 0 1 1 1"}, set(self.written("m.obj")))

    def test_what_is_passed_over_is_counted(self) -> None:
        self.assertIn(
            "'vp' (2), smoothing groups (1)", self.sound(TRIANGLE + "s 1\nvp 0\nvp 1\n")["diagnostics"][0]["message"]
        )
        for more, code in (("p 1\n", "left-out"), ("f 1 2\n", "degenerate-primitive")):
            self.assertEqual(
                faults(self.report("tree", self.write("m.obj", TRIANGLE + more), "--strict")), [(code, 5, 1)]
            )
        self.clear_intent(self.write("m.obj", TRIANGLE + "v1 2 3\n"), ("invalid-mesh", 5, 1))


class Mtl(MeshTest):
    def test_names_run_to_the_end_of_the_line(self) -> None:
        names = ["dark red", "dark blue", "Material #25", "Material #26", "ink #ff0000", "ink #ff00ff"]
        self.write("m.mtl", "".join(f"NEWMTL {name}\nkd {k / 8} # grey\n" for k, name in enumerate(names)))
        faces = "".join(f"usemtl {name}\nf 1 2 3\n" for name in ['"dark red"', "dark\u00a0blue # note", *names[2:]])
        found = materials(self.sound("mtllib m.mtl\n" + CORNERS + faces))
        self.assertEqual([one["diffuse"] for one in found], [[k / 8] * 3 + [1] for k in range(6)])

    def test_the_paths_of_libraries(self) -> None:
        self.write("my paints.mtl", RED)
        self.write("other.mtl", "newmtl b\n")
        for paths in ('"my paints.mtl"', 'other.mtl "my paints.mtl" # two', "other.mtl \\\n my paints.mtl"):
            self.assertEqual(materials(self.sound(PAINTED.replace("m.mtl", paths)))[0]["diffuse"], [1, 0, 0, 1])
        tree = self.clear_intent(
            self.write("m.obj", PAINTED.replace("m.mtl", "My Paints.MTL")), ("missing-material", 1, 8)
        )
        self.assertEqual(materials(tree)[0]["name"], "a")

    def test_a_missing_library_or_material_is_one_finding(self) -> None:
        self.clear_intent(self.write("m.obj", PAINTED), ("missing-material", 1, 8))
        for defined, taken in (("b", "default"), ("A", "A")):
            self.write("m.mtl", f"newmtl {defined}\n")
            self.assertEqual(materials(self.clear_intent("m.obj", ("missing-material", 8, 8)))[0]["name"], taken)

    def test_opacity(self) -> None:
        for lines, opacity in (("d 0.25", 0.25), ("Tr 0.25", 0.75), ("d 0.25\nTr 1", 0.25), ("Tr 1\nd -halo 0.5", 0.5)):
            self.write("m.mtl", RED + lines)
            self.assertEqual(materials(self.sound(PAINTED))[0]["opacity"], opacity)
        for line, code, opacity in (
            ("d 0,9", "invalid-number", 0.9),
            ("d nan", "invalid-number", 1),
            ("d 7", "invalid-mesh", 1),
        ):
            self.write("m.mtl", RED + line)
            tree = self.clear_intent("m.obj", (code, 3, 3))
            self.assertEqual((materials(tree)[0]["opacity"], tree["diagnostics"][0]["file"]), (opacity, "m.mtl"))

    def test_maps_and_their_options(self) -> None:
        put(self.folder / "paints/my skin.png", png())
        self.write("m.obj", PAINTED.replace("m.mtl", "paints/m.mtl"))
        options = "-clamp on -s 8 4 1 -o 0.5 0 0"
        for key in ("map_Kd", "map_Ka", "map_Ks", "map_Ke", "map_d", "norm"):
            for line in (
                f"{key} {options} my skin.png",
                f'{key.upper()} "my skin.png" -o .5 -s 8 4 -bm 2 -clamp ON # note',
            ):
                self.write("paints/m.mtl", RED + line)
                self.assertEqual(faults(self.report("tree", "m.obj", "--strict")), [])
                self.assertIn(f"{key} {options}", [one.rpartition(" ")[0] for one in self.written("m.obj", ".mtl")])
        self.write("paints/m.mtl", RED + "norm my skin.png\nmap_Bump -s 2 my skin.png")
        self.assertIn("bump -s 2 1 1", [one.rpartition(" ")[0] for one in self.written("m.obj", ".mtl")])

    def test_a_missing_image_is_reported_at_its_line(self) -> None:
        self.write("m.mtl", RED + "map_Kd -s 2 2 gone.png\n")
        self.assertEqual(
            faults(self.report("tree", self.write("m.obj", PAINTED), "--strict")), [("missing-image", 3, 15)]
        )

    def test_materials_survive_a_round_trip(self) -> None:
        self.write("m.obj", PAINTED)
        for ks, ke, illum in (("0 0.5 0", "0 0 0.25", 2), ("0 0 0", "0 0 0", 1), ("0 0 0", "1 0 0", 0)):
            lines = [
                "newmtl a",
                "Ka 0.1 0.2 0.3",
                "Kd 1 0 0",
                f"Ks {ks}",
                f"Ke {ke}",
                "Ns 12",
                "d 0.5",
                f"illum {illum}",
            ]
            self.write("m.mtl", "\n".join(lines))
            self.assertEqual([line for line in self.written("m.obj", ".mtl") if line and line[0] != "#"], lines)


class Stl(MeshTest):
    def binary(self, content: bytes) -> str:
        (self.folder / "m.stl").write_bytes(content)
        return "m.stl"

    def test_the_length_decides_how_many_triangles_there_are(self) -> None:
        whole = binary_stl()
        for count, trailer in ((0, b""), (3, b""), (2, b"\n"), (5, b""), (2**32 - 1, b"")):
            name = self.binary(whole[:80] + struct.pack("<I", count) + whole[84:] + trailer)
            self.assertEqual(self.clear_intent(name, ("primitive-count", 0, 0))["summary"]["triangles"], 4)
        for trailer in (b"", b"\r\n", bytes(100), b"The end of the file.".ljust(50)):
            self.assertEqual(self.report("tree", self.binary(whole + trailer), "--strict")["summary"]["triangles"], 4)
        for length in (0, 5, 83, 84, 100, len(whole) - 1):
            self.cut_short(self.binary(whole[:length]))

    def test_a_binary_position_that_is_not_finite(self) -> None:
        whole = binary_stl()
        tree = self.report("tree", self.binary(whole[:96] + struct.pack("<f", math.nan) + whole[100:]))
        self.assertEqual((faults(tree), tree["summary"]["triangles"]), ([("not-finite", 0, 0)], 3))

    def test_spellings_of_ascii(self) -> None:
        text = text_stl()
        for other, triangles in (
            (text.upper().replace("\n", "\r\n"), 4),
            (text.replace("\n", " "), 4),
            (text.replace("vertex ", "vertex\n"), 4),
            (text.replace("end", "end "), 4),
            (text.replace("solid t", "solid vertex 1 2 3"), 4),
            (text.replace("solid t", "solid_t"), 4),
            (text + text, 8),
        ):
            self.assertEqual(self.sound(other, "m.stl")["summary"]["triangles"], triangles, other)
        self.cut_short(self.write("m.stl", text + text.removesuffix("endsolid t\n")))

    def facet(self, *corners: str) -> str:
        lines = "".join(f"vertex {corner}\n" for corner in corners)
        return self.write(
            "m.stl", f"solid\nfacet normal 0 0 1\nouter loop\n{lines}endloop\nendfacet\n" + text_stl()[8:]
        )

    def test_faulty_facets(self) -> None:
        area = self.sound(text_stl(), "m.stl")["summary"]["area"]
        for judge, corners, fault, more in (
            (self.clear_intent, ("0 0 0", "1,5 0 0", "0 2 0"), ("invalid-number", 5, 8), 1.5),
            (self.clear_intent, ("0 0 0", "-1.#IND00 0 0", "0 2 0"), ("invalid-number", 5, 8), 0),
            (self.clear_intent, ("0 0 0", "4 1 0", "0 2 0", "3 1 0"), ("invalid-mesh", 4, 1), 1),
            (self.missing_data, ("0 0 0", "1 0 0"), ("invalid-mesh", 4, 1), 0),
            (self.missing_data, ("0 0 0", "1 0", "0 2 0"), ("invalid-mesh", 5, 1), 0),
            (self.missing_data, ("0 0 0", "1 x 0", "0 2 0"), ("invalid-number", 5, 10), 0),
        ):
            self.assertAlmostEqual(judge(self.facet(*corners), fault)["summary"]["area"], area + more)


class Inputs(MeshTest):
    def test_the_unit_and_the_up_axis_are_stated(self) -> None:
        for text, name, up in ((TRIANGLE, "m.obj", "Y_UP"), (text_stl(), "m.STL", "Z_UP")):
            tree = self.sound(text, name)
            self.assertEqual((tree["meter"], tree["up_axis"], codes(tree)), (1, up, ["unit-assumed"]))
            self.assertEqual(self.report("tree", "-", stdin=text)["summary"], tree["summary"])
            self.assertEqual(self.report("tree", name, "--no-geometry")["summary"]["widgets"], 0)
            self.assertEqual(codes(self.report("tree", name, "--root", "a", status=1)), ["invalid-root"])
        piped = subprocess.run([PROGRAM, "tree", "-", "--format", "json"], input=binary_stl(), capture_output=True)
        self.assertIn(b'"triangles": 4', piped.stdout)

    def test_round_trips(self) -> None:
        self.write("m.mtl", RED)
        for name, text in (("m.obj", PAINTED.replace("2 0 0", "0.1 1e-7 12345.678")), ("m.stl", text_stl())):
            self.daekit("convert", self.write(name, text), "--out-dir", "a", "--to", name[2:])
            self.daekit("convert", f"a/{name}", "--out-dir", "b", "--to", name[2:], "--strict")
            self.assertEqual((self.folder / "a" / name).read_bytes(), (self.folder / "b" / name).read_bytes())
            self.assertEqual(self.report("tree", f"b/{name}")["summary"], self.report("tree", name)["summary"])

    def test_the_files_that_were_read_are_not_overwritten(self) -> None:
        self.write("m.mtl", RED)
        self.daekit("convert", self.write("other.obj", PAINTED), "m.obj", "--force")
        self.assertEqual((self.folder / "m.mtl").read_text(), RED)

    def test_fix_and_condition_refuse_them(self) -> None:
        for command in (["fix"], ["condition", "--weld"]):
            for name, text, kind in (("m.obj", TRIANGLE, "an OBJ file"), ("m.stl", text_stl(), "an STL file")):
                self.assertIn(kind, self.daekit(*command, self.write(name, text), "out.dae", status=1).stderr)

    def test_a_faulty_mesh_of_a_robot_is_not_called_missing(self) -> None:
        for name, text, code in (
            ("m.dae", REPAIRABLE, "empty-library"),
            ("m.obj", TRIANGLE + "f 1 2 9\n", "index-range"),
            ("m.stl", text_stl()[:-11], "truncated"),
            ("lfs.stl", "version https://git-lfs.github.com/spec/v1\n", "invalid-mesh"),
        ):
            self.write("r.urdf", showing(self.write(name, text)))
            found = self.report("tree", "r.urdf", "--strict", status=1)["diagnostics"]
            self.assertEqual([(one["code"], one["file"]) for one in found], [(code, name)])
        self.write("r.urdf", showing("m.stl"))
        self.assertEqual(sorted(codes(self.report("tree", "r.urdf", "--keep-going"))), ["invalid-mesh", "truncated"])


class FaultyLibraries(MeshTest):
    def faults_with(self, library: str) -> tuple[list[tuple[str, int, int]], Any]:
        self.write("m.mtl", library)
        tree = self.report("tree", self.write("m.obj", PAINTED))
        return faults(tree), materials(tree)[0]["diffuse"][:3]

    def test_each_fault_has_its_line_and_leaves_the_rest(self) -> None:
        for library, line in (
            ("Kd 0 0 1\n" + RED, 1),
            (RED + "newmtl a\nKd 0 1 0\n", 3),
            (RED + "Ks 1 1\n", 3),
            ("newmtl a\nKd 1 0 0 0.5 0.5\n", 2),
            (RED + "map_Kd\n", 3),
            (RED + "Kz 1\n", 3),
        ):
            self.assertEqual(self.faults_with(library), ([("invalid-mesh", line, 1)], [1, 0, 0]), library)

    def test_what_is_only_passed_over_is_no_fault(self) -> None:
        self.assertEqual(self.faults_with(RED + "Ka spectral sun.rfl\nNi 1.5\n"), ([], [1, 0, 0]))
