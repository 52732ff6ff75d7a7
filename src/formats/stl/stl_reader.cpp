#include "formats/stl/stl_reader.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <cstring>
#include <numeric>

#include "diagnostics/codes/meshes.hpp"
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/common/statements.hpp"
#include "linkage/internal/triangulate.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

using StlCorners = std::vector<Eigen::Vector3f>;

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_triangle_bytes = 50;

/// Line ends mean nothing in ASCII STL, except after a solid's name.
class AsciiStlReader {
 public:
  explicit AsciiStlReader(MeshText& text) : text_(text) {}

  StlCorners read(const Context& context) {
    constexpr std::size_t lines_between_checks = 65536;
    Statements lines(text_.text());
    std::size_t count = 0;
    for (std::string_view first = lines.next(); !first.empty(); first = lines.next()) {
      if (++count % lines_between_checks == 0) context.check_stop();
      line_.assign(1, first);
      const std::vector<std::string_view>& others = lines.words();
      line_.insert(line_.end(), others.begin(), others.end());
      read_line();
    }
    if (is_open_) {
      text_.add({Severity::error, codes::truncated, ""}, line_.back(),
                [] { return "the STL file is cut short: it has no 'endsolid'"; });
    }
    return std::move(corners_);
  }

 private:
  enum class Word : std::uint8_t { other, vertex, normal, border, filler, solid, end_of_solid };

  static Word kind_of(std::string_view word) {
    using enum Word;
    if (word[0] <= '9') return other;
    if (is_keyword(word, "vertex")) return vertex;
    if (is_keyword(word, "normal")) return normal;
    if (is_keyword(word, "facet") || is_keyword(word, "endloop") || is_keyword(word, "endfacet") ||
        is_keyword(word, "loop"))
      return border;
    if (is_keyword(word, "outer") || is_keyword(word, "end")) return filler;
    // A name may follow these without a space.
    if (is_keyword(word.substr(0, 5), "solid")) return solid;
    return is_keyword(word.substr(0, 8), "endsolid") ? end_of_solid : other;
  }

  void read_line() {
    for (std::size_t at = 0; at < line_.size(); ++at) {
      const std::string_view word = line_[at];
      const Word kind = kind_of(word);
      if (kind == Word::other && !vector_.empty() && (at > 0 || numbers_.size() < 3)) {
        numbers_.push_back(word);
        continue;
      }
      finish_vector();
      if (kind == Word::vertex || kind == Word::normal) {
        vector_ = word;
        is_open_ = true;
      } else if (kind == Word::other) {
        if (is_keyword(word, "color")) return text_.pass_over("colours", word);
        text_.add_unknown(word, "STL");
        while (at + 1 < line_.size() && kind_of(line_[at + 1]) == Word::other) ++at;
      } else if (kind != Word::filler) {
        finish_facet();
        if (kind == Word::border) continue;
        is_open_ = kind == Word::solid && (at == 0 || !is_keyword(line_[at - 1], "end"));
        at = end_of_name(at);
      }
    }
  }

  /// A name runs to the end of its line, unless the whole solid is on that line.
  [[nodiscard]] std::size_t end_of_name(std::size_t at) const {
    while (at + 1 < line_.size() && !(at + 2 < line_.size() && is_keyword(line_[at + 1], "facet") &&
                                      is_keyword(line_[at + 2], "normal")))
      ++at;
    return at;
  }

  void finish_vector() {
    constexpr std::string_view outcome = "the facet is left out";
    if (vector_.empty()) return;
    if (is_keyword(vector_, "normal")) {
      std::ignore = text_.numbers(numbers_, 3, text_.policy.of_clear_intent, "the normal is not needed");
    } else {
      const StatementNumbers list = text_.numbers(numbers_, 3, text_.policy.of_missing_data, outcome);
      if (list.count != 3) {
        text_.add({text_.policy.of_missing_data, codes::invalid_mesh, outcome}, vector_, [&] {
          return fmt::format("this vertex has {}, and needs 3", counted(list.count, "number"));
        });
      }
      if (facet_.empty()) facet_place_ = vector_;
      facet_.emplace_back(Eigen::Vector3d(list.values.data()).cast<float>());
      is_sound_ = is_sound_ && list.count == 3 && list.is_finite();
    }
    vector_ = {};
    numbers_.clear();
  }

  void finish_facet() {
    if (facet_.empty()) return;
    const auto message = [&] {
      return fmt::format("this facet has {}, and needs 3", counted(facet_.size(), "vertex", "vertices"));
    };
    if (facet_.size() < 3) {
      text_.add({text_.policy.of_missing_data, codes::invalid_mesh, "it is left out"}, facet_place_, message);
    } else if (facet_.size() > 3) {
      text_.add({text_.policy.of_clear_intent, codes::invalid_mesh, "it is cut into triangles"}, facet_place_,
                message);
      if (is_sound_) add_polygon();
    } else if (is_sound_) {
      corners_.insert(corners_.end(), facet_.begin(), facet_.end());
    }
    facet_.clear();
    is_sound_ = true;
  }

  void add_polygon() {
    std::vector<std::uint32_t> ring(facet_.size());
    std::iota(ring.begin(), ring.end(), 0U);
    const std::array sizes{static_cast<std::uint32_t>(ring.size())};
    std::vector<std::uint32_t> triangles;
    triangulate({ring, sizes}, facet_, triangles);
    for (const std::uint32_t corner : triangles) corners_.push_back(facet_[corner]);
  }

