#pragma once

#include <functional>
#include <nlohmann/json.hpp>

namespace daekit::gltf {

using Json = nlohmann::json;

/// The JSON pointer of a value, and what follows it in a sentence.
using StructureFault = std::function<void(const std::string& pointer, const std::string& problem)>;

/// Checks the type of each value that daekit reads, and that each index names something. A null counts as
/// absent, and a whole number such as `3.0` becomes an integer. If it reports nothing, no later step needs to
/// check those.
void check_structure(Json& root, const StructureFault& report);

}  // namespace daekit::gltf
