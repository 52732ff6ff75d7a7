#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/io/input.hpp>
#include <daekit/schema/description.hpp>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace daekit {

/// The schema for the content of each `<technique profile="NAME">`.
struct ProfileSchema {
  std::string name;
  std::filesystem::path xsd;
};

/// Compiled profile schemas; none by default. Copies share them, and any number of threads may use them.
///
///     const ValidateOptions options{.profiles = *load_profiles({{"Paint", "paint.xsd"}})};
///     for (const char* file : {"door.dae", "gate.dae"}) std::cout << validate(file, options).valid();
class Profiles {
 public:
  struct State;  ///< Private to the library.

 private:
  std::shared_ptr<const State> state_;
};

/// Compiles the schemas and the local files that they import or include. An import of a COLLADA namespace
/// resolves to the built-in schema, and nothing is fetched. There is no value if a schema is missing or
/// faulty.
///
///     const auto profiles = load_profiles({{"Paint", "paint.xsd"}});
///     const Verdict verdict = validate("door.dae", {.profiles = *profiles});
DAEKIT_API Result<Profiles> load_profiles(const std::vector<ProfileSchema>& schemas,
                                          const ReadOptions& read = {});

/// The schema of one of the profiles, with the types that it takes from others. Throws std::invalid_argument
/// if there is no profile of this name.
///
///     const auto profiles = load_profiles({{"Paint", "paint.xsd"}});
///     for (const auto& element : describe_profile(*profiles, "Paint").elements) std::cout << element.name;
[[nodiscard]] DAEKIT_API SchemaDescription describe_profile(const Profiles& profiles, std::string_view name);

}  // namespace daekit
