#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace daekit {

class FilesRead;

/// The schema for the content of each `<technique profile="NAME">`.
struct ProfileSchema {
  std::string name;
  std::filesystem::path xsd;
};

/// Compiled profile schemas; none by default. Copies share them, and any number of threads may use them.
struct Profiles {
  struct State;  ///< Private to the library.
  std::shared_ptr<const State> state;
};

/// Compiles the schemas and the local files that they import or include. An import of a COLLADA namespace
/// resolves to the built-in schema, and nothing is fetched. `files_read`, if set, records those files.
DAEKIT_API Result<Profiles> load_profiles(const std::vector<ProfileSchema>& schemas,
                                          FilesRead* files_read = nullptr);

}  // namespace daekit
