#include <daekit/bindings/msim_extra.hpp>
#include <daekit/bindings/order.hpp>
#include <daekit/document/extras.hpp>
#include <daekit/document/read.hpp>
#include <daekit/document/write.hpp>
#include <xercesc/dom/DOM.hpp>

#include "support/text.hpp"
#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"
#include "xml/numbers.hpp"
#include "xml/parser/parse.hpp"

using namespace daekit;
using test::Codes;

namespace {

Document read_text(const std::string& text) { return *read_document(Input::memory(text), {.strict = true}); }

Parsed parse_text(const std::string& text) {
  Reporter reporter;
  return parse_collada(text, {}, reporter);
}

/// The names of the children of the element with the id `n`, as they are written, each with its sid.
std::string written_children(const Document& document) {
  const Parsed parsed = parse_text(*to_xml(document));
  std::string names;
  xml::for_each_element(*parsed.tree->root, [&](const xml::Element& element) {
    if (!element.parent() || element.parent()->attribute("id") != "n") return;
    names.append(names.empty() ? "" : " ").append(element.name()).append(element.attribute("sid"));
  });
  return names;
}

bool same_value(std::string_view a, std::string_view b) {
  std::vector<double> first;
  std::vector<double> second;
  return split_words(a) == split_words(b) ||
         (parse_numbers(a, first) && parse_numbers(b, second) && first == second);
}

/// What of `before` is not in `after`; empty if nothing.
std::string lost_from(const xml::Element& before, const xml::Element* after) {
  std::string path = locate(before).element;
  if (!after || before.name() != after->name() || before.full_name().uri != after->full_name().uri)
    return path;
  if (!same_value(content_of(before), content_of(*after))) return path + "/text()";
  for (const auto& [name, value] : before.attributes()) {
    if (name->uri.empty() && !same_value(value, after->attribute(name->local)))
      return path + "/@" + std::string(name->local);
  }
  const xml::Element* twin = after->first_child();
  for (const xml::Element& child : before.children()) {
    if (std::string lost = lost_from(child, twin); !lost.empty()) return lost;
    twin = twin->next();
  }
  return {};
}

ExtraName skip_extra() { return {"MSim", "msim_skip", "urn:daekit:msim-extra:1"}; }

}  // namespace

TEST_CASE("elements are found by id, URL and sidref, with their positions, before and after an edit") {
  Document document = read_text(test::with_nodes(
      "<node id='n'>\n <instance_geometry url='#g'/><instance_node sid='i' url='#leg'/></node>",
      test::geometry() +
          "<library_nodes><node id='leg'><node><node sid='a.b' name='deep'/></node>"
          "<node sid='a.b' name='near'><translate sid='t'>1 2 3</translate></node></node></library_nodes>"));
  if (GENERATE(false, true)) static_cast<void>(document.edit());
  const auto& instance = document.find<collada::node_type>("n")->instance_geometry().at(0);
  CHECK(document.follow<collada::geometry_type>(instance.url()) == document.find("g"));
  CHECK(document.find<collada::float_array_type>("a")->at(3) == 1);
  CHECK_FALSE(document.find<collada::node_type>("g"));
  CHECK_FALSE(document.find("none"));
  CHECK(*document.find_sidref<collada::node_type>("s/i/a.b")->name() == "near");
  CHECK(document.find_sidref<collada::translate_type>("n/a.b/t")->at(2) == 3);
  CHECK_FALSE(document.find_sidref("n/none"));
  CHECK(instance.source_position().column == 2);
  CHECK(document.locate(instance.url()) ==
        Location{"<memory>", 4, 2,
                 "/COLLADA/library_visual_scenes/visual_scene[@id='s']/node[@id='n']/instance_geometry"});
}

TEST_CASE("a URL is followed into another document, and on from there") {
  const test::ScratchFolder folder;
  folder.write(
      "part.dae",
      test::collada(test::geometry() +
                    "<library_nodes><node id='n'><instance_geometry url='#g'/></node></library_nodes>"));
  const auto document = read_document(
      folder.write("main.dae", test::with_nodes("<node id='g'><instance_node url='part.dae#n'/></node>")),
      {.external_files = true});
  const auto* part = document->follow<collada::node_type>(
      document->find<collada::node_type>("g")->instance_node().at(0).url());
  REQUIRE(part);
  CHECK(document->follow<collada::geometry_type>(part->instance_geometry().at(0).url()));
  CHECK(document->locate(*part).file == (folder / "part.dae").string());
}

TEST_CASE("reading and writing loses nothing of any valid fixture") {
  int compared = 0;
  for (const char* folder : {"examples", "test/fixtures"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::project_path(folder))) {
      if (entry.path().extension() != ".dae") continue;
      const auto document = read_document(entry.path(), {.strict = true});
      if (!document || document->source_version() != "1.5.0") continue;
      INFO(entry.path());
      CHECK(lost_from(*parse_text(test::read_bytes(entry.path())).tree->root,
                      parse_text(*to_xml(*document)).tree->root)
                .empty());
      ++compared;
    }
  }
  CHECK(compared > 20);
}

