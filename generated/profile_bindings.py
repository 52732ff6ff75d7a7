"""The work of daekit-bindgen: staging a profile's schemas, running xsdcxx on them, and completing its code."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote, unquote
from xml.sax.saxutils import quoteattr

import generate
from profile_code import RUNTIME, Completion, Probe, literal
from profile_schema import XSD, Document, Failure, Node, Schemas

__all__ = ["Failure", "bindings_for"]

DATA = Path(__file__).parent
COLLADA_1_4 = "http://www.collada.org/2005/11/COLLADASchema"
BUILT_IN = {
    "http://www.collada.org/2008/03/COLLADASchema": "collada",
    "http://www.w3.org/XML/1998/namespace": "xml",
    "http://www.w3.org/1998/Math/MathML": "mathml",
}
# daekit's own support takes the place of libxsd's. Each option comes with the number of its arguments.
NEEDLESS_OPTIONS = {"--generate-polymorphic": 0, "--polymorphic-type-all": 0, "--polymorphic-type": 1}


def with_attribute(node: Node, name: str, value: str, tag: bytes = b"") -> bytes:
    """The node's start tag, or `tag`, with this attribute."""
    tag = re.sub(rb"""\s%s\s*=\s*("[^"]*"|'[^']*')""" % name.encode(), b"", tag or node.start_tag()[0])
    attribute = f" {name}={quoteattr(value)}".encode("ascii", "xmlcharrefreplace")
    return re.sub(rb"^<[^\s/>]+", lambda opening: opening[0] + attribute, tag)


class Staging:
    """Copies of the user's schemas and daekit's for one folder, with each import pointing into that folder."""

    def __init__(self) -> None:
        self.own: dict[str, Document] = {}
        self.built_in: dict[str, Document] = {}
        self.paths: dict[str, Path] = {}

    def add(self, schema: Path, includer_uri: str = "") -> str:
        """Returns the name of its copy."""
        if schema.name not in self.paths:
            self.paths[schema.name] = schema
            self.own[schema.name] = self.staged(schema, includer_uri)
        elif self.paths[schema.name].resolve() != schema.resolve():
            raise Failure(f"{schema} and {self.paths[schema.name]} would give bindings of the same name")
        return schema.name

    def staged(self, schema: Path, includer_uri: str) -> Document:
        document = Document(schema, schema.read_bytes())
        root = document.root
        tags = {}
        # A schema without a namespace takes that of the one that includes it, which xsdcxx sees only from there.
        if includer_uri and not document.uri:
            tags[root] = with_attribute(root, "targetNamespace", includer_uri)
            if not root.prefixes.get(""):
                tags[root] = with_attribute(root, "xmlns", includer_uri, tags[root])
        for link in root.children:
            if link.tag == "redefine":
                raise link.refusal("<xs:redefine>", "Include the schema, and derive types with new names.")
            if link.tag in ("import", "include"):
                target = self.target(link, (document.uri or includer_uri) if link.tag == "include" else "")
                tags[link] = with_attribute(link, "schemaLocation", quote(target))
        return Document(schema, document.changed(tags))

    def target(self, link: Node, includer_uri: str) -> str:
        namespace, location = link.get("namespace"), link.get("schemaLocation")
        if namespace in BUILT_IN:
            name = f"daekit_built_in_{BUILT_IN[namespace]}.xsd"
            if name not in self.built_in:
                self.built_in[name] = self.staged(DATA / f"{BUILT_IN[namespace]}.xsd", "")
            return name
        if namespace == COLLADA_1_4:
            raise Failure(f"{link.place}: this imports COLLADA 1.4, and daekit binds 1.5: import that instead")
        if not location or "://" in location:
            raise Failure(f"{link.place}: the {link.tag} needs a local schemaLocation; nothing is fetched")
        path = link.document.path.parent / unquote(location)
        if not path.is_file():
            raise Failure(f"{link.place}: there is no file {path}")
        name = self.add(path, includer_uri)
        if includer_uri and name in self.own and not self.own[name].uri:
            self.own[name] = self.staged(path, includer_uri)
        elif includer_uri and name in self.own and self.own[name].uri != includer_uri:
            raise link.refusal(f"the inclusion of {name} in a second namespace", "Give it a namespace, and import it.")
        return name

    def roots(self) -> dict[str, bytes]:
        """For each namespace, a schema that includes all of its files. Those that others import come first."""
        names: dict[str, list[str]] = {}
        for name, document in self.own.items():
            names[document.uri] = [*names.pop(document.uri, []), name]
        return {
            uri: (
                f'<schema xmlns="{XSD}"{" targetNamespace=" + quoteattr(uri) if uri else ""}>'
                + "".join(f'<include schemaLocation="{quote(name)}"/>' for name in included)
                + "</schema>"
            ).encode()
            for uri, included in names.items()
        }


