#pragma once

#include <daekit/scene/scene.hpp>
#include <unordered_set>

#include "support/unique_names.hpp"

namespace daekit::exporting {

/// Hands out the ids of one document. Those that the scene was loaded with wait for their elements.
class Ids {
 public:
  Ids() = default;
  /// The caller uses the `fixed` ones itself.
  Ids(const Scene& scene, std::span<const std::string_view> fixed);

  /// `wanted`, made legal, and with a suffix if it is taken.
  [[nodiscard]] std::string fresh(std::string_view wanted);
  /// As `fresh`, for a `<source>`. It takes `ID-array` too.
  [[nodiscard]] std::string fresh_source(const std::string& wanted);
  /// An id that the scene was loaded with, the first time that it is asked for. After that, a fresh one.
  [[nodiscard]] std::string keep(const std::string& id);
  /// As `keep` if the source has an id, and else as `fresh`.
  [[nodiscard]] std::string claim(const SourceElementPtr& source, std::string_view wanted);
  /// As `claim`, but without full stops, which in a sid path would select a member.
  [[nodiscard]] std::string claim_for_paths(const SourceElementPtr& source, std::string_view wanted);

 private:
  UniqueNames taken_;
  std::unordered_set<std::string> waiting_;
};

}  // namespace daekit::exporting
