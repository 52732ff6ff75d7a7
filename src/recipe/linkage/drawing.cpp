#include "recipe/linkage/drawing.hpp"

#include <set>

#include "contact/solids.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/internal/shape_sizes.hpp"

namespace daekit::recipe {
namespace {

using Colour = std::array<double, 3>;
using Role = SketchLink::Role;

constexpr Colour ground_grey{0.25, 0.26, 0.28};
constexpr Colour steel{0.55, 0.56, 0.58};
constexpr std::array<Colour, 6> paints{{{0.70, 0.12, 0.03},
                                        {0.02, 0.20, 0.55},
                                        {0.85, 0.50, 0.03},
                                        {0.02, 0.38, 0.18},
                                        {0.42, 0.10, 0.40},
                                        {0.08, 0.48, 0.62}}};

/// The share of a ram's length that its barrel covers, and its rod.
constexpr double ram_share = 0.65;

CollisionShape round_bar(ShapeKind kind, const Vector3d& from, const Vector3d& to, double radius) {
  return {kind, Eigen::Translation3d((from + to) / 2) * z_along(to - from), Vector3d::Zero(), radius,
          (to - from).norm()};
}

CollisionShape read_shape(const Field& given, double scale) {
  given.allow_only("box sphere cylinder capsule length at rotation axis");
  CollisionShape shape{.link_from_shape = read_pose(given, scale)};
  std::size_t kinds = 0;
  for (const ShapeKind kind : {ShapeKind::box, ShapeKind::sphere, ShapeKind::cylinder, ShapeKind::capsule}) {
    const Field size = given[to_string(kind)];
    if (!size) continue;
    ++kinds;
    shape.kind = kind;
    if (kind == ShapeKind::box) shape.size = Vector3d(size.numbers(3).data()) * scale;
    if (has_radius(kind)) shape.radius = size.positive() * scale;
    if (has_length(kind)) shape.length = given["length"].positive() * scale;
  }
  if (kinds != 1) given.refuse("must have one of box, sphere, cylinder and capsule");
  if (!has_extent(shape)) given.refuse("must have positive sizes");
  return shape;
}

class Draughtsman {
 public:
  Draughtsman(const Sketch& sketch, Assembly& assembly, const MeshesOf& meshes_of, bool geometry)
      : sketch_(sketch),
        linkage_(assembly.linkage),
        ids_(assembly.links),
        meshes_of_(meshes_of),
        geometry_(geometry),
        joints_of_(sketch.joints_by_link()),
        layers_(sketch.links.size()) {}

  void draw() {
    choose_widths();
    choose_layers();
    std::vector<std::size_t> painted(sketch_.groups.size());
    for (std::size_t index = 0; index < sketch_.links.size(); ++index) {
      const SketchLink& link = sketch_.links[index];
      draw_link(index, link.role == Role::ground ? ground_grey
                       : link.role == Role::rod  ? steel
                                                 : paints[painted[link.group]++ % paints.size()]);
    }
    for (const SketchJoint& joint : sketch_.joints) {
      if (is_drawn(joint.ends[0].link) && is_drawn(joint.ends[1].link)) draw_joint(joint);
    }
  }

 private:
  [[nodiscard]] const Group& group_of(std::size_t link) const {
    return sketch_.groups[sketch_.links[link].group];
  }
  [[nodiscard]] Field own_or_recipes(std::size_t link, std::string_view key) const {
    const Field own = sketch_.links[link].source[key];
    return own ? own : group_of(link).source[key];
  }
  [[nodiscard]] bool is_drawn(std::size_t link) const {
    return !sketch_.links[link].source["shapes"] && !sketch_.links[link].source["mesh"];
  }

  [[nodiscard]] double width(std::size_t link) const {
    const Field given = own_or_recipes(link, "width");
    return given ? given.positive() * group_of(link).scale : usual_widths_[sketch_.links[link].group];
  }
  [[nodiscard]] double thickness(std::size_t link) const {
    const Group& group = group_of(link);
    if (group.source["thickness"]) return group.source["thickness"].positive() * group.scale;
    return 0.4 * (group.source["width"] ? group.source["width"].positive() * group.scale
                                        : usual_widths_[sketch_.links[link].group]);
  }
  /// Along the link's normal.
  [[nodiscard]] double height(std::size_t link) const {
    return 1.2 * thickness(link) * layers_[link].value_or(0);
  }

