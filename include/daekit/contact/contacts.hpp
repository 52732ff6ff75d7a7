// Which links touch.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/model.hpp>

namespace daekit {

/// The pairs of links that touch at the linkage's pose, deepest first. A link without collision shapes
/// touches nothing, unless no link has any: then each uses its meshes. Neighbours are left out: links that
/// move as one body, and the bodies on either side of a joint. Returns `nullopt` if this build of daekit has
/// no FCL.
///
///     if (const auto contacts = find_contacts(linkage))
///       for (const Contact& contact : *contacts) std::cout << linkage.path(contact.first) << '\n';
[[nodiscard]] DAEKIT_API std::optional<std::vector<Contact>> find_contacts(const Linkage& linkage);

}  // namespace daekit
