#include "formats/common/baking.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <cstring>
#include <daekit/linkage/poses.hpp>

#include "formats/common/wording.hpp"
#include "linkage/internal/materials.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "support/vertex_cache.hpp"

namespace daekit {
namespace {

using Indices = std::vector<std::uint32_t>;
constexpr std::uint32_t unused_vertex = ~std::uint32_t{0};

template <class Visit>
void for_each_attribute(Mesh& mesh, Visit visit) {
  visit(mesh.positions);
  if (!mesh.normals.empty()) visit(mesh.normals);
  if (!mesh.colours.empty()) visit(mesh.colours);
  if (!mesh.texcoords.empty()) visit(mesh.texcoords);
  if (!mesh.second_texcoords.empty()) visit(mesh.second_texcoords);
  if (!mesh.source_indices.empty()) visit(mesh.source_indices);
}

std::size_t count_elements(const Mesh& mesh) {
  std::size_t count = mesh.positions.size();
  for (const MeshPart& part : mesh.parts) count += part.triangles.size() + part.lines.size();
  return count;
}

Indices all_indices(const Mesh& mesh) {
  Indices all;
  for (const MeshPart& part : mesh.parts) {
    all.insert(all.end(), part.triangles.begin(), part.triangles.end());
    all.insert(all.end(), part.lines.begin(), part.lines.end());
  }
  return all;
}

void renumber_vertices(Mesh& mesh, const Indices& new_index, std::size_t count) {
  for_each_attribute(mesh, [&](auto& values) {
    std::remove_reference_t<decltype(values)> kept(count);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (new_index[i] != unused_vertex) kept[new_index[i]] = values[i];
    }
    values = std::move(kept);
  });
  for (MeshPart& part : mesh.parts) {
    for (std::uint32_t& index : part.triangles) index = new_index[index];
    for (std::uint32_t& index : part.lines) index = new_index[index];
  }
}

/// Returns how many primitives of `corners` indices it dropped.
std::size_t drop_unbounded(Indices& indices, std::size_t corners, const Mesh& mesh) {
  std::size_t kept = 0;
  for (std::size_t first = 0; first + corners <= indices.size(); first += corners) {
    bool finite = true;
    for (std::size_t i = 0; i < corners; ++i)
      finite = finite && mesh.positions[indices[first + i]].allFinite();
    for (std::size_t i = 0; finite && i < corners; ++i) indices[kept++] = indices[first + i];
  }
  const std::size_t dropped = (indices.size() - kept) / corners;
  indices.resize(kept);
  return dropped;
}

/// Gives each corner that lacks a normal a vertex of its own, with the normal of its face.
void complete_normals(Mesh& mesh) {
  if (mesh.normals.empty()) return;
  std::vector<bool> lacking(mesh.normals.size());
  for (std::size_t i = 0; i < mesh.normals.size(); ++i) {
    const float length = mesh.normals[i].norm();
    lacking[i] = !std::isfinite(length) || length < 1e-12F;
    mesh.normals[i] = lacking[i] ? Eigen::Vector3f(0, 0, 1) : Eigen::Vector3f(mesh.normals[i] / length);
  }
  for (MeshPart& part : mesh.parts) {
    for (std::size_t i = 0; i < part.triangles.size(); ++i) {
      std::uint32_t& corner = part.triangles[i];
      if (!lacking[corner]) continue;
      const Eigen::Vector3f normal = face_normal(mesh, &part.triangles[i - i % 3]);
      if (normal.isZero()) continue;
      for_each_attribute(mesh, [corner](auto& values) { values.push_back(values[corner]); });
      mesh.normals.back() = normal;
      corner = static_cast<std::uint32_t>(mesh.positions.size() - 1);
    }
  }
}

/// Appends an attribute of `added` vertices to that of `held`, with `neutral` where only one side has it.
/// `from` may be emptied.
template <class Value>
void append_attribute(std::vector<Value>& to, std::size_t held, std::vector<Value>& from, std::size_t added,
                      const Value& neutral) {
  if (held == 0) return to.swap(from);
  if (to.empty() && from.empty()) return;
  to.resize(held, neutral);
  to.insert(to.end(), from.begin(), from.end());
  to.resize(held + added, neutral);
}

void append_shifted(Indices& to, Indices from, std::size_t shift) {
  if (to.empty() && shift == 0) return to.swap(from);
  const auto first = to.insert(to.end(), from.begin(), from.end());
  std::for_each(first, to.end(), [&](std::uint32_t& index) { index += static_cast<std::uint32_t>(shift); });
}

}  // namespace

