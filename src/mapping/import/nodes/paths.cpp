#include "mapping/import/nodes/paths.hpp"

#include <algorithm>
#include <daekit/linkage/basics.hpp>

#include "support/text.hpp"

namespace daekit::nodes {
namespace {

struct Candidate {
  std::uint32_t shared_ancestor;
  std::uint32_t element;
};

/// Of two ancestors of one element, the deeper has the higher number.
void keep_nearer(std::optional<Candidate>& best, std::span<const std::uint32_t> sorted, std::uint32_t from,
                 const LoadedTree& tree) {
  if (sorted.empty()) return;
  const std::uint32_t ancestor = tree.meet(from, sorted);
  const std::uint32_t first = *std::lower_bound(sorted.begin(), sorted.end(), ancestor);
  if (!best || ancestor > best->shared_ancestor ||
      (ancestor == best->shared_ancestor && first < best->element)) {
    best = Candidate{ancestor, first};
  }
}

}  // namespace

std::vector<std::string> path_steps(std::string_view path) {
  std::vector<std::string> steps;
  for (const std::string_view step : split(path, '/')) {
    if (!step.empty()) steps.push_back(sanitise_name(step));
  }
  return steps;
}

PathIndex::Question PathIndex::ask(std::string_view path) {
  std::vector<std::string> steps = path_steps(path);
  std::reverse(steps.begin(), steps.end());
  std::uint32_t at = 0;
  for (const std::string& step : steps) {
    const auto fresh = static_cast<std::uint32_t>(tails_.size());
    const std::uint32_t next = tails_[at].longer.try_emplace(step, fresh).first->second;
    if (next == fresh) tails_.push_back({.shorter = at});
    at = next;
  }
  tails_[at].asked = true;
  return at;
}

void PathIndex::offer(std::uint32_t element, std::string_view name, const SpeltScope* scope) {
  for (Tail* tail = tails_.data();; name = scope->name, scope = scope->parent) {
    const auto step = tail->longer.find(name);
    if (step == tail->longer.end()) return;
    tail = &tails_[step->second];
    if (!scope) {
      tail->equal.push_back(element);
      return;
    }
    if (tail->asked) tail->ending.push_back(element);
  }
}

std::optional<std::uint32_t> PathIndex::find(Question question, std::uint32_t from,
                                             const LoadedTree& tree) const {
  std::optional<Candidate> exact;
  std::optional<Candidate> partial;
  keep_nearer(exact, tails_[question].equal, from, tree);
  keep_nearer(partial, tails_[question].ending, from, tree);
  for (std::uint32_t at = tails_[question].shorter; at != 0; at = tails_[at].shorter) {
    keep_nearer(partial, tails_[at].equal, from, tree);
  }
  if (exact && (!partial || exact->shared_ancestor >= tree.instance_of(partial->shared_ancestor))) {
    return exact->element;
  }
  return partial ? std::optional(partial->element) : std::nullopt;
}

}  // namespace daekit::nodes
