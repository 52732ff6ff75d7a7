// The `manifest.xml` of a `.zae`.
#pragma once

#include "io/archive.hpp"

namespace daekit {

/// A `ManifestReader`.
[[nodiscard]] std::string read_manifest(std::string_view manifest);

/// The bytes of a `.zae` whose manifest names the first member; the same for the same input. A member called
/// `manifest.xml` is left out.
[[nodiscard]] std::string pack_archive(std::span<const ArchiveMember> members, std::string_view fragment = {},
                                       const Archive* original = nullptr, std::string_view comment = {});

}  // namespace daekit
