#include "formats/obj/obj_reader.hpp"

#include <fmt/format.h>

#include <set>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/meshes.hpp"
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/common/statements.hpp"
#include "formats/obj/obj_lists.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

constexpr Names undrawn_obj_statements = "p curv curv2 surf bsp bzp cdc cdp call";
constexpr Names unheld_obj_statements =
    "vp cstype deg bmat step parm trim hole scrv sp end con mg bevel c_interp d_interp lod maplib usemap "
    "shadow_obj trace_obj ctech stech res csh";

/// Exporters write a path as it is, so one ends only at ".mtl" or at its closing quote.
std::vector<std::string_view> library_paths(std::string_view rest) {
  std::vector<std::string_view> paths;
  std::string_view path;
  for (const std::string_view word : split_words(without_comment(rest))) {
    if (word == "\\") continue;
    path = {path.empty() ? word.begin() : path.begin(), word.end()};
    const bool is_whole = path[0] == '"' || path[0] == '\''
                              ? path.size() > 1 && path.back() == path[0]
                              : word.size() >= 4 && is_keyword(word.substr(word.size() - 4), ".mtl");
    if (is_whole) paths.push_back(std::exchange(path, {}));
  }
  if (!path.empty()) paths.push_back(path);
  return paths;
}

/// A negative index counts back from the end of the `count` items so far.
std::uint32_t absolute_index(std::int64_t index, std::size_t count) {
  const std::int64_t from_one = index < 0 ? static_cast<std::int64_t>(count) + index + 1 : index;
  return from_one > 0 && from_one < ObjLists::out_of_range ? static_cast<std::uint32_t>(from_one)
                                                           : ObjLists::out_of_range;
}

class ObjReader {
 public:
  ObjReader(MeshText& text, MtlLibraries& libraries, const MtlFinder& finder)
      : text_(text), policy_(text.policy), statements_(text.text()), libraries_(libraries), finder_(finder) {}

  ObjMesh read(const Context& context) {
    constexpr std::size_t statements_between_checks = 65536;
    std::size_t count = 0;
    for (keyword_ = statements_.next(); !keyword_.empty(); keyword_ = statements_.next()) {
      if (++count % statements_between_checks == 0) context.check_stop();
      read_statement();
    }
    if (lists_.faces.empty() && !text_.has_errors())
      text_.add({policy_.of_missing_data, codes::invalid_mesh, "it is left out"}, {},
                [] { return "the OBJ file has no faces or lines"; });
    return assemble();
  }

 private:
  using Words = std::span<const std::string_view>;

  void read_statement() {
    if (is_keyword(keyword_, "v")) return read_position();
    if (is_keyword(keyword_, "vn")) return read_attribute(lists_.normals, 3);
    if (is_keyword(keyword_, "vt")) return read_attribute(lists_.texcoords, 1);
    if (is_keyword(keyword_, "f") || is_keyword(keyword_, "fo")) return read_face(false);
    if (is_keyword(keyword_, "l")) return read_face(true);
    if (is_keyword(keyword_, "usemtl")) return use_material(statements_.rest());
    if (is_keyword(keyword_, "mtllib")) return read_libraries(statements_.rest());
    const Words words = statements_.words();
    const std::string key = ascii_lower(keyword_);
    if (key == "o" || key == "g") {
      if (!lists_.faces.empty()) text_.pass_over("borders between objects or groups", keyword_);
    } else if (key == "s") {
      if (!words.empty() && words[0] != "0" && !is_keyword(words[0], "off"))
        text_.pass_over("smoothing groups", keyword_);
    } else if (is_one_of(key, undrawn_obj_statements)) {
      text_.add({Severity::warning, codes::left_out, "", "Export the model as polygons."}, keyword_, [&] {
        return quote(keyword_) + " is left out, as points, curves, surfaces and other files are";
      });
    } else if (is_one_of(key, unheld_obj_statements)) {
      text_.pass_over(quote(key), keyword_);
    } else {
      text_.add_unknown(keyword_, "OBJ");
    }
  }

  /// True, with an error, if the text ends inside this statement, which lacks something.
  bool report_if_cut_short() {
    if (statements_.is_at_end())
      text_.add({Severity::error, codes::truncated, ""}, keyword_,
                [] { return "the OBJ file is cut short"; });
    return statements_.is_at_end();
  }

  void report_count(const MeshText::Fault& fault, std::size_t count, std::string_view needed) {
    text_.add(fault, keyword_, [&] {
      return fmt::format("{} has {}, and needs {}", quote(keyword_), counted(count, "number"), needed);
    });
  }