void weld_vertices(Mesh& mesh) {
  Indices indices = all_indices(mesh);
  if (indices.empty()) return renumber_vertices(mesh, Indices(mesh.positions.size(), unused_vertex), 0);
  while (indices.size() % 3 != 0) indices.push_back(indices.back());  // meshoptimizer expects triangles
  std::vector<meshopt_Stream> streams;
  for_each_attribute(mesh, [&](auto& values) {
    if constexpr (requires { values[0].array(); }) {
      for (auto& value : values) value.array() += 0.0F;  // -0 and 0 must weld
    }
    streams.push_back({values.data(), sizeof values[0], sizeof values[0]});
  });
  Indices new_index(mesh.positions.size());
  const std::size_t count = meshopt_generateVertexRemapMulti(
      new_index.data(), indices.data(), indices.size(), new_index.size(), streams.data(), streams.size());
  renumber_vertices(mesh, new_index, count);
}

std::vector<const Material*> materials_of(const Widget& widget) {
  std::vector<const Material*> materials;
  materials.reserve(widget.materials.size());
  for (std::size_t part = 0; part < widget.materials.size(); ++part)
    materials.push_back(&shown_material(widget, part));
  return materials;
}

MeshVariant mesh_variant(const Mesh& mesh, const Eigen::Matrix3d& linear) {
  MeshVariant variant{&mesh, {}};
  std::memcpy(variant.second.data(), linear.data(), sizeof variant.second);
  return variant;
}

Eigen::Vector3f face_normal(const Mesh& mesh, const std::uint32_t* corners) {
  const auto corner = [&](int i) -> Eigen::Vector3d { return mesh.positions[corners[i]].cast<double>(); };
  return (corner(1) - corner(0)).cross(corner(2) - corner(0)).normalized().cast<float>();
}

bool MeshBaker::admit(std::size_t elements) {
  if (elements_ > max_elements) return false;
  elements_ += elements;
  if (elements_ > max_elements) {
    output_.report(codes::output_too_large,
                   fmt::format("the copies of the meshes would hold {} or more",
                               grouped_count(elements_, "", "vertices and indices")));
  }
  return elements_ <= max_elements;
}

Mesh MeshBaker::finite_copy(const Mesh& mesh, const Eigen::Affine3d& transform) {
  output_.context.check_stop();
  Mesh copy = transformed(mesh, transform);
  const auto is_finite = [](const Eigen::Vector3f& position) { return position.allFinite(); };
  if (!std::all_of(copy.positions.begin(), copy.positions.end(), is_finite)) {
    std::size_t dropped = 0;
    for (MeshPart& part : copy.parts) {
      dropped += drop_unbounded(part.triangles, 3, copy) + drop_unbounded(part.lines, 2, copy);
    }
    if (dropped > 0) {
      output_.report(codes::primitive_left_out,
                     fmt::format("left out {} of mesh {} with a corner that is not finite",
                                 grouped_count(dropped, "primitive"), quote(mesh.name)));
    }
  }
  for (Eigen::Vector4f& colour : copy.colours) {
    colour = colour.unaryExpr([](float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; });
  }
  for (auto* set : {&copy.texcoords, &copy.second_texcoords}) {
    for (Eigen::Vector2f& texcoord : *set) {
      if (!texcoord.allFinite()) texcoord.setZero();
    }
  }
  return copy;
}

Mesh MeshBaker::bake(const Mesh& mesh, const Eigen::Affine3d& transform, std::vector<std::uint32_t> tags) {
  if (!admit(count_elements(mesh))) return {};
  Mesh copy = finite_copy(mesh, transform);
  copy.source_indices = std::move(tags);
  complete_normals(copy);
  weld_vertices(copy);
  return copy;
}

