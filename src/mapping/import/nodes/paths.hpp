// Resolves paths as the file spells them, in time that is near linear in links and paths.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapping/import/common/loaded_tree.hpp"

namespace daekit::nodes {

/// A sublinkage under the name that the file gives it.
struct SpeltScope {
  const SpeltScope* parent;  ///< Null: the top level.
  std::string_view name;
};

/// The sanitised names in a path.
[[nodiscard]] std::vector<std::string> path_steps(std::string_view path);

/// First `ask` for each path, then `offer` each candidate in depth-first order, then `find`.
class PathIndex {
 public:
  using Question = std::uint32_t;

  Question ask(std::string_view path);
  void offer(std::uint32_t element, std::string_view name, const SpeltScope* scope);
  /// In the innermost instance around `from` that has candidates: those with exactly this path, else those
  /// where one path is the tail of the other; of these the nearest to `from` in the tree, then the first.
  [[nodiscard]] std::optional<std::uint32_t> find(Question question, std::uint32_t from,
                                                  const LoadedTree& tree) const;

 private:
  /// A trie of the paths that were asked for, last name first.
  struct Tail {
    std::uint32_t shorter = 0;
    bool asked = false;
    std::map<std::string, std::uint32_t, std::less<>> longer;
    std::vector<std::uint32_t> equal;   ///< The candidates with this path.
    std::vector<std::uint32_t> ending;  ///< If `asked`, those with a longer path that ends in it.
  };
  std::vector<Tail> tails_{1};
};

}  // namespace daekit::nodes