  /// A tenth of the middle size of each group's links.
  void choose_widths() {
    std::vector<std::vector<double>> sizes(sketch_.groups.size());
    for (const SketchLink& link : sketch_.links) {
      Eigen::AlignedBox3d box;
      for (const Point& point : link.points) box.extend(point.position());
      if (!box.isEmpty() && box.diagonal().norm() > 0) sizes[link.group].push_back(box.diagonal().norm());
    }
    for (std::vector<double>& own : sizes) {
      std::sort(own.begin(), own.end());
      usual_widths_.push_back(
          (own.empty() ? sketch_.groups[usual_widths_.size()].scale : own[own.size() / 2]) / 10);
    }
  }

  [[nodiscard]] bool is_flat(std::size_t index) const {
    const SketchLink& link = sketch_.links[index];
    return link.normal &&
           std::none_of(
               joints_of_[index].begin(), joints_of_[index].end(),
               [&](const auto& entry) { return sketch_.joints[entry.first].frees(Component::ex); }) &&
           std::all_of(link.points.begin(), link.points.end(), [&](const Point& point) {
             return std::abs(link.normal->dot(point.position() - link.points[0].position())) <
                    1e-6 * width(index);
           });
  }

  /// Flat links that meet at a point lie in different layers, so that they pass each other.
  void choose_layers() {
    struct Pin {
      std::set<double> taken;
      double lowest_free = 1;
    };
    std::map<std::pair<std::size_t, std::string_view>, Pin> pins;
    for (std::size_t index = 0; index < sketch_.links.size(); ++index) {
      const SketchLink& link = sketch_.links[index];
      if (!is_flat(index) && !(link.role == Role::rod && layers_[index - 1])) continue;
      std::vector<Pin*> own;
      double layer = 1;
      for (const Point& point : link.points)
        layer = std::max(layer, own.emplace_back(&pins[{link.group, point.frame.name}])->lowest_free);
      while (std::any_of(own.begin(), own.end(), [&](const Pin* pin) { return pin->taken.contains(layer); }))
        ++layer;
      layer = link.source["layer"].number_or(link.role == Role::ground ? 0 : layer);
      if (link.role == Role::rod) layer = layers_[index - 1].value_or(layer);
      layers_[index] = layer;
      for (Pin* pin : own) {
        pin->taken.insert(layer);
        while (pin->taken.contains(pin->lowest_free)) ++pin->lowest_free;
      }
    }
  }

  /// The hull of a disc, or of a ball, around each point.
  CollisionShape hull_around(std::size_t index, const Vector3d& lift) {
    const SketchLink& link = sketch_.links[index];
    const bool is_plate = layers_[index].has_value();
    const Vector3d normal = is_plate ? *link.normal : Vector3d::Zero();
    std::vector<double> key{width(index), thickness(index), normal.x(), normal.y(), normal.z()};
    for (const Point& point : link.points) {
      for (const double number : point.position()) key.push_back(number);
    }
    std::shared_ptr<const Mesh>& hull = hulls_[key];
    if (!hull) {
      const auto knob = is_plate ? cylinder_mesh(width(index) / 2, thickness(index), 24)
                                 : sphere_mesh(width(index) / 2, 12);
      const Pose turn = is_plate ? z_along(normal) : Pose::Identity();
      auto cloud = std::make_shared<Mesh>();
      cloud->name = link.name;
      for (const Point& point : link.points) {
        for (const Eigen::Vector3f& corner : knob->positions)
          cloud->positions.emplace_back((point.position() + turn * corner.cast<double>()).cast<float>());
      }
      hull = solids_.hull_of(cloud);
    }
    return {.kind = ShapeKind::hull, .link_from_shape = Pose(Eigen::Translation3d(lift)), .mesh = hull};
  }

