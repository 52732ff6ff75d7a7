#include "mapping/export/ids.hpp"

#include <algorithm>

#include "mapping/common/foreign_extra.hpp"
#include "scene/source_elements.hpp"
#include "schema/spelling.hpp"

namespace daekit::exporting {
namespace {

bool has_id(const SourceElementPtr& source) { return source && !source->id.empty(); }

}  // namespace

Ids::Ids(const Scene& scene, std::span<const std::string_view> fixed) {
  for (const std::string_view id : fixed) taken_.reserve(id);
  const auto hold = [&](const std::string& id) {
    if (schema::is_name(id) && taken_.reserve(id)) waiting_.insert(id);
  };
  for_each_source_element(scene, [&](const SourceElement& source) {
    hold(source.id);
    for (const auto& extra : source.extras) {
      if (extra->element.id()) hold(*extra->element.id());
      for (const std::string& id : extra->ids) hold(id);
    }
  });
}

std::string Ids::fresh(std::string_view wanted) { return taken_.claim(schema::legal_name(wanted)); }

std::string Ids::fresh_source(const std::string& wanted) {
  for (;;) {
    if (std::string id = fresh(wanted); taken_.reserve(id + "-array")) return id;
  }
}

std::string Ids::keep(const std::string& id) { return waiting_.erase(id) > 0 ? id : fresh(id); }

std::string Ids::claim(const SourceElementPtr& source, std::string_view wanted) {
  return has_id(source) ? keep(source->id) : fresh(wanted);
}

std::string Ids::claim_for_paths(const SourceElementPtr& source, std::string_view wanted) {
  std::string id(has_id(source) ? source->id : wanted);
  if (id.find('.') == std::string::npos) return claim(source, wanted);
  std::replace(id.begin(), id.end(), '.', '_');
  return fresh(id);
}

}  // namespace daekit::exporting