  void read_position() {
    constexpr std::string_view outcome = "the faces at this vertex are left out";
    const Words words = statements_.words();
    const StatementNumbers list =
        text_.numbers(words, words.size() > 4 ? words.size() : 3, policy_.of_missing_data, outcome);
    Eigen::Vector3f& position =
        lists_.positions.emplace_back(Eigen::Vector3d(list.values.data()).cast<float>());
    if (list.count < 3) {
      if (!report_if_cut_short())
        report_count({policy_.of_missing_data, codes::invalid_mesh, outcome}, list.count, "3");
      position.setConstant(std::numeric_limits<float>::quiet_NaN());
    } else if (list.count == 4 && list.values[3] != 1) {
      text_.pass_over("weights of vertices", keyword_);
    } else if (list.count == 5 || list.count > 7) {
      report_count({policy_.of_clear_intent, codes::invalid_mesh, "the first three are used"}, list.count,
                   "3, or 6 with a colour");
    } else if (list.count >= 6 && list.is_finite()) {
      lists_.colours.resize(lists_.positions.size(), Eigen::Vector4f::Ones());
      for (std::size_t k = 3; k < list.count; ++k)
        lists_.colours.back()[static_cast<Eigen::Index>(k - 3)] = static_cast<float>(list.values[k]);
      colour_counts_.resize(lists_.positions.size());
      colour_counts_.back() = static_cast<std::uint8_t>(list.count - 3);
      if (first_bright_.empty() && lists_.colours.back().maxCoeff() >= 2) first_bright_ = keyword_;
    }
  }

  /// Scanners write colours as bytes.
  void scale_byte_colours() {
    const auto is_bytes = [](const Eigen::Vector4f& colour) {
      return (colour.array() == colour.array().round()).all() && colour.minCoeff() >= 0 &&
             colour.maxCoeff() <= 255;
    };
    if (first_bright_.empty() || !std::all_of(lists_.colours.begin(), lists_.colours.end(), is_bytes)) return;
    text_.add({policy_.of_clear_intent, codes::invalid_mesh, "they are divided by 255"}, first_bright_,
              [] { return "the colours of the vertices run to 255, and not to 1"; });
    for (std::size_t k = 0; k < lists_.colours.size(); ++k) lists_.colours[k].head(colour_counts_[k]) /= 255;
  }

  /// One that cannot be read is zero.
  template <int Width>
  void read_attribute(std::vector<Eigen::Matrix<float, Width, 1>>& items, std::size_t fewest) {
    constexpr std::string_view outcome = "this normal or texture coordinate is left out";
    const StatementNumbers list = text_.numbers(statements_.words(), Width, policy_.of_clear_intent, outcome);
    items.emplace_back(Eigen::Matrix<float, Width, 1>::Zero());
    if (list.count < fewest || list.count > 3) {
      if (list.count > 3 || !report_if_cut_short())
        report_count({policy_.of_clear_intent, codes::invalid_mesh, outcome}, list.count,
                     fewest == 3 ? "3" : "1 to 3");
    } else if (list.is_finite()) {
      items.back() = Eigen::Matrix<double, Width, 1>(list.values.data()).template cast<float>();
    }
  }

  /// Nothing unless it has the form `v`, `v/vt`, `v//vn` or `v/vt/vn`.
  [[nodiscard]] std::optional<ObjLists::Corner> corner_of(std::string_view word) const {
    const std::array counts = lists_.counts();
    ObjLists::Corner corner{};
    for (std::size_t kind = 0; kind < corner.size() && !word.empty(); ++kind) {
      const std::string_view digits(word.begin(), std::find(word.begin(), word.end(), '/'));
      word.remove_prefix(std::min(digits.size() + 1, word.size()));
      if (digits.empty() && kind > 0) continue;
      const std::optional<std::int64_t> index = parse_number<std::int64_t>(digits);
      if (!index) return std::nullopt;
      corner[kind] = absolute_index(*index, counts[kind]);
    }
    return word.empty() ? std::optional(corner) : std::nullopt;
  }

  void read_face(bool is_line) {
    const Words words = statements_.words();
    if (words.size() < (is_line ? 2U : 3U)) {
      if (report_if_cut_short()) return;
      return text_.add({Severity::warning, codes::degenerate_primitive, "it is left out"}, keyword_, [&] {
        return fmt::format("this {} has {}", is_line ? "line" : "face", counted(words.size(), "corner"));
      });
    }
    const std::size_t first = lists_.corners.size();
    for (const std::string_view word : words) {
      const std::optional<ObjLists::Corner> corner = corner_of(word);
      if (!corner) {
        lists_.corners.resize(first);
        return text_.add({policy_.of_missing_data, codes::invalid_mesh, "the face is left out",
                          "Write a corner in whole numbers, as v, v/vt, v//vn or v/vt/vn."},
                         word, [&] { return quote(word) + " is no corner of an OBJ face"; });
      }
      lists_.corners.push_back(*corner);
    }
    lists_.faces.push_back({keyword_.data(), words.size(), material_, is_line});
  }