class Generator:
    """Runs xsdcxx on the staged schemas."""

    def __init__(self, staging: Staging, namespace: str, passed_on: list[str]) -> None:
        program = shutil.which("xsdcxx") or shutil.which("xsd")
        if not program:
            raise Failure("CodeSynthesis XSD is not installed (Debian: xsdcxx)")
        if generate.unmatched_patterns(program):
            raise Failure(f"{program} writes other code than XSD 4.0, which daekit needs")
        self.program = program
        self.staging = staging
        self.options = ["--options-file", str(DATA / "common.options"), "--root-element-none"]
        self.options += ["--extern-xml-schema", "daekit_built_in_xml_schema.xsd"]
        for warning in ("F001", "F002", "T001", "T002"):  # Of anyType, anySimpleType, wildcards and substitutes.
            self.options += ["--disable-warning", warning]
        self.options += ["--include-regex", "%.*daekit_built_in_(.+)%<daekit/bindings/$1>%"]
        # The type of a global element has its name, also if a space in a path misleads the common rule.
        self.options += ["--anonymous-regex", "%.* ([^ /]+)%$1%"]
        self.options += ["--guard-prefix", namespace.replace("::", "_").upper()]
        for uri in sorted({document.uri for document in staging.own.values()}):
            self.options += ["--namespace-map", f"{uri}={namespace}"]
        if "--generate-ostream" in passed_on:  # xsdcxx expects this of the header that daekit has already made.
            self.options += ["--cxx-prologue", "#include <xsd/cxx/tree/std-ostream-operators.hxx>"]
        words = iter(passed_on)
        for word in words:
            for _ in range(NEEDLESS_OPTIONS.get(word, 0)):
                next(words, "")
            if word not in NEEDLESS_OPTIONS:
                self.options.append(word)

    def run(self, texts: dict[str, bytes], name: str, *options: str, is_quiet: bool = False) -> dict[str, str]:
        """The code for one of the user's schemas, whose texts are given. xsdcxx's messages are passed on."""
        with tempfile.TemporaryDirectory() as scratch:
            for file, text in (texts | {file: it.text for file, it in self.staging.built_in.items()}).items():
                Path(scratch, file).write_bytes(text)
            output = Path(scratch, "daekit_output")
            output.mkdir()
            command = [self.program, "cxx-tree", "--output-dir", str(output), *self.options, *options]
            done = subprocess.run([*command, f"{scratch}/{name}"], stderr=subprocess.PIPE, errors="replace")
            for file, path in self.staging.paths.items():
                done.stderr = re.sub(rf"(?m)^(\S*/)?{re.escape(file)}:", lambda _: f"{path}:", done.stderr)
            if done.returncode != 0 or not is_quiet:
                sys.stderr.write(done.stderr)
            if done.returncode != 0:
                raise Failure(f"xsdcxx cannot bind {self.staging.paths[name]}")
            return {path.name: path.read_text(encoding="utf-8") for path in output.iterdir()}


def extra_name_function(namespace: str, profile: str, uri: str, schemas: Schemas, bindings: str) -> str:
    """An element is that of the first schema's namespace, unless only another namespace has one of its name."""
    uris = {element.get("name"): element.document.uri for element in schemas.elements}
    uris |= {element.get("name"): uri for element in schemas.elements if element.document.uri == uri}
    others = "".join(
        f"element == {literal(name)} ? {literal(other)} : " for name, other in uris.items() if other != uri
    )
    return (
        "#include <daekit/document/extras.hpp>\n"
        f"namespace {namespace} {{\n"
        "/// Names an element of this profile for daekit::get_extra and its kin.\n"
        "inline ::daekit::ExtraName extra_name(::std::string element) {\n"
        f"  const char* const uri = {others}{literal(uri)};\n"
        f"  return {{{literal(profile)}, ::std::move(element), uri, &{bindings}}};\n"
        "}\n}\n"
    )


def probed(generator: Generator, schemas: Schemas, texts: dict[str, bytes], first: str) -> Probe:
    probe = Probe(schemas)
    marked = {name: probe.text_of(document) for name, document in generator.staging.own.items()}
    generator.run(texts, first, is_quiet=True)  # So that a fault is reported at its place in the user's own text.
    for name, document in generator.staging.own.items():
        probe.read(document, "".join(generator.run(marked, name, is_quiet=True).values()))
    return probe


def bindings_for(paths: list[Path], namespace: str, profile: str | None, passed_on: list[str]) -> dict[str, str]:
    """The code for these schemas, by the names of its files."""
    staging = Staging()
    names = list(dict.fromkeys(staging.add(path) for path in paths))
    texts = {name: document.text for name, document in staging.own.items()}
    schemas = Schemas(list(staging.own.values()), list(staging.built_in.values()))
    generator = Generator(staging, namespace, passed_on)
    probe = probed(generator, schemas, texts, names[0])
    schemas.refuse_unsupported()

    stems = [Path(name).stem for name in names]
    variable = "daekit_bindings_" + re.sub(r"\W", "_", stems[0], flags=re.ASCII)
    completion = Completion(probe, namespace, f"::{namespace}::{variable}")
    declaration = f"namespace {namespace} {{ extern const {RUNTIME}::ProfileBindings {variable}; }}"
    options = ["--hxx-prologue", "#include <daekit/bindings/profile_runtime.hpp>", "--hxx-prologue", declaration]
    ordered = schemas.ordered_types()
    for found in probe.classes.values():
        if found.complex_type in ordered:
            options += ["--ordered-type", f"{found.complex_type.document.uri}#{found.schema_name}"]

    files: dict[str, str] = {}
    for name in names:
        epilogue = []
        if profile and name == names[0]:
            function = extra_name_function(namespace, profile, staging.own[name].uri, schemas, completion.bindings)
            epilogue = [word for line in function.splitlines() for word in ("--hxx-epilogue", line)]
        code = generator.run(texts, name, *options, *epilogue)
        files |= completion.complete({file: generate.redirect(text) for file, text in code.items()})

    # The first source has the tables. Each of the others refers to them, so that they are linked with it.
    sources = [min(file for file in files if file.startswith(stem) and file.endswith(".cpp")) for stem in stems]
    files[sources[0]] += "".join(f"#include <{stem}.hpp>\n" for stem in stems[1:])
    files[sources[0]] += completion.tables(
        texts, staging.roots(), bool(staging.built_in), [staging.own[name] for name in names]
    )
    for number, source in enumerate(sources[1:]):
        files[source] += f"[[gnu::used]] static const void* const {variable}_{number} = &{completion.bindings};\n"
    return files
