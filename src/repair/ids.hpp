#pragma once

#include <map>

#include "diagnostics/reporter.hpp"
#include "repair/editing.hpp"
#include "repair/steps.hpp"
#include "semantics/references.hpp"

namespace daekit::repair {

/// New ids for the elements whose ids are illegal or repeated, and which element each old reference meant.
/// The tree changes only in `apply`.
class IdPlan {
 public:
  IdPlan(xml::Tree& tree, const Survey& survey, Reporter& reporter);

  /// Whether any element has this id now.
  [[nodiscard]] bool exists(std::string_view id) const { return groups_.contains(id); }
  [[nodiscard]] bool changes_any() const { return !changed_.empty(); }
  /// The id that the element meant by `id` will have; `id` itself if nothing has it. `next_sid` is the next
  /// step of a sidref. Reports a reference whose meaning is in doubt.
  [[nodiscard]] std::string_view translate(std::string_view id, const Reference& from,
                                           std::string_view next_sid = {});
  [[nodiscard]] FormerIds apply();

 private:
  struct Bearer {
    Element* element;
    std::string_view new_id;
    bool referenced = false;
  };
  /// The bearers that answer one question: the first, and another that differs from it, if any does.
  struct Match {
    Bearer* first = nullptr;
    Bearer* rival = nullptr;
  };
  /// An id, an ancestor of its bearers (or null for anywhere), and their kind, or a sid that they hold.
  using Question = std::tuple<std::string_view, const Element*, std::string_view>;

  void index(std::string_view id, std::vector<Bearer>& bearers);
  [[nodiscard]] Match find(std::string_view id, const Reference& from, std::string_view next_sid) const;
  void report_doubt(std::string_view id, const Reference& from, const Match& match);

  Reporter& reporter_;
  std::unordered_map<std::string_view, std::vector<Bearer>> groups_;
  std::vector<std::string_view> changed_;  ///< The ids that are illegal or repeated, in document order.
  std::map<Question, Match> by_kind_;
  std::map<Question, Match> by_sid_;
  std::unordered_map<const Element*, Bearer*> bearer_of_;
};

}  // namespace daekit::repair
