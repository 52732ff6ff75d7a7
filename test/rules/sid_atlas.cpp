#include "semantics/sid_atlas.hpp"

#include <random>

#include "semantics/index.hpp"
#include "test/support/catch.hpp"

using namespace daekit;

namespace {

/// Nodes with a sid each, some nested, of which each instances the next or up to two others. A
/// chain is also instanced from outside.
std::vector<xml::Element*> grow_nodes(xml::Tree& tree, std::mt19937& random, bool is_chain) {
  constexpr unsigned count = 12;
  tree.root = &tree.create(tree.intern("COLLADA"));
  const bool is_acyclic = random() % 2 == 0;
  std::vector<xml::Element*> nodes;
  for (unsigned at = 0; at < count; ++at) {
    xml::Element* parent = is_chain || at == 0 || random() % 4 != 0 ? tree.root : nodes[random() % at];
    xml::Element& node = *nodes.emplace_back(&parent->add_child("node", parent->first_child()));
    node.set_attribute("id", "n" + std::to_string(at));
    node.add_child("translate").set_attribute("sid", std::to_string(random() % (is_chain ? 6 : 20)));
    for (auto instances = is_chain ? 1 : random() % 3; instances > 0; --instances) {
      const auto target = is_chain ? at + 1 : (is_acyclic ? at + 1 : 0) + random() % (2UL * count);
      node.add_child("instance_node").set_attribute("url", "#n" + std::to_string(target));
    }
  }
  for (unsigned user = 0; is_chain && user < 3; ++user) {
    tree.root->add_child("instance_node", tree.root->first_child())
        .set_attribute("url", "#n" + std::to_string(user == 0 ? 0 : random() % count));
  }
  return nodes;
}

}  // namespace

TEST_CASE("an atlas of sids agrees with the search, and has every answer on a chain") {
  std::mt19937 random(5);
  const Origin origin;
  for (int round = 0; round < 2000; ++round) {
    xml::Tree tree;
    const std::vector<xml::Element*> nodes = grow_nodes(tree, random, round < 20);
    const Index index(tree, origin);
    SidAtlas atlas(*tree.root, [&](const xml::Element& element) {
      return index.follow(element.attribute("url"), element).element;
    });
    for (const xml::Element* scope : nodes) {
      for (int number = 0; number < 20; ++number) {
        const std::string sid = std::to_string(number);
        const auto known = atlas.find(*scope, sid);
        if (known ? *known != index.find_sid(*scope, sid) : round < 20) FAIL(round << ' ' << sid);
      }
    }
  }
  SUCCEED();
}
