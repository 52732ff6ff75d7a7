#include "mapping/export/geometry.hpp"

#include <daekit/bindings/order.hpp>

#include "mapping/export/extras.hpp"
#include "support/memory.hpp"
#include "support/numbers.hpp"

namespace daekit::exporting {
namespace {

using conditioning::Corners;

/// Makes the sources of a `<mesh>`, and then its primitives.
class MeshWriter {
 public:
  MeshWriter(const std::string& id, const Mesh& mesh, const conditioning::Numbering& positions, Ids& ids)
      : id_(id),
        positions_(positions),
        ids_(ids),
        element_(std::make_unique<collada::mesh_type>(collada::vertices_type(ids.fresh(id + "-vertices")))),
        inputs_{{0, "VERTEX", "#" + element_->vertices().id()}},
        indices_{positions.number_of} {
    element_->vertices().input().push_back(collada::input_local_type(
        "POSITION", add_source("-positions", mesh.positions, positions.row_of, "XYZ")));
    add_attribute(mesh.normals, "NORMAL", "-normals", "XYZ");
    add_attribute(mesh.colours, "COLOR", "-colours", "RGBA");
    add_attribute(mesh.texcoords, "TEXCOORD", "-texcoords", "ST");
    if (!mesh.texcoords.empty()) inputs_.back().set(collada::uint_type(0));
    add_attribute(mesh.second_texcoords, "TEXCOORD", "-second-texcoords", "ST");
    if (!mesh.second_texcoords.empty()) inputs_.back().set(collada::uint_type(1));
    // The order of the parts is kept across lines and triangles.
    element_->content_order() = children_in_order(*element_);
  }

  void add_part(const MeshPart& part, const std::string& symbol) {
    if (!part.triangles.empty() || part.lines.empty())
      add_primitives(element_->triangles(), collada::mesh_type::triangles_id, part.triangles, 3, symbol);
    if (!part.lines.empty())
      add_primitives(element_->lines(), collada::mesh_type::lines_id, part.lines, 2, symbol);
  }

  [[nodiscard]] std::unique_ptr<collada::mesh_type> finish() && { return std::move(element_); }

 private:
  /// Each letter of `params` names a column. Returns the URL.
  template <class Value>
  std::string add_source(const char* suffix, const std::vector<Value>& values, const Corners& rows,
                         std::string_view params) {
    std::vector<double> numbers;
    reserve_large(numbers, rows.size() * params.size());
    for (const std::uint32_t row : rows) {
      for (const float number : values[row]) numbers.push_back(widened(number));
    }
    std::vector<std::string> names;
    for (const char letter : params) names.emplace_back(1, letter);
    const std::string id = ids_.fresh_source(id_ + suffix);
    element_->source().push_back(source_of(id, std::move(numbers), params.size(), names));
    return "#" + id;
  }

  template <class Value>
  void add_attribute(const std::vector<Value>& values, const char* semantic, const char* suffix,
                     std::string_view params) {
    if (values.empty()) return;
    bool follows_position = true;
    for (std::size_t vertex = 0; follows_position && vertex < values.size(); ++vertex) {
      const std::uint32_t first = positions_.row_of[positions_.number_of[vertex]];
      follows_position = first == vertex || values[vertex] == values[first];
    }
    if (follows_position) {
      inputs_.emplace_back(0, semantic, add_source(suffix, values, positions_.row_of, params));
      return;
    }
    conditioning::Numbering own(values, 1);
    inputs_.emplace_back(indices_.size(), semantic, add_source(suffix, values, own.row_of, params));
    indices_.push_back(std::move(own.number_of));
  }

  template <class Sequence>
  void add_primitives(Sequence& sequence, std::size_t member, const Corners& vertices, std::size_t corners,
                      const std::string& symbol) {
    auto element = std::make_unique<typename Sequence::value_type>(vertices.size() / corners);
    if (!symbol.empty()) element->material(symbol);
    for (const auto& input : inputs_) element->input().push_back(input);
    auto list = std::make_unique<collada::p_type>();
    reserve_large<std::uint64_t>(*list, vertices.size() * indices_.size());
    for (const std::uint32_t vertex : vertices) {
      for (const Corners& index_of : indices_) list->push_back(index_of[vertex]);
    }
    element->p(std::move(list));
    sequence.push_back(std::move(element));
    element_->content_order().emplace_back(member, sequence.size() - 1);
  }