void MeshBaker::for_each_posed(const Linkage& linkage, const Pose& turn,
                               const std::function<void(const Widget&, Mesh)>& visit) {
  std::size_t elements = 0;
  for (const LinkId link : linkage.links()) {
    for (const Widget& widget : linkage.widgets(link)) elements += count_elements(*widget.mesh);
  }
  if (!admit(elements)) return;
  const Poses poses = world_poses(linkage);
  const Eigen::Affine3d output_from_world(Eigen::Matrix3d(turn.linear() * linkage.meter));
  for (const LinkId link : linkage.links()) {
    for (const Widget& widget : linkage.widgets(link)) {
      visit(widget, finite_copy(*widget.mesh, output_from_world * poses[link] * widget.link_from_mesh));
    }
  }
}

BakedMesh MeshBaker::flatten(const Linkage& linkage, const Pose& turn) {
  BakedMesh flat;
  Mesh& all = flat.mesh;
  std::unordered_map<const Material*, std::size_t> part_of;
  std::vector<std::pair<const Widget*, Mesh>> posed;
  for_each_posed(linkage, turn,
                 [&](const Widget& widget, Mesh mesh) { posed.emplace_back(&widget, std::move(mesh)); });
  const bool has_normals =
      std::ranges::any_of(posed, [](const auto& each) { return !each.second.normals.empty(); });
  constexpr std::size_t elements_worth_a_thread = 30'000;
  parallel_for(posed.size(), elements_ < elements_worth_a_thread ? 1 : output_.context.threads,
               [&](std::size_t at) {
                 output_.context.check_stop();
                 Mesh& mesh = posed[at].second;
                 mesh.source_indices = Indices();
                 if (has_normals) mesh.normals.resize(mesh.positions.size(), Eigen::Vector3f::Zero());
                 complete_normals(mesh);
                 weld_vertices(mesh);
               });
  for (auto& [widget, welded] : posed) {
    Mesh mesh = std::move(welded);
    const std::size_t held = all.positions.size();
    const std::size_t added = mesh.positions.size();
    append_attribute(all.positions, held, mesh.positions, added, {0, 0, 0});
    append_attribute(all.normals, held, mesh.normals, added, {0, 0, 0});
    append_attribute(all.colours, held, mesh.colours, added, {1, 1, 1, 1});
    append_attribute(all.texcoords, held, mesh.texcoords, added, {0, 0});
    append_attribute(all.second_texcoords, held, mesh.second_texcoords, added, {0, 0});
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
      const auto [entry, fresh] = part_of.try_emplace(&shown_material(*widget, i), all.parts.size());
      if (fresh) {
        all.parts.emplace_back();
        flat.materials.push_back(entry->first);
      }
      append_shifted(all.parts[entry->second].triangles, std::move(mesh.parts[i].triangles), held);
      append_shifted(all.parts[entry->second].lines, std::move(mesh.parts[i].lines), held);
    }
  }
  return flat;
}

Mesh MeshBaker::flatten_triangles(const Linkage& linkage, const Pose& turn) {
  Mesh all;
  Indices& triangles = all.parts.emplace_back().triangles;
  for_each_posed(linkage, turn, [&](const Widget& /*widget*/, Mesh mesh) {
    for (MeshPart& part : mesh.parts)
      append_shifted(triangles, std::move(part.triangles), all.positions.size());
    all.positions.insert(all.positions.end(), mesh.positions.begin(), mesh.positions.end());
  });
  return all;
}

void optimise_for_drawing(Mesh& mesh) {
  CacheOrderer orderer(mesh.positions.size());
  for (MeshPart& part : mesh.parts) orderer.reorder(part.triangles);
  Indices by_first_use(mesh.positions.size(), unused_vertex);
  std::uint32_t used = 0;
  for (const std::uint32_t vertex : all_indices(mesh)) {
    if (by_first_use[vertex] == unused_vertex) by_first_use[vertex] = used++;
  }
  renumber_vertices(mesh, by_first_use, used);
}

}  // namespace daekit