  std::vector<CollisionShape> usual_shapes(std::size_t index) {
    const SketchLink& link = sketch_.links[index];
    if (link.points.empty()) return {};
    const Vector3d lift = layers_[index] ? Vector3d(height(index) * *link.normal) : Vector3d::Zero();
    const Vector3d from = link.points.front().position() + lift;
    const Vector3d to = link.points.back().position() + lift;
    const double radius = (layers_[index] ? thickness(index) : width(index)) / 2;
    if (link.role == Role::barrel)
      return {round_bar(ShapeKind::capsule, from, from + ram_share * (to - from), radius)};
    if (link.role == Role::rod)
      return {round_bar(ShapeKind::capsule, to - ram_share * (to - from), to, 0.6 * radius)};
    if (!layers_[index] && link.points.size() == 2 && from != to)
      return {round_bar(ShapeKind::capsule, from, to, radius)};
    return {hull_around(index, lift)};
  }

  std::shared_ptr<const Material> material_of(const Colour& colour) {
    std::shared_ptr<const Material>& material = materials_[colour];
    if (!material)
      material =
          std::make_shared<const Material>(Material{.name = "paint" + std::to_string(materials_.size()),
                                                    .diffuse = {colour[0], colour[1], colour[2], 1}});
    return material;
  }

  void show(std::size_t link, const std::string& name, const CollisionShape& shape, const Colour& colour) {
    if (!geometry_) return;
    std::shared_ptr<const Mesh> mesh = shape.mesh;
    if (!mesh) {
      auto& known = primitives_[{static_cast<double>(shape.kind), shape.radius, shape.length, shape.size.x(),
                                 shape.size.y(), shape.size.z()}];
      mesh = known = known ? known : solids_.mesh_of(shape);
    }
    linkage_.add_widget(ids_[link], {name, mesh, {material_of(colour)}, shape.link_from_shape});
  }

  void add_mesh_file(std::size_t link, const std::optional<Colour>& colour,
                     std::vector<CollisionShape>& solids) {
    const Field file = sketch_.links[link].source["mesh"];
    const std::vector<Widget>* widgets =
        meshes_of_(group_of(link)).mesh(percent_encode(file.text()), [&] { return locate(file); });
    for (Widget widget : widgets ? *widgets : std::vector<Widget>()) {
      widget.link_from_mesh = Eigen::Scaling(group_of(link).scale) * widget.link_from_mesh;
      if (colour) widget.materials.assign(widget.materials.size(), material_of(*colour));
      linkage_.add_widget(ids_[link], std::move(widget));
    }
    if (solids.empty()) solids = solids_.shapes_of(linkage_, ids_[link]);
  }

  void draw_link(std::size_t index, const Colour& usual_colour) {
    const SketchLink& link = sketch_.links[index];
    std::optional<Colour> colour;
    if (const Field given = own_or_recipes(index, "colour")) {
      const std::vector<double> rgb = given.numbers(3);
      if (std::any_of(rgb.begin(), rgb.end(), [](double part) { return part < 0 || part > 1; }))
        given.refuse("must be three numbers from 0 to 1");
      colour = Colour{rgb[0], rgb[1], rgb[2]};
    }
    std::vector<CollisionShape> shapes =
        is_drawn(index) ? usual_shapes(index) : std::vector<CollisionShape>();
    for (const Field& given : link.source["shapes"].items())
      shapes.push_back(read_shape(given, group_of(index).scale));
    std::erase_if(shapes, [](const CollisionShape& shape) { return !has_extent(shape); });
    for (const CollisionShape& shape : shapes) {
      if (geometry_ || !shape.mesh) linkage_.add_shape(ids_[index], shape);
      if (!link.source["mesh"]) show(index, "body", shape, colour.value_or(usual_colour));
    }
    if (link.source["mesh"] && geometry_) add_mesh_file(index, colour, shapes);
    weigh(index, shapes);
  }

