// Finding an image or a mesh whose path is wrong, as one from the author's own disk is.
#pragma once

#include "io/origin.hpp"

namespace daekit {

enum class Sought : std::uint8_t { image, mesh };

/// The members that a failed URL may mean. It tries ever shorter tails of the path, in the allowed folders or
/// the archive and in their usual folders for its kind, and then does so again in any letter case. It gives
/// all that the first successful try finds, but only one if their bytes are the same. Empty unless the
/// origin's options ask for a search.
[[nodiscard]] std::vector<std::string> search_file(const Origin& origin, std::string_view url, Sought sought);

}  // namespace daekit
