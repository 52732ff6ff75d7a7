#pragma once

#include <daekit/bindings/collada.hpp>

#include "diagnostics/codes/rules.hpp"
#include "mapping/import/common/context.hpp"
#include "support/text.hpp"

namespace daekit {

/// The sid in the `ref` of a `<setparam>`, before which exporters may put a path.
[[nodiscard]] inline std::string_view parameter_in(std::string_view ref) {
  return trim(ref.substr(ref.rfind('/') + 1));
}

/// The common profile of an effect, as one material instances it.
struct CommonEffect {
  const collada::instance_effect_type& instance;
  const collada::effect_type& effect;
  const collada::profile_common_type& profile;

  /// Visits the definitions of a parameter so that each overrides the one before: the effect's, the
  /// profile's, then the material's.
  template <class Visit>
  void visit_parameter(std::string_view sid, Visit visit) const {
    for (const auto& parameter : effect.newparam()) {
      if (std::string_view(parameter.sid()) == sid) visit(parameter);
    }
    for (const auto& parameter : profile.newparam()) {
      if (std::string_view(parameter.sid()) == sid) visit(parameter);
    }
    for (const auto& parameter : instance.setparam()) {
      if (parameter_in(parameter.ref()) == sid) visit(parameter);
    }
  }
};

inline void report_parameter(LoadContext& context, Place place, std::string_view sid,
                             const std::string& kind) {
  context.tolerate(codes::unresolved_parameter, place,
                   quote(sid) + " names no " + kind + " of the effect; the default is used");
}

/// Whether the text of an element in an extra is "1" or "true", in any letter case.
[[nodiscard]] inline bool is_switched_on(const xml::Element& element) {
  return is_one_of(ascii_lower(trim(element.text())), "1 true");
}

}  // namespace daekit
