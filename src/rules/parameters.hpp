// The parameters of kinematics and formulas, which refer to each other by name and by <SIDREF>.
#pragma once

#include "rules/inspection.hpp"

namespace daekit::rules {

/// The `<newparam>` or `<bind>` that `name` means at `from`, or the element that it names as a sid path.
[[nodiscard]] const Element* find_parameter(Inspection& inspection, const Element& from,
                                            std::string_view name);

/// Where the `<param>` or `<SIDREF>` in `holder` finally leads, or else the holder's own value: a `<float>`,
/// an axis, ... Null if the chain is broken, is a cycle (which is reported), or meets a `<setparam>`.
[[nodiscard]] const Element* final_value(Inspection& inspection, const Element& holder);

/// The `<float>` or `<int>` at the end of that chain.
[[nodiscard]] std::optional<double> final_number(Inspection& inspection, const Element& holder);

}  // namespace daekit::rules
