// Properties of typed extras, over the schemas and the document that random_profile.py makes up.
#include <algorithm>
#include <daekit/document.hpp>
#include <fstream>
#include <random>
#include <random_main.hpp>

#include "bindings/bind.hpp"
#include "bindings/provenance.hpp"
#include "document/technique_content.hpp"
#include "test/profiles/any_extra.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"
#include "xml/numbers.hpp"

namespace {

using namespace daekit;

const std::filesystem::path random_folder = RANDOM_PROFILE_DIR;

Technique& technique_of(collada::node_type& node) { return node.extra().at(0).technique().at(0); }

ExtraName name_in(const Technique& technique) {
  return made_up::extra_name(std::string(TechniqueContent(technique).root().first_child()->name()));
}

test::AnyExtra extra_in(const Technique& technique) {
  test::AnyExtra extra = test::get_any_extra(technique, name_in(technique));
  INFO(technique.content() << '\n' << test::listing(extra.faults));
  REQUIRE(extra.value);
  return extra;
}

/// What the classes write, before any of the source is put back.
const xml::Element& as_written(xml::Tree& tree, const test::AnyExtra& extra, const ExtraName& name) {
  return *to_tree(tree, name.uri, name.element, BulkLists::copy, [&](xercesc::DOMElement& element) {
            extra.write(element);
          }).root;
}

std::string listing(const xml::Element& element) {
  std::vector<std::string> attributes;
  for (const auto& [name, value] : element.attributes())
    attributes.push_back(std::string(name->local).append("=").append(value));
  std::sort(attributes.begin(), attributes.end());
  std::string text = unprefixed_qname(element.full_name().uri, element.name()) + '[';
  for (const std::string& attribute : attributes) text += (text.back() == '[' ? "" : ";") + attribute;
  text += "](";
  if (element.bound && is_nil(*element.bound)) {
    text += "nil";
  } else {
    text += xml::content_of(element);
    for (const xml::Element& child : element.children()) text.append(listing(child)).append(child.tail());
  }
  std::replace(text.begin(), text.end(), qname_start, '{');
  std::replace(text.begin(), text.end(), qname_middle, '}');
  return text + ')';
}

std::string listing_of(const Technique& technique) {
  xml::Tree tree;
  return listing(as_written(tree, extra_in(technique), name_in(technique)));
}

std::vector<xml::Element*> elements_below(xml::Element& root) {
  std::vector<xml::Element*> elements;
  xml::walk(root, [&](xml::Element& element) {
    if (&element != &root) elements.push_back(&element);
    return true;
  });
  return elements;
}

struct RandomProfile {
  Document document = *read_document(random_folder / "random.dae", {.strict = true});
  collada::library_nodes_type::node_sequence& nodes = document.edit().library_nodes().at(0).node();
  std::mt19937 chance{1};
};

}  // namespace

TEST_CASE_METHOD(RandomProfile, "the classes hold every value, name and text, in order") {
  std::ifstream expected(random_folder / "random.txt");
  REQUIRE(nodes.size() > 300);
  for (collada::node_type& node : nodes) {
    std::string line;
    std::getline(expected, line);
    INFO(technique_of(node).content());
    CHECK(listing_of(technique_of(node)) == line);
  }
}

TEST_CASE_METHOD(RandomProfile, "getting and then setting an extra changes nothing") {
  const std::string before = *to_xml(document);
  for (collada::node_type& node : nodes) {
    const std::string content = technique_of(node).content();
    test::set_any_extra(node, name_in(technique_of(node)), extra_in(technique_of(node)));
    CHECK(technique_of(node).content() == content);
  }
  CHECK(*to_xml(document) == before);
}

TEST_CASE_METHOD(RandomProfile, "an extra that is set on another node means the same in either version") {
  std::vector<std::string> meanings;
  for (collada::node_type& node : nodes) {
    const Technique original = technique_of(node);
    meanings.push_back(listing_of(original));
    node.extra().clear();
    test::set_any_extra(node, name_in(original), extra_in(original));
    CHECK(technique_of(node).content() ==
          xml::serialise_content(TechniqueContent(original).root(), collada_1_5_namespace));
  }
  for (const ColladaVersion version : {ColladaVersion::v1_4, ColladaVersion::v1_5}) {
    Document again = *read_document(Input::memory(*to_xml(document, {.version = version})));
    for (std::size_t at = 0; collada::node_type & node : again.edit().library_nodes().at(0).node())
      CHECK(listing_of(technique_of(node)) == meanings.at(at++));
  }
}

TEST_CASE_METHOD(RandomProfile, "an extra that remembers no source is written validly, and means the same") {
  for (collada::node_type& node : nodes) {
    const ExtraName name = name_in(technique_of(node));
    const test::AnyExtra extra = extra_in(technique_of(node));
    xml::Tree tree;
    const xml::Element& written = as_written(tree, extra, name);
    const std::string meaning = listing(written);
    xml::walk(written, [](const xml::Element& element) {
      if (element.bound)
        detail::Hidden::set_provenance(*element.bound,
                                       {{}, nullptr, is_nil(*element.bound), std::string(element.name())});
      return true;
    });
    test::set_any_extra(node, name, extra);
    CHECK(listing_of(technique_of(node)) == meaning);
  }
  CHECK(test::errors(to_xml(document).diagnostics()).empty());
}

TEST_CASE_METHOD(RandomProfile, "editing one text changes that text alone") {
  std::size_t edits = 0;
  for (collada::node_type& node : nodes) {
    const ExtraName name = name_in(technique_of(node));
    const test::AnyExtra extra = extra_in(technique_of(node));
    xml::Tree tree;
    std::vector<xs::string*> texts;
    xml::walk(as_written(tree, extra, name), [&](const xml::Element& element) {
      const auto* text = dynamic_cast<const xs::string*>(element.bound);
      if (text && !is_nil(*text)) texts.push_back(const_cast<xs::string*>(text));
      return true;
    });
    if (texts.empty()) continue;
    xs::string& text = *texts[chance() % texts.size()];
    const TechniqueContent expected(technique_of(node));
    for (xml::Element* element : elements_below(expected.root())) {
      if (element->line == text.source_position().line && element->column == text.source_position().column)
        element->set_text("edited");
    }
    text.assign("edited");
    test::set_any_extra(node, name, extra);
    CHECK(technique_of(node).content() == xml::serialise_content(expected.root(), collada_1_5_namespace));
    ++edits;
  }
  CHECK(edits > 0);
}

TEST_CASE_METHOD(RandomProfile, "an element that the schema lacks is an error wherever it is") {
  for (collada::node_type& node : nodes) {
    const ExtraName name = name_in(technique_of(node));
    const TechniqueContent content(technique_of(node));
    std::vector<xml::Element*> parents = elements_below(content.root());
    std::erase_if(parents, [](const xml::Element* open) { return open->full_name().prefix == "w"; });
    xml::Element& parent = *parents[chance() % parents.size()];
    parent.add_child("stranger", chance() % 2 == 0 ? parent.first_child() : nullptr);
    content.store_in(technique_of(node));
    INFO(technique_of(node).content());
    const test::AnyExtra extra = test::get_any_extra(technique_of(node), name);
    REQUIRE_FALSE(extra.faults.empty());
    CHECK(extra.faults.front().code == "invalid-extra");
    CHECK(extra.faults.front().location.line == parent.line);
  }
}
