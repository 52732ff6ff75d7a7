#pragma once

#include <daekit/mapping/building.hpp>
#include <span>

#include "conditioning/numbering.hpp"
#include "mapping/export/ids.hpp"

namespace daekit::exporting {

/// As `make_source`, for numbers that are listed item by item.
[[nodiscard]] std::unique_ptr<collada::source_type> source_of(const std::string& id,
                                                              std::vector<double> numbers, std::size_t width,
                                                              const std::vector<std::string>& params);

/// A source with one param, of `type` "name" or "IDREF".
[[nodiscard]] std::unique_ptr<collada::source_type> source_of_words(const std::string& id,
                                                                    const std::vector<std::string>& words,
                                                                    const std::string& param,
                                                                    const std::string& type = "name");

[[nodiscard]] conditioning::Numbering one_position_each(const Mesh& mesh);

/// As `make_geometry`, without the name, and with one material symbol for each part; an empty one is left
/// out. Vertices with one number in `positions` share that. An attribute in which they differ gets its own
/// index, and has each value once.
[[nodiscard]] std::unique_ptr<collada::geometry_type> geometry_of(const Mesh& mesh, const std::string& id,
                                                                  std::span<const std::string> symbols,
                                                                  const conditioning::Numbering& positions,
                                                                  Ids& ids);

}  // namespace daekit::exporting
