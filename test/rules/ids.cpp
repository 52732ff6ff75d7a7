#include "semantics/ids.hpp"

#include "test/support/catch.hpp"

using namespace daekit;

TEST_CASE("An id or a local URL names the first element that has the id") {
  xml::Tree tree;
  xml::Element& root = *(tree.root = &tree.create(tree.intern("COLLADA")));
  const auto add = [](xml::Element& parent, std::string_view id) {
    xml::Element& node = parent.add_child("node");
    node.set_attribute("id", id);
    return &node;
  };
  const xml::Element* first = add(root, "twice");
  add(root, "twice");
  const xml::Element* padded = add(root, " padded\n");
  const xml::Element* spaced = add(root, "a b");
  const xml::Element* unescaped = add(root, "c%20d");
  add(root, "c d");
  add(root, "");
  xml::Element& technique = root.add_child("extra").add_child("technique");
  technique.set_attribute("profile", "other");
  add(technique, "foreign");
  const IdTable<const xml::Element> ids(root);

  CHECK(ids.find("twice") == first);
  CHECK(ids.follow(" #twice ") == first);
  CHECK(ids.find("padded") == padded);
  CHECK(ids.follow("#a%20b") == spaced);
  CHECK(ids.follow("#c%20d") == unescaped);
  CHECK(ids.find("a%20b") == nullptr);
  for (const char* url : {"", "#", "twice", "other.dae#twice", "#Twice", "#foreign"}) {
    CAPTURE(url);
    CHECK(ids.follow(url) == nullptr);
  }
}