  const std::string& id_;
  const conditioning::Numbering& positions_;
  Ids& ids_;
  std::unique_ptr<collada::mesh_type> element_;
  std::vector<collada::input_local_offset_type> inputs_;
  std::vector<Corners> indices_;  ///< By offset, and then by vertex.
};

}  // namespace

std::unique_ptr<collada::source_type> source_of(const std::string& id, std::vector<double> numbers,
                                                std::size_t width, const std::vector<std::string>& params) {
  collada::accessor_type accessor(numbers.size() / width, "#" + id + "-array");
  accessor.stride(width);
  for (const std::string& name : params) {
    collada::param_type param(params.size() == width ? "float" : "float4x4");
    param.name(name);
    accessor.param().push_back(param);
  }
  auto array = std::make_unique<collada::float_array_type>(numbers.size());
  array->id(id + "-array");
  array->swap(numbers);
  auto source = std::make_unique<collada::source_type>(id);
  source->float_array(std::move(array));
  source->technique_common(collada::source_technique_common(accessor));
  return source;
}

std::unique_ptr<collada::source_type> source_of_words(const std::string& id,
                                                      const std::vector<std::string>& words,
                                                      const std::string& param, const std::string& type) {
  const auto filled = [&](auto array) {
    array.id(id + "-array");
    for (const std::string& word : words) array.push_back(word);
    return array;
  };
  auto source = std::make_unique<collada::source_type>(id);
  if (type == "IDREF") {
    source->IDREF_array(filled(collada::idref_array_type(words.size())));
  } else {
    source->Name_array(filled(collada::name_array_type(words.size())));
  }
  collada::accessor_type accessor(words.size(), "#" + id + "-array");
  accessor.param().push_back(collada::param_type(type));
  accessor.param().back().name(param);
  source->technique_common(collada::source_technique_common(accessor));
  return source;
}

conditioning::Numbering one_position_each(const Mesh& mesh) {
  return {conditioning::Numbering::counting(mesh.positions.size()), 1};
}

std::unique_ptr<collada::geometry_type> geometry_of(const Mesh& mesh, const std::string& id,
                                                    std::span<const std::string> symbols,
                                                    const conditioning::Numbering& positions, Ids& ids) {
  MeshWriter writer(id, mesh, positions, ids);
  for (std::size_t index = 0; index < mesh.parts.size(); ++index)
    writer.add_part(mesh.parts[index], symbols[index]);
  auto geometry = std::make_unique<collada::geometry_type>();
  geometry->id(id);
  geometry->mesh(std::move(writer).finish());
  return geometry;
}

}  // namespace daekit::exporting

namespace daekit {

collada::source_type make_source(const std::string& id, const Eigen::Ref<const Eigen::MatrixXd>& values,
                                 const std::vector<std::string>& params) {
  const auto width = static_cast<std::size_t>(values.cols());
  if (params.empty() || (params.size() != width && (params.size() != 1 || width != 16)))
    throw std::invalid_argument("daekit::make_source needs one param for each column, or one for 16");
  const auto by_rows = values.reshaped<Eigen::RowMajor>();
  return *exporting::source_of(id, {by_rows.begin(), by_rows.end()}, width, params);
}

collada::geometry_type make_geometry(const std::string& id, const Mesh& mesh) {
  check_mesh(mesh);
  std::vector<std::string> symbols;
  symbols.reserve(mesh.parts.size());
  for (const MeshPart& part : mesh.parts) symbols.push_back(part.slot);
  exporting::Ids ids;
  const auto geometry = exporting::geometry_of(mesh, id, symbols, exporting::one_position_each(mesh), ids);
  if (!mesh.name.empty()) geometry->name(exporting::xml_safe(mesh.name));
  return *geometry;
}

}  // namespace daekit