  MeshText& text_;
  std::vector<std::string_view> line_;
  std::string_view vector_;  ///< The `vertex` or `normal` whose numbers are being gathered.
  std::vector<std::string_view> numbers_;
  StlCorners facet_;
  std::string_view facet_place_;
  bool is_sound_ = true;  ///< Of the facet.
  bool is_open_ = false;  ///< Of the solid.
  StlCorners corners_;
};

/// The normal and the three corners.
std::array<Eigen::Vector3f, 4> stl_record(std::string_view bytes, std::size_t index) {
  std::array<Eigen::Vector3f, 4> record;
  const char* at = bytes.data() + stl_header_bytes + index * stl_triangle_bytes;
  for (Eigen::Vector3f& vector : record) {
    std::memcpy(vector.data(), at, sizeof vector);
    at += sizeof vector;
  }
  return record;
}

std::size_t stated_triangles(std::string_view bytes) {
  std::uint32_t count = 0;
  if (bytes.size() >= stl_header_bytes) std::memcpy(&count, bytes.data() + stl_header_bytes - 4, 4);
  return count;
}

/// Whether more triangles follow the stated ones, rather than padding or a trailer.
bool has_surplus_triangles(std::string_view bytes, std::size_t stated) {
  const std::string_view surplus = bytes.substr(stl_header_bytes + stated * stl_triangle_bytes);
  if (surplus.size() < stl_triangle_bytes ||
      surplus.find_first_not_of(surplus[0]) == std::string_view::npos ||
      std::all_of(surplus.begin(), surplus.end(),
                  [](char c) { return is_xml_space(c) || (c >= ' ' && c <= '~'); }))
    return false;
  const float length = stl_record(bytes, stated)[0].norm();
  return surplus.size() % stl_triangle_bytes == 0 || length == 0 || std::abs(length - 1) < 0.01F;
}

/// The length decides, where it and the count disagree.
std::size_t count_stl_triangles(std::string_view bytes, MeshText& findings) {
  const std::size_t stated = stated_triangles(bytes);
  const std::size_t body = bytes.size() - std::min(bytes.size(), stl_header_bytes);
  const std::size_t held = body / stl_triangle_bytes;
  if (bytes.size() < stl_header_bytes || (stated > held && (held == 0 || body % stl_triangle_bytes != 0))) {
    findings.add({Severity::error, codes::truncated, ""}, {}, [&] {
      return bytes.size() < stl_header_bytes
                 ? fmt::format("the STL file is cut short: it has only {}", counted(bytes.size(), "byte"))
                 : fmt::format("the STL file is cut short: its header counts {}, but it ends after {}",
                               counted(stated, "triangle"), held);
    });
    return 0;
  }
  const std::size_t count = stated > held || has_surplus_triangles(bytes, stated) ? held : stated;
  if (count != stated) {
    findings.add(
        {findings.policy.of_clear_intent, codes::primitive_count, "those are read",
         count < stated ? "Check that the file is whole, and export it again." : "Export the file again."},
        {}, [&] {
          return fmt::format("the header counts {}, but the STL file holds {}", counted(stated, "triangle"),
                             count);
        });
  }
  if (const std::size_t rest = body - count * stl_triangle_bytes; rest > 0)
    findings.pass_over(counted(rest, "byte") + " after the last triangle", {});
  return count;
}

StlCorners read_binary_stl(std::string_view bytes, MeshText& findings) {
  const std::size_t count = count_stl_triangles(bytes, findings);
  StlCorners corners;
  corners.reserve(3 * count);
  const std::string attributes = "colours or other attributes of triangles";
  for (std::size_t k = 0; k < count; ++k) {
    const std::array record = stl_record(bytes, k);
    const std::size_t offset = stl_header_bytes + k * stl_triangle_bytes;
    if (bytes[offset + 48] != 0 || bytes[offset + 49] != 0) findings.pass_over(attributes, {});
    if (record[1].allFinite() && record[2].allFinite() && record[3].allFinite()) {
      corners.insert(corners.end(), record.begin() + 1, record.end());
    } else {
      findings.add({Severity::warning, codes::not_finite, "it is left out"}, {}, [&] {
        return fmt::format("triangle {}, at byte {}, has a position that is not finite", k + 1, offset);
      });
    }
  }
  return corners;
}

/// The header of a binary file may start with "solid" too, but the count after it has a zero byte.
bool is_ascii_stl(std::string_view text) {
  const std::string start = ascii_lower(trim(text).substr(0, 1024));
  if (start.find("facet") != std::string::npos && start.find("vertex", stl_header_bytes) != std::string::npos)
    return true;
  return start.find('\0') == std::string::npos &&
         (start.starts_with("solid") || start.find("facet") != std::string::npos);
}

}  // namespace

std::optional<Mesh> read_stl(const std::string& file, std::string_view bytes, FaultPolicy policy,
                             const Context& context, Reporter& reporter) {
  const bool fits_its_count = bytes.size() == stl_header_bytes + stated_triangles(bytes) * stl_triangle_bytes;
  MeshText text(file, fits_its_count ? "" : bytes, policy);
  const StlCorners corners =
      is_ascii_stl(text.text()) ? AsciiStlReader(text).read(context) : read_binary_stl(bytes, text);
  text.report(reporter);
  if (text.has_errors()) return std::nullopt;

  Mesh mesh{.parts = {MeshPart()}};
  if (corners.empty()) return mesh;
  std::vector<std::uint32_t>& places = mesh.parts[0].triangles;
  places.resize(corners.size());
  mesh.positions.resize(meshopt_generateVertexRemap(places.data(), nullptr, corners.size(), corners.data(),
                                                    corners.size(), sizeof(Eigen::Vector3f)));
  for (std::size_t k = 0; k < corners.size(); ++k) mesh.positions[places[k]] = corners[k];
  return mesh;
}

}  // namespace daekit