TEST_CASE("numbers and foreign content are written exactly") {
  const std::string foreign =
      "\n  <x:a xmlns:x=\"urn:x\" x:b=\"&lt;1&#10;\">one <!-- two --><c xmlns=\"\"/> &amp;</x:a>\n";
  const std::string written = *to_xml(read_text(test::with_nodes(
      "<node><translate>0.30000000000000004 5e-324 -0</translate><extra><technique profile='p'>" + foreign +
      "</technique></extra></node>")));
  CHECK_THAT(written, Catch::Contains(">0.30000000000000004 5e-324 -0<") &&
                          Catch::Contains(">" + foreign + "</technique>"));

  Document document;
  document.edit().asset().unit(collada::asset_unit());
  document.edit().asset().unit()->meter(0.1 + 0.2);
  CHECK(read_text(*to_xml(document)).root().asset().unit()->meter() == 0.1 + 0.2);
}

TEST_CASE("text and integers are bound exactly, and an integer past 64 bits becomes the nearest") {
  const std::string name = "long enough for a block: \u00E9\u20AC\U0001F600";
  const Document document = read_text(test::collada(
      "<library_geometries><geometry name='" + name +
      "'><mesh><source id='s'>"
      "<int_array count=' +1 ' minInclusive='-99999999999999999999' "
      "maxInclusive='9007199254740993'>1</int_array>"
      "</source><vertices id='v'><input semantic='POSITION' source='#s'/></vertices></mesh></geometry>"
      "</library_geometries>"));
  const auto& geometry = document.root().library_geometries().at(0).geometry().at(0);
  const auto& array = *geometry.mesh()->source().at(0).int_array();
  CHECK(*geometry.name() == name);
  CHECK(+array.count() == 1);
  CHECK(array.minInclusive() == std::numeric_limits<long long>::min());
  CHECK(array.maxInclusive() == 9007199254740993);
}

TEST_CASE("dates are written as they were read") {
  for (const std::string date : {"2026-02-03T04:05:06.1234567Z", "0987-12-31T23:59:59-00:30",
                                 "-0044-03-15T12:00:00+05:45", "12026-01-01T00:00:00"}) {
    std::string text = test::collada("");
    text.replace(text.find("2020"), 20, date);
    CHECK_THAT(*to_xml(read_text(text)), Catch::Contains("<created>" + date + "</created>"));
  }
}

TEST_CASE("children keep their order through push_back, append and erase") {
  Document document =
      read_text(test::with_nodes("<node id='n'><rotate sid='A'>0 0 1 1</rotate><translate sid='B'>1 0 "
                                 "0</translate><rotate sid='C'>0 0 1 2</rotate><node/></node>"));
  auto& node = *document.edit<collada::node_type>("n");
  collada::translate_type step;
  step.assign({1, 2, 3});
  collada::scale_type size;
  size.assign({2, 2, 2});
  SECTION("push_back") {
    node.extra().push_back(collada::extra_type());
    node.extra().back().technique().push_back(Technique("p"));
    node.node().push_back(collada::node_type());
    node.translate().push_back(step);
    CHECK(written_children(document) == "rotateA translateB rotateC translate node node extra");
  }
  SECTION("append") {
    append(node, node.translate(), step);
    append(node, node.scale(), size);
    append(node, node.translate(), step);
    CHECK(written_children(document) == "rotateA translateB rotateC translate scale translate node");
  }
  SECTION("erase") {
    node.rotate().erase(node.rotate().begin());
    node.node().clear();
    CHECK(written_children(document) == "translateB rotateC");
  }
}

TEST_CASE("an inserted transform comes just before the one that it was inserted before") {
  Document document =
      read_text(test::with_nodes("<node id='n'><translate sid='A'>1 0 0</translate><rotate>0 0 1 "
                                 "1</rotate><translate sid='B'>2 0 0</translate></node>"));
  auto& node = *document.edit<collada::node_type>("n");
  collada::translate_type step(NumberList<double>{0, 0, 0});
  step.sid("Z");
  node.translate().insert(node.translate().begin() + GENERATE(0, 1), step);
  const bool first = node.translate()[0].sid() == step.sid();
  const std::string wanted =
      first ? "translateZ translateA rotate translateB" : "translateA rotate translateZ translateB";
  CHECK(written_children(document) == wanted);
  CHECK(written_children(Document(document)) == wanted);
}

TEST_CASE("erasing an appended transform moves no other, and writing changes nothing") {
  Document document = read_text(test::with_nodes("<node id='n'/>"));
  auto& node = *document.edit<collada::node_type>("n");
  append(node, node.translate(), collada::translate_type(NumberList<double>{1, 0, 0})).sid("A");
  append(node, node.rotate(), collada::rotate_type(NumberList<double>{0, 0, 1, 90}));
  append(node, node.translate(), collada::translate_type(NumberList<double>{2, 0, 0})).sid("B");
  node.translate().erase(node.translate().begin());
  const auto record = node.content_order();
  CHECK(written_children(document) == "rotate translateB");
  CHECK(node.content_order() == record);
}

