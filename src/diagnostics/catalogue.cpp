#include <algorithm>
#include <daekit/diagnostics/catalogue.hpp>
#include <vector>

#include "support/lasting.hpp"

namespace daekit {

std::span<const Code> catalogue() {
  return lasting([] {
#pragma push_macro("DAEKIT_CODE")
#undef DAEKIT_CODE
#define DAEKIT_CODE(identifier, name, severity, summary, hint) {name, Severity::severity, summary, hint},
    std::vector<Code> all{
#include "diagnostics/codes/editing.inc"
#include "diagnostics/codes/formats.inc"
#include "diagnostics/codes/geometry.inc"
#include "diagnostics/codes/kinematics.inc"
#include "diagnostics/codes/live.inc"
#include "diagnostics/codes/mapping.inc"
#include "diagnostics/codes/meshes.inc"
#include "diagnostics/codes/reading.inc"
#include "diagnostics/codes/repair.inc"
#include "diagnostics/codes/rules.inc"
#include "diagnostics/codes/schema.inc"
#include "diagnostics/codes/scripts.inc"
#include "diagnostics/codes/solving.inc"
    };
#pragma pop_macro("DAEKIT_CODE")
    std::sort(all.begin(), all.end(), [](const Code& a, const Code& b) { return a.name < b.name; });
    return all;
  });
}

const Code* find_code(std::string_view name) {
  for (const Code& code : catalogue()) {
    if (code.name == name) return &code;
  }
  return nullptr;
}

}  // namespace daekit
