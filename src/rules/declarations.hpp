// Names that are declared inside one effect, model, system or scene, and used without a path.
#pragma once

#include "rules/inspection.hpp"

namespace daekit::rules {

/// The `<newparam>` with this sid that is a child of the nearest ancestor of `from` that has one.
[[nodiscard]] const Element* find_enclosing_parameter(Inspection& inspection, const Element& from,
                                                      std::string_view sid);

/// The first element of this kind anywhere in `owner` that goes by `name`: its `sid`, the `symbol` of a
/// `<bind>`, or the `ref` of a `<setparam>`.
[[nodiscard]] const Element* find_declared(Inspection& inspection, const Element& owner,
                                           std::string_view kind, std::string_view name);

}  // namespace daekit::rules