TEST_CASE("an invalid document is refused, and nothing is written") {
  const test::ScratchFolder folder;
  Document document;
  CHECK(write_document(document, folder / "empty.dae"));
  CHECK(test::errors(write_document(document, folder / "none/a.dae").diagnostics()) == Codes{"cannot-write"});

  document.edit().library_nodes().push_back(collada::library_nodes_type());
  CHECK(test::errors(write_document(document, folder / "a.dae").diagnostics()) == Codes{"empty-library"});
  CHECK_FALSE(std::filesystem::exists(folder / "a.dae"));
  CHECK(write_document(document, folder / "a.dae", {.validate = false}));

  document.edit().library_nodes().clear();
  document.edit().extra().push_back(collada::extra_type());
  auto& techniques = document.edit().extra().back().technique();
  techniques.push_back(Technique("MSim", "<msim_skip/>"));
  CHECK(test::errors(to_xml(document).diagnostics()) == Codes{"invalid-extra"});
  techniques.back().content("<open>");
  CHECK(test::errors(to_xml(document, {.validate = false}).diagnostics()) == Codes{"cannot-bind"});
}

TEST_CASE("attachments go beside a .dae and into a .zae, and stay with the archive's document") {
  const test::ScratchFolder folder;
  Document document;
  attach_file(document, "maps/wood.png", "grain");
  CHECK_THROWS_AS(attach_file(document, "maps/../../wood.png", ""), std::invalid_argument);
  REQUIRE(write_document(document, folder / "a.dae"));
  CHECK(test::read_bytes(folder / "maps/wood.png") == "grain");

  REQUIRE(write_document(document, folder / "a.zae"));
  const std::string first = test::read_bytes(folder / "a.zae");
  CHECK_THAT(first, Catch::StartsWith("PK") && Catch::Contains("maps/wood.png"));
  REQUIRE(write_document(*read_document(folder / "a.zae"), folder / "a.zae"));
  CHECK(test::read_bytes(folder / "a.zae") == first);
}

TEST_CASE("typed extras are got, replaced and added beside other content") {
  Document document = read_text(test::with_nodes(
      "<node id='n'><extra><technique profile='MSim'><keep/><msim_skip to='a'/></technique></extra></node>"
      "<node id='bare'/>"));
  auto& node = *document.edit<collada::node_type>("n");
  CHECK((*get_extra<msim::skip_type>(node, skip_extra()))->to() == "a");
  CHECK_FALSE(*get_extra<msim::skip_type>(*document.find<collada::node_type>("bare"), skip_extra()));

  set_extra(node, skip_extra(), msim::skip_type("b"));
  add_extra(node, skip_extra(), msim::skip_type("c"));
  set_extra(*document.edit<collada::node_type>("bare"), skip_extra(), msim::skip_type("d"));
  const Document again = read_text(*to_xml(document));
  std::string targets;
  for (const auto& skip : *get_extras<msim::skip_type>(again, skip_extra())) targets += skip.to();
  CHECK(targets == "bcd");
  CHECK_THAT(node.extra().at(0).technique().at(0).content(), Catch::StartsWith("<keep/>"));

  CHECK(test::errors(
            get_extra<msim::skip_type>(Technique("MSim", "<msim_skip/>"), skip_extra()).diagnostics()) ==
        Codes{"invalid-extra"});
}

TEST_CASE("without a schema, an element that the class has no place for is still an error") {
  const auto found =
      get_extra<msim::skip_type>(Technique("p", "<item to='a'><more/></item>"), {"p", "item", ""});
  REQUIRE(test::errors(found.diagnostics()) == Codes{"cannot-bind"});
  CHECK_THAT(found.diagnostics().front().message, Catch::Contains("<more>"));
}

TEST_CASE("an extra is found by its id at any depth") {
  const Document document =
      read_text(test::collada("<extra><technique profile='p'><list><item id='one' to='a'/><item id='two' "
                              "to='b'/></list></technique></extra>"));
  const ExtraName item{"p", "item", "urn:daekit:msim-extra:1"};
  CHECK((*find_extra<msim::skip_type>(document, item, "two"))->to() == "b");
  CHECK_FALSE(*find_extra<msim::skip_type>(document, item, "three"));
}

namespace {

struct HandWritten {};

void operator<<(xercesc::DOMElement& element, const HandWritten&) {
  xs::detail::write_text(xs::detail::create_attribute("plain", element), "1");
  element.setAttributeNS(u"urn:other", u"o:marked", u"2");
  element.appendChild(element.getOwnerDocument()->createTextNode(u"text"));
}

}  // namespace

TEST_CASE("a hand-written serialiser of an extra has the whole DOM") {
  collada::node_type node;
  add_extra(node, {.profile = "p", .element = "own"}, HandWritten());
  const std::string& content = node.extra().at(0).technique().at(0).content();
  for (const char* part : {R"(plain="1")", R"(o:marked="2")", "urn:other", ">text</own>"})
    CHECK_THAT(content, Catch::Contains(part));
}