  void weigh(std::size_t index, std::span<const CollisionShape> shapes) {
    const SketchLink& link = sketch_.links[index];
    const Field mass = link.source["mass"];
    const Field density = own_or_recipes(index, "density");
    if (!mass && !density) return;
    MassProperties total{.mass = 0, .inertia = Eigen::Matrix3d::Zero()};
    for (const CollisionShape& shape : shapes) add_body(total, solids_.mass_of(shape));
    const double volume = total.mass.value_or(0);
    const double kilograms = mass ? mass.positive() / (link.is_ram() ? 2 : 1)
                                  : volume * density.positive() * std::pow(linkage_.meter, 3);
    if (kilograms > 0)
      linkage_[ids_[index]].mass_properties =
          volume > 0 ? with_mass(total, kilograms) : MassProperties{kilograms};
  }

  /// A pin, a ball or a rail, on the first link. They have no mass, and collide with nothing.
  void draw_joint(const SketchJoint& joint) {
    const std::size_t first = joint.ends[0].link;
    const std::size_t second = joint.ends[1].link;
    const Pose frame = sketch_.link_from_joint(joint.ends[0]);
    const Vector3d axis = frame.linear().col(2);
    const double size = std::min(width(first), width(second));
    if (joint.is_fixed() || (sketch_.links[first].role == Role::barrel && second == first + 1)) return;
    if (joint.slides()) {
      const Vector3d along = frame.linear().col(joint.frees(Component::tx) ? 0 : 2);
      const Dof& dof = joint.joint.mobility[0];
      const double now = along.dot(sketch_.links[first].pose.inverse() * sketch_.links[second].pose *
                                       sketch_.link_from_joint(joint.ends[1]).translation() -
                                   frame.translation());
      const double from = (is_set(dof.lower) ? dof.lower : std::min(now, 0.0) - 2 * size) - size / 2;
      const double to = (is_set(dof.upper) ? dof.upper : std::max(now, 0.0) + 2 * size) + size / 2;
      const double lift = joint.is_hinge() ? 0 : height(second);
      const Vector3d start =
          frame.translation() + lift * sketch_.links[second].normal.value_or(Vector3d::Zero());
      show(first, "rail",
           round_bar(ShapeKind::cylinder, start + from * along, start + to * along, 0.15 * size), steel);
    } else if (joint.is_hinge()) {
      double low = 0;
      double high = 0;
      for (const End& end : joint.ends) {
        const SketchLink& link = sketch_.links[end.link];
        const double middle = layers_[end.link] ? height(end.link) * link.normal->dot(end.axes.col(2)) : 0;
        const double half = 0.7 * (layers_[end.link] ? thickness(end.link) : width(end.link));
        low = &end == joint.ends.data() ? middle - half : std::min(low, middle - half);
        high = &end == joint.ends.data() ? middle + half : std::max(high, middle + half);
      }
      show(first, "pin",
           round_bar(ShapeKind::cylinder, frame * (low * Vector3d::UnitZ()),
                     frame.translation() + high * axis, 0.22 * size),
           steel);
    } else {
      show(first, "ball", {ShapeKind::sphere, frame, Vector3d::Zero(), 0.8 * size}, steel);
    }
  }

  const Sketch& sketch_;
  Linkage& linkage_;
  std::span<const LinkId> ids_;
  const MeshesOf& meshes_of_;
  bool geometry_;
  std::vector<std::vector<std::pair<std::size_t, std::size_t>>> joints_of_;
  std::vector<double> usual_widths_;           ///< By group.
  std::vector<std::optional<double>> layers_;  ///< Of the links that are flat.
  Solids solids_;
  std::map<std::vector<double>, std::shared_ptr<const Mesh>> hulls_;
  std::map<std::array<double, 6>, std::shared_ptr<const Mesh>> primitives_;
  std::map<Colour, std::shared_ptr<const Material>> materials_;
};

}  // namespace

void draw(const Sketch& sketch, Assembly& assembly, const MeshesOf& meshes_of, bool geometry) {
  Draughtsman(sketch, assembly, meshes_of, geometry).draw();
}

}  // namespace daekit::recipe
