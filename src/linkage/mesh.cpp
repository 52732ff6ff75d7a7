#include <daekit/linkage/mesh.hpp>
#include <stdexcept>

#include "linkage/internal/require.hpp"
#include "linkage/internal/winding.hpp"
#include "linkage/rotation.hpp"

namespace daekit {
namespace {

/// Collects the vertices and triangles of a mesh with one part.
class ShapeBuilder {
 public:
  explicit ShapeBuilder(std::string name) {
    mesh_.name = std::move(name);
    mesh_.parts.resize(1);
  }

  std::uint32_t vertex(const Eigen::Vector3d& position, const Eigen::Vector3d& normal) {
    mesh_.positions.emplace_back(position.cast<float>());
    mesh_.normals.emplace_back(normal.cast<float>());
    return static_cast<std::uint32_t>(mesh_.positions.size() - 1);
  }
  void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    mesh_.parts[0].triangles.insert(mesh_.parts[0].triangles.end(), {a, b, c});
  }
  void quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    triangle(a, b, c);
    triangle(a, c, d);
  }

  /// Adds a circle about z, whose normals have the given radial and axial parts. Returns its first vertex.
  std::uint32_t ring(std::uint32_t count, double radius, double z, double normal_radial, double normal_z) {
    for (std::uint32_t k = 0; k < count; ++k) {
      const double x = std::cos(linkage::full_turn * k / count);
      const double y = std::sin(linkage::full_turn * k / count);
      vertex({radius * x, radius * y, z}, {normal_radial * x, normal_radial * y, normal_z});
    }
    return static_cast<std::uint32_t>(mesh_.positions.size()) - count;
  }
  void band(std::uint32_t count, std::uint32_t below, std::uint32_t above) {
    for (std::uint32_t k = 0; k < count; ++k) {
      quad(below + k, below + (k + 1) % count, above + (k + 1) % count, above + k);
    }
  }
  /// Closes a ring with a fan around the point of the axis at `z`, facing away from the origin.
  void cap(std::uint32_t count, std::uint32_t ring, double z) {
    const std::uint32_t centre = vertex({0, 0, z}, {0, 0, z > 0 ? 1.0 : -1.0});
    for (std::uint32_t k = 0; k < count; ++k) {
      const std::uint32_t a = ring + k;
      const std::uint32_t b = ring + (k + 1) % count;
      triangle(centre, z > 0 ? a : b, z > 0 ? b : a);
    }
  }

  std::shared_ptr<const Mesh> finish() { return std::make_shared<const Mesh>(std::move(mesh_)); }

 private:
  Mesh mesh_;
};

void require_shape(const Eigen::Vector3d& sizes, int segments) {
  if (!sizes.allFinite() || sizes.minCoeff() <= 0) {
    throw std::invalid_argument("daekit: a shape's sizes must be positive");
  }
  if (segments < 3) throw std::invalid_argument("daekit: a round shape needs at least 3 segments");
}

}  // namespace

const std::shared_ptr<const Material>& default_material() {
  // Never destroyed, so that it serves the destructors of globals too.
  static const auto& material = *new auto(std::make_shared<const Material>());
  return material;
}

void check_mesh(const Mesh& mesh) {
  linkage::require(mesh.second_texcoords.empty() || mesh.second_texcoords.size() == mesh.texcoords.size(),
                   "a mesh's second texture coordinates must be empty, or as long as its first");
  for (const std::size_t size : {mesh.normals.size(), mesh.colours.size(), mesh.texcoords.size()}) {
    linkage::require(size == 0 || size == mesh.positions.size(),
                     "an attribute of a mesh must be empty, or as long as its positions");
  }
  for (const MeshPart& part : mesh.parts) {
    linkage::require(part.triangles.size() % 3 == 0 && part.lines.size() % 2 == 0,
                     "a mesh needs three indices for each triangle, and two for each line");
    for (const std::vector<std::uint32_t>* indices : {&part.triangles, &part.lines}) {
      std::uint32_t largest = 0;
      for (const std::uint32_t index : *indices) largest = std::max(largest, index);
      linkage::require(indices->empty() || largest < mesh.positions.size(),
                       "an index of a mesh is past the end of its positions");
    }
  }
}

std::size_t count_triangles(const Mesh& mesh) {
  std::size_t count = 0;
  for (const MeshPart& part : mesh.parts) count += part.triangles.size() / 3;
  return count;
}

Mesh transformed(const Mesh& mesh, const Eigen::Affine3d& transform) {
  const Eigen::Matrix3d linear = transform.linear();
  const Eigen::Vector3d offset = transform.translation();
  const bool mirrors = linear.determinant() < 0;
  // The cofactors are the inverse transpose times the determinant, and exist for a singular matrix too.
  Eigen::Matrix3d cofactors;
  for (int c = 0; c < 3; ++c) cofactors.col(c) = linear.col((c + 1) % 3).cross(linear.col((c + 2) % 3));
  if (mirrors) cofactors *= -1;

  Mesh result = mesh;
  for (Eigen::Vector3f& p : result.positions) p = (linear * p.cast<double>() + offset).cast<float>();
  for (Eigen::Vector3f& normal : result.normals) {
    const Eigen::Vector3d turned = cofactors * normal.cast<double>();
    // A flattening transform can leave a normal no direction; it then keeps the one that it had.
    if (turned.squaredNorm() > 0) normal = turned.normalized().cast<float>();
  }
  if (mirrors) reverse_triangles(result);
  return result;
}

std::shared_ptr<const Mesh> box_mesh(const Eigen::Vector3d& size) {
  require_shape(size, 4);
  ShapeBuilder shape("box");
  for (int face = 0; face < 6; ++face) {
    const Eigen::Vector3d normal = Eigen::Vector3d::Unit(face / 2) * (face % 2 == 0 ? 1 : -1);
    const Eigen::Vector3d u = Eigen::Vector3d::Unit((face / 2 + 1) % 3);
    const Eigen::Vector3d v = normal.cross(u);
    const auto corner = [&](double a, double b) {
      return shape.vertex((normal + a * u + b * v).cwiseProduct(size) / 2, normal);
    };
    const std::array corners{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
    shape.quad(corners[0], corners[1], corners[2], corners[3]);
  }
  return shape.finish();
}

std::shared_ptr<const Mesh> cylinder_mesh(double radius, double length, int segments) {
  require_shape({radius, radius, length}, segments);
  const auto count = static_cast<std::uint32_t>(segments);
  const double top = length / 2;
  ShapeBuilder shape("cylinder");
  const std::uint32_t below = shape.ring(count, radius, -top, 1, 0);
  shape.band(count, below, shape.ring(count, radius, top, 1, 0));
  shape.cap(count, shape.ring(count, radius, -top, 0, -1), -top);
  shape.cap(count, shape.ring(count, radius, top, 0, 1), top);
  return shape.finish();
}

std::shared_ptr<const Mesh> sphere_mesh(double radius, int segments) {
  require_shape({radius, radius, radius}, segments);
  const auto count = static_cast<std::uint32_t>(segments);
  const std::uint32_t bands = (count + 1) / 2;
  ShapeBuilder shape("sphere");
  std::uint32_t ring = 0;
  for (std::uint32_t k = 1; k < bands; ++k) {
    const double radial = std::sin(linkage::pi * k / bands);
    const double z = -std::cos(linkage::pi * k / bands);
    ring = shape.ring(count, radius * radial, radius * z, radial, z);
    if (k > 1) shape.band(count, ring - count, ring);
  }
  shape.cap(count, 0, -radius);
  shape.cap(count, ring, radius);
  return shape.finish();
}

}  // namespace daekit
