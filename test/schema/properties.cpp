// Xerces is the judge: of documents grown at random from the tables, and of damaged ones after their repair.
#include <random>

#include "schema/mending.hpp"
#include "test/schema/documents.hpp"
#include "test/support/files.hpp"

namespace {

using namespace daekit;

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  /// A valid document that takes random paths through the content models.
  std::unique_ptr<xml::Tree> grow(Schema schema) {
    auto tree = std::make_unique<xml::Tree>();
    tree->root = &tree->create(tree->intern("COLLADA", schema::namespace_of(schema)));
    fill(*tree->root, *schema::global_element(schema, "COLLADA"), schema, 0);
    return tree;
  }

  void mutate(xml::Tree& tree) {
    std::vector<xml::Element*> all;
    xml::walk(*tree.root, [&](xml::Element& element) {
      if (element.parent()) all.push_back(&element);
      return true;
    });
    if (all.empty()) return;
    xml::Element& element = *all[below(all.size())];
    xml::Element& other = *all[below(all.size())];
    const auto attributes = element.attributes();
    const xml::Name* attribute =
        attributes.empty() ? tree.intern("sid") : attributes[below(attributes.size())].name;
    switch (below(14)) {
      case 0:
        return element.detach();
      case 1:
        return element.parent()->insert(tree.copy(element), &element);
      case 2:
        return element.parent()->insert(element, element.parent()->first_child());
      case 3:
        return other.insert(tree.copy(element), other.first_child());
      case 4:
        return element.rename(other.name());
      case 5:
        return element.rename(std::string(element.name()) + "s");
      case 6:
        return element.set_namespace(below(2) == 0 ? "" : "urn:other", "");
      case 7:
        return element.remove_attribute(attribute);
      case 8:
        return spoil(element, odd_attribute(tree));
      case 9:
        while (element.first_child()) element.first_child()->detach();
        return;
      case 10:
      case 11:
        return spoil(element, attribute);
      default:
        return element.set_text(odd_value());
    }
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::string odd_value() {
    static const std::vector<std::string> values{"",
                                                 " ",
                                                 "0",
                                                 "-0",
                                                 "+1",
                                                 "-1",
                                                 "256",
                                                 "1.0",
                                                 "1,5",
                                                 "1e999",
                                                 "1e",
                                                 ".",
                                                 "nan",
                                                 "NaN",
                                                 "-INF",
                                                 "1.#QNAN",
                                                 "99999999999999999999",
                                                 "-9223372036854775809",
                                                 "1 2",
                                                 "1,2,3",
                                                 "1 2 3 4",
                                                 "TRUE",
                                                 " true ",
                                                 "a b",
                                                 "a:b",
                                                 ":",
                                                 "é×",
                                                 "😀",
                                                 "id-1",
                                                 "#",
                                                 "#a#b",
                                                 "%",
                                                 "%zz",
                                                 "a[1]",
                                                 "//[",
                                                 "http://",
                                                 "http://a:b/",
                                                 "C:\\a b\\c.png",
                                                 "file:",
                                                 "?",
                                                 "./a",
                                                 "a/b(1)(2)",
                                                 "a/b.X",
                                                 "a//b",
                                                 "x@y",
                                                 "0F",
                                                 "abc",
                                                 "z_up",
                                                 " NONE",
                                                 "2019-02-29T00:00:00",
                                                 "2020-02-29T24:00:00Z",
                                                 "2020-01-01T00:00:00+14:01",
                                                 "0000-01-01T00:00:00",
                                                 "2020-01-01T00:00:00.",
                                                 "1/2/03"};
    return values[below(values.size())];
  }

  void spoil(xml::Element& element, const xml::Name* attribute) {
    element.set_attribute(attribute, attribute->uri == xsi_namespace ? "true" : odd_value());
  }

  const xml::Name* odd_attribute(xml::Tree& tree) {
    const std::vector<const xml::Name*> names{tree.intern("id"),
                                              tree.intern("Name"),
                                              tree.intern("colour"),
                                              tree.intern("hue", "urn:other", "o"),
                                              tree.intern("base", xml_namespace_uri, "xml"),
                                              tree.intern("lang", xml_namespace_uri, "xml"),
                                              tree.intern("type", xsi_namespace, "xsi"),
                                              tree.intern("nil", xsi_namespace, "xsi")};
    return names[below(names.size())];
  }

  std::string value(const schema::Slot& slot) {
    if (slot.type.primitive == schema::Primitive::id) return "id-" + std::to_string(++ids_);
    if (slot.type.primitive == schema::Primitive::idref) return "id-1";
    if (const auto choices = slot.type.choices(); !choices.empty())
      return std::string(choices[below(choices.size())].view());
    return schema::neutral_value(slot);
  }

  void fill(xml::Element& element, const schema::ElementRule& rule, Schema schema, int depth) {
    const schema::Type& type = rule.type();
    element.set_namespace(schema::namespace_of(rule, schema), "");
    for (const schema::AttributeRule& attribute : type.attributes()) {
      if (attribute.in_xml_namespace || (!attribute.required && attribute.name() != "id" && below(2) == 0))
        continue;
      element.set_attribute(attribute.name(), value({element, attribute.name(), attribute.value(), {}}));
    }
    if (type.content == schema::Content::value)
      element.set_text(value({element, rule.name(), type.value(), {}}));
    if (type.content == schema::Content::open) element.add_child("setting").set_text("1");
    std::size_t wanted = depth == 0 ? 5 : depth > 7 ? 0 : below(4);
    for (schema::State state = 0; wanted > 0 || !type.is_final(state); wanted -= wanted > 0 ? 1 : 0) {
      std::vector<const schema::ElementRule*> possible;
      for (const schema::ElementRule& child : type.children()) {
        const schema::State next = type.next(state, child);
        const bool endless = depth > 7 && child.name() == rule.name();
        if (next != schema::rejected && !endless && (wanted > 0 || next != state)) possible.push_back(&child);
      }
      if (possible.empty()) break;
      const schema::ElementRule& child = *possible[below(possible.size())];
      fill(element.add_child(child.name()), child, schema, depth + 1);
      state = type.next(state, child);
    }
  }

  std::mt19937 random_;
  int ids_ = 0;
};

void check_left_alone(const std::string& text, bool pedantic) {
  Parsed parsed = test::parse(text, pedantic);
  const std::string before = xml::serialise(*parsed.tree);
  REQUIRE_THAT(test::complaints(*parsed.tree, pedantic), Catch::Equals(""));
  REQUIRE_THAT(test::listing(test::mend(parsed)), Catch::Equals(""));
  REQUIRE(xml::serialise(*parsed.tree) == before);
}

/// Returns whether the mutations made the document invalid.
bool check_mutated(xml::Tree& tree, unsigned seed, bool pedantic) {
  Mutator mutator(seed);
  for (unsigned count = 0; count <= seed % 4 * (seed % 3); ++count) mutator.mutate(tree);
  const std::string text = xml::serialise(tree);
  INFO("seed " << seed << '\n' << text);
  Parsed parsed = test::parse(text, pedantic);
  const Diagnostics errors = test::explain(parsed);
  const Diagnostics changes = test::mend(parsed);
  INFO(test::listing(errors) << test::listing(changes));
  REQUIRE(errors.empty() == parsed.faults.empty());
  // Only xsi: and xml: attributes, which the tables do not describe, may go unexplained or be moved
  // needlessly.
  if (text.find(" xsi:") == std::string::npos && text.find(" xml:") == std::string::npos) {
    // Xerces does not look as deep into open content as other validators do, and the repair serves them all.
    const bool moved = test::listing(changes).find("to the namespace") != std::string::npos;
    REQUIRE((moved || changes.empty() == parsed.faults.empty()));
    REQUIRE_THAT(test::errors(errors), !Catch::VectorContains(std::string("schema-violation")));
  }
  check_left_alone(xml::serialise(*parsed.tree), pedantic);
  return !parsed.faults.empty();
}

}  // namespace