  void use_material(std::string_view written) {
    const auto [entry, is_new] =
        material_numbers_.try_emplace(written, static_cast<std::uint32_t>(used_.size()));
    if (is_new) used_.push_back(written);
    material_ = entry->second;
  }

  void read_libraries(std::string_view rest) {
    for (const std::string_view written : library_paths(rest)) {
      std::string path = plain_name(written);
      for (std::size_t at = 0; (at = path.find("\\ ", at)) != std::string::npos;) path.erase(at, 1);
      if (!library_paths_.insert(path).second) continue;
      Reporter reporter;
      std::optional<MtlFile> file = finder_(path, reporter);
      text_.add(reporter.take(), written);
      lacks_library_ = lacks_library_ || !file;
      if (file) libraries_.read(std::move(*file));
    }
  }

  /// Null for the default material.
  const MtlLibraries::Entry* find_material(std::string_view written) {
    if (const MtlLibraries::Entry* entry = libraries_.find(written)) return entry;
    const std::string name = material_name(without_comment(written));
    // These are how exporters say that a face has no material.
    if (name.empty() || is_one_of(ascii_lower(name), "(null) none default")) return nullptr;
    const MtlLibraries::Entry* like = libraries_.find_in_any_case(written);
    if (like || !lacks_library_) {
      std::string message = fmt::format("the material {} is defined nowhere{}", quote(name),
                                        library_paths_.empty() ? ", as there is no 'mtllib'" : "");
      if (policy_.of_clear_intent != Severity::error)
        message += fmt::format("; {} is used", like ? quote(like->material.name) : "the default");
      text_.add({make_diagnostic(policy_.of_clear_intent, codes::missing_material, {}, std::move(message))},
                written);
    }
    return like;
  }

  ObjMesh assemble() {
    scale_byte_colours();
    if (!lists_.colours.empty()) lists_.colours.resize(lists_.positions.size(), Eigen::Vector4f::Ones());
    std::vector<const MtlLibraries::Entry*> entries;
    std::map<const MtlLibraries::Entry*, std::uint32_t> part_of_entry;
    std::vector<std::optional<std::uint32_t>> part_of_name(used_.size());
    for (ObjLists::Face& face : lists_.faces) {
      std::optional<std::uint32_t>& part = part_of_name[face.part];
      if (!part) {
        const MtlLibraries::Entry* entry = face.part == 0 ? nullptr : find_material(used_[face.part]);
        part = part_of_entry.try_emplace(entry, static_cast<std::uint32_t>(entries.size())).first->second;
        if (*part == entries.size()) entries.push_back(entry);
      }
      face.part = *part;
    }
    ObjMesh model{mesh_of(lists_, entries.size(), text_), {}};
    std::vector<MeshPart> parts = std::exchange(model.mesh.parts, {});
    for (std::size_t k = 0; k < parts.size(); ++k) {
      if (parts[k].triangles.empty() && parts[k].lines.empty()) continue;
      if (entries[k]) parts[k].slot = entries[k]->material.name;
      model.mesh.parts.push_back(std::move(parts[k]));
      model.materials.push_back(entries[k] ? std::make_shared<const Material>(libraries_.finish(
                                                 *entries[k], !model.mesh.texcoords.empty()))
                                           : default_material());
    }
    return model;
  }

  MeshText& text_;
  FaultPolicy policy_;
  Statements statements_;
  MtlLibraries& libraries_;
  const MtlFinder& finder_;
  std::string_view keyword_;
  ObjLists lists_;
  std::vector<std::uint8_t> colour_counts_;  ///< How many channels of each colour the file gives.
  std::string_view first_bright_;            ///< The first vertex whose colour may be in bytes.
  std::vector<std::string_view> used_{""};   ///< The names after `usemtl`; the first stands for none.
  std::map<std::string_view, std::uint32_t> material_numbers_;
  std::uint32_t material_ = 0;
  std::set<std::string> library_paths_;
  bool lacks_library_ = false;
};

}  // namespace

std::optional<ObjMesh> read_obj(const std::string& file, std::string_view bytes, const MtlFinder& finder,
                                FaultPolicy policy, const Context& context, Reporter& reporter) {
  MeshText text(file, bytes, policy);
  MtlLibraries libraries(policy);
  ObjMesh model = ObjReader(text, libraries, finder).read(context);
  text.report(reporter);
  libraries.report(reporter);
  return text.has_errors() || libraries.has_errors() ? std::nullopt : std::optional(std::move(model));
}

}  // namespace daekit
