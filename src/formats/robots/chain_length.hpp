#pragma once

#include <daekit/linkage/model.hpp>

namespace daekit {

enum class ChainUnit : std::uint8_t {
  links,
  axes,  ///< A link counts once for each step of its joint's `axis_chain`, and at least once.
};

/// The length of the longest way from the world to a link: how deep a format has to nest the linkage.
[[nodiscard]] std::size_t longest_chain(const Linkage& linkage, ChainUnit unit);

}  // namespace daekit