TEST_CASE("documents grown from the tables are valid, and are valid again after damage and repair") {
  constexpr unsigned rounds = 1000;
  unsigned broken = 0;
  for (unsigned seed = 0; seed < rounds; ++seed) {
    const auto schema = static_cast<Schema>(seed % 5 % 3);
    const bool pedantic = schema == Schema::collada_1_5_pedantic;
    const auto tree = Mutator(seed).grow(schema);
    INFO("seed " << seed);
    check_left_alone(xml::serialise(*tree), pedantic);
    broken += check_mutated(*tree, seed, pedantic) ? 1 : 0;
  }
  CHECK(broken > rounds / 2);
}

TEST_CASE("the fixtures are valid after damage and repair") {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::directory_iterator(test::project_path("test/fixtures/codes"))) {
    if (entry.path().extension() == ".dae") paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  unsigned seed = 0;
  for (const auto& path : paths) {
    INFO(path);
    Reporter reporter;
    const Parsed parsed = parse_collada(test::read_bytes(path), {}, reporter);
    if (!parsed.tree || !parsed.schema || !parsed.tree->root->is("COLLADA")) continue;
    for (int round = 0; round < 3; ++round) check_mutated(*parsed.tree, seed++, false);
  }
  CHECK(seed >= 50);
}
