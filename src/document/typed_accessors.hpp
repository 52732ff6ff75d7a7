#pragma once

#include <daekit/bindings/collada.hpp>

#include "semantics/accessors.hpp"

namespace daekit {

[[nodiscard]] inline std::uint64_t item_width(const collada::accessor_type& accessor) {
  return item_width(accessor.param(),
                    [](const collada::param_type& param) { return std::string_view(param.type()); });
}

}  // namespace daekit
