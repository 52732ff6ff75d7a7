#include "formats/obj/obj.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include "formats/common/encoders.hpp"
#include "formats/common/losses.hpp"
#include "formats/obj/mtl.hpp"
#include "support/memory.hpp"
#include "support/numbers.hpp"
#include "support/parallel.hpp"

namespace daekit {
namespace {

/// The distinct values of some attributes. Numbering the attributes apart keeps faces joined across hard
/// edges and seams.
struct UniqueValues {
  UniqueValues() = default;
  UniqueValues(std::span<const meshopt_Stream> streams, std::size_t count) : numbers(count) {
    if (count == 0) return;
    std::vector<std::uint32_t> every((count + 2) / 3 * 3);  // meshoptimizer expects triangles
    for (std::uint32_t i = 0; i < count; ++i) every[i] = i;
    vertices.reserve(meshopt_generateVertexRemapMulti(numbers.data(), every.data(), every.size(), count,
                                                      streams.data(), streams.size()));
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
      if (++numbers[vertex] > vertices.size()) vertices.push_back(vertex);
    }
  }

  std::vector<std::uint32_t> numbers;   ///< Each vertex's OBJ index.
  std::vector<std::uint32_t> vertices;  ///< The first with each value.
};

/// A text that is planned first, and then written by several threads.
class Lines {
 public:
  void add(std::string text) {
    pieces_.emplace_back([own = std::move(text)](std::string& out) { out += own; });
  }

  /// `write(index, at)` writes what follows the key on one line, in at most nine numbers, and gives its end.
  template <class Write>
  void add(std::string_view key, std::size_t count, Write write) {
    constexpr std::size_t lines_in_a_piece = 4096;
    count_ += count;
    for (std::size_t first = 0; first < count; first += lines_in_a_piece) {
      pieces_.emplace_back([=](std::string& out) {
        std::array<char, 10 * number_room> line{'\n'};
        char* const after_key = std::copy(key.begin(), key.end(), line.data() + 1);
        for (std::size_t index = first; index < std::min(first + lines_in_a_piece, count); ++index)
          out.append(line.data(), static_cast<std::size_t>(write(index, after_key) - line.data()));
      });
    }
  }

  [[nodiscard]] std::string text(const Context& context) const {
    constexpr std::size_t usual_line = 36;
    constexpr std::size_t lines_worth_a_thread = 20'000;
    std::string whole;
    reserve_about(whole, count_ * usual_line);
    append_in_parallel(whole, pieces_.size(), count_ < lines_worth_a_thread ? 1 : context.threads,
                       [&](std::size_t piece, std::string& out) {
                         context.check_stop();
                         pieces_[piece](out);
                       });
    return whole;
  }

 private:
  std::vector<std::function<void(std::string&)>> pieces_;
  std::size_t count_ = 0;
};

char* write_index(char* at, char separator, std::uint64_t index) {
  *at = separator;
  return write_number(at + 1, index);
}

char* write_floats(char* at, const float* values, std::size_t count) {
  for (const float value : std::span(values, count)) {
    *at = ' ';
    at = write_number(at + 1, value);
  }
  return at;
}

template <class Value>
meshopt_Stream stream_of(const std::vector<Value>& values) {
  return {values.data(), sizeof(Value), sizeof(Value)};
}

}  // namespace

ObjWriter::ObjWriter(const Linkage& linkage, Output& output) {
  output.spare_images_of(linkage);
  MtlWriter materials(output);
  UniqueNames names;
  std::string library;
  for (const LinkId link : linkage.links()) {
    for (const Widget& widget : linkage.widgets(link)) {
      for (const Material* material : materials_of(widget)) {
        const auto [entry, fresh] = names_.try_emplace(material);
        if (!fresh) continue;
        entry->second = names.claim(obj_name(material->name));
        library += materials.entry(*material, entry->second);
      }
    }
  }
  if (!library.empty()) library_file_ = output.add_file("", ".mtl", std::move(library));
}

std::string ObjWriter::text(const BakedMesh& baked, const Context& context) const {
  const Mesh& mesh = baked.mesh;
  std::array<std::vector<meshopt_Stream>, 3> streams{
      {{stream_of(mesh.positions)}, {stream_of(mesh.texcoords)}, {stream_of(mesh.normals)}}};
  if (!mesh.colours.empty()) streams[0].push_back(stream_of(mesh.colours));
  const std::array counts{mesh.positions.size(), mesh.texcoords.size(), mesh.normals.size()};
  std::array<UniqueValues, 3> distinct;
  constexpr std::size_t vertices_worth_a_thread = 10'000;
  parallel_for(3, counts[0] < vertices_worth_a_thread ? 1 : context.threads, [&](std::size_t kind) {
    distinct[kind] = {streams[kind], counts[kind]};
  });
  const UniqueValues& v = distinct[0];
  const UniqueValues& vt = distinct[1];
  const UniqueValues& vn = distinct[2];

  Lines lines;
  lines.add(fmt::format("# {}, in metres.\n", maker_mark));
  if (!library_file_.empty()) lines.add("mtllib " + library_file_ + '\n');
  lines.add("o " + obj_name(mesh.name) + '\n');
  lines.add("v", v.vertices.size(), [&](std::size_t index, char* at) {
    at = write_floats(at, mesh.positions[v.vertices[index]].data(), 3);
    return mesh.colours.empty() ? at : write_floats(at, mesh.colours[v.vertices[index]].data(), 3);
  });
  lines.add("vt", vt.vertices.size(), [&](std::size_t index, char* at) {
    return write_floats(at, mesh.texcoords[vt.vertices[index]].data(), 2);
  });
  lines.add("vn", vn.vertices.size(), [&](std::size_t index, char* at) {
    return write_floats(at, mesh.normals[vn.vertices[index]].data(), 3);
  });
  for (std::size_t place = 0; place < mesh.parts.size(); ++place) {
    const MeshPart& part = mesh.parts[place];
    if (part.triangles.empty() && part.lines.empty()) continue;
    if (!baked.materials.empty()) lines.add("\nusemtl " + name(*baked.materials[place]));
    lines.add("f", part.triangles.size() / 3, [&](std::size_t index, char* at) {
      for (const std::uint32_t corner : std::span(part.triangles).subspan(3 * index, 3)) {
        at = write_index(at, ' ', v.numbers[corner]);
        if (!vt.numbers.empty()) at = write_index(at, '/', vt.numbers[corner]);
        if (vt.numbers.empty() && !vn.numbers.empty()) *at++ = '/';
        if (!vn.numbers.empty()) at = write_index(at, '/', vn.numbers[corner]);
      }
      return at;
    });
    lines.add("l", part.lines.size() / 2, [&](std::size_t index, char* at) {
      at = write_index(at, ' ', v.numbers[part.lines[2 * index]]);
      return write_index(at, ' ', v.numbers[part.lines[2 * index + 1]]);
    });
  }
  lines.add("\n");
  return lines.text(context);
}

std::string encode_obj(const Scene& scene, const ConvertOptions& options, Output& output) {
  const Linkage& linkage = scene.linkage;
  using enum Feature;
  report_losses(scene, "OBJ", {lines, materials, textures, vertex_colours}, output);
  BakedMesh flat = MeshBaker(output).flatten(linkage, output_turn(linkage, options.up, OutputUp::keep));
  flat.mesh.name = output.stem();
  if (flat.mesh.positions.empty() && !output.failed())
    output.report(codes::empty_output, "the OBJ file has no faces");
  return ObjWriter(linkage, output).text(flat, output.context);
}

}  // namespace daekit
