// The index of paths, against a search that follows the rules word for word.
#include "mapping/import/nodes/paths.hpp"

#include <algorithm>
#include <deque>
#include <random>

#include "test/support/catch.hpp"

namespace test {
namespace {

struct Item {
  std::uint32_t parent;
  bool repeated;
  const daekit::nodes::SpeltScope* scope;
  std::string path;
};

bool is_within(const std::vector<Item>& items, std::uint32_t item, std::uint32_t ancestor) {
  while (item > ancestor) item = items[item].parent;
  return item == ancestor;
}

std::optional<std::uint32_t> search_plainly(const std::vector<Item>& items, std::uint32_t from,
                                            const std::string& path) {
  for (std::uint32_t instance = from;; instance = items[instance].parent) {
    if (instance != 0 && !items[instance].repeated) continue;
    for (const bool exactly : {true, false}) {
      for (std::uint32_t shared = from;; shared = items[shared].parent) {
        for (std::uint32_t item = 0; item < items.size(); ++item) {
          const std::string& own = items[item].path;
          const bool matches = exactly ? own == path : own.ends_with(path) || path.ends_with(own);
          if (matches && is_within(items, item, shared)) return item;
        }
        if (shared == instance) break;
      }
    }
    if (instance == 0) return std::nullopt;
  }
}

TEST_CASE("paths resolve in random trees as a plain search has it") {
  constexpr std::string_view names[] = {"a", "b", "ab"};
  std::size_t resolved = 0;
  std::size_t unresolved = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const auto name = [&] { return names[random() % 3]; };
    daekit::nodes::PathIndex index;
    std::map<std::string, daekit::nodes::PathIndex::Question> questions;
    for (int count = 0; count < 6; ++count) {
      std::string path;
      for (auto steps = 1 + random() % 3; steps > 0; --steps) (path += '/') += name();
      questions[path] = index.ask(path);
    }

    daekit::LoadedTree tree;
    std::deque<daekit::nodes::SpeltScope> scopes;
    std::vector<Item> items;
    std::vector<std::uint32_t> open;
    for (auto count = 1 + random() % 40; count > 0; --count) {
      for (; open.size() > 1 && random() % 5 < 2; open.pop_back()) tree.close(open.back());
      Item item{open.empty() ? 0 : open.back(), random() % 5 == 0, nullptr, "/"};
      if (!open.empty()) item.scope = items[item.parent].scope;
      if (random() % 4 == 0) item.scope = &scopes.emplace_back(daekit::nodes::SpeltScope{item.scope, name()});
      const std::string_view own = name();
      item.path += own;
      for (const auto* scope = item.scope; scope; scope = scope->parent) {
        item.path = std::string(1, '/').append(scope->name).append(item.path);
      }
      open.push_back(tree.open(item.parent, item.repeated));
      index.offer(open.back(), own, item.scope);
      items.push_back(item);
    }
    for (const std::uint32_t item : open) tree.close(item);

    std::size_t disagreements = 0;
    for (const auto& [path, question] : questions) {
      for (std::uint32_t from = 0; from < items.size(); ++from) {
        const auto expected = search_plainly(items, from, path);
        ++(expected ? resolved : unresolved);
        if (index.find(question, from, tree) != expected) ++disagreements;
      }
    }
    INFO("seed " << seed);
    REQUIRE(disagreements == 0);
  }
  CHECK(std::min(resolved, unresolved) > 100);
}

}  // namespace
}  // namespace test
