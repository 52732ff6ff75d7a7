#pragma once

#include <daekit/linkage/model.hpp>
#include <unordered_map>

namespace daekit {

/// Names for a format that has one scope, by id. An item whose name recurs takes its sublinkage's name in
/// front. `claim(name)` makes a name unique.
template <class IdType, class Claim>
[[nodiscard]] std::vector<std::string> flat_names(const Linkage& linkage, IdRange<IdType> ids, Claim claim) {
  std::unordered_map<std::string_view, std::size_t> uses;
  for (const IdType id : ids) ++uses[linkage.name(id)];
  std::vector<std::string> result(ids.size());
  for (const bool prefixed : {false, true}) {
    for (const IdType id : ids) {
      const SublinkageId scope = linkage.sublinkage_of(id);
      if (prefixed != (scope && uses[linkage.name(id)] > 1)) continue;
      result[id.index] = claim(prefixed ? linkage.name(scope) + '_' + linkage.name(id) : linkage.name(id));
    }
  }
  return result;
}

}  // namespace daekit
