#include "mapping/import/physics/bodies.hpp"

#include "diagnostics/codes/kinematics.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "mapping/import/common/transforms.hpp"
#include "mapping/import/geometry/sources.hpp"
#include "mapping/import/physics/shapes.hpp"
#include "semantics/elements.hpp"

namespace daekit {
namespace {

/// OpenRAVE, and the converters that write for it, state each `<mass_frame>` and `<shape>` in the frame of
/// the physics model's `parent`.
bool follows_openrave(const xml::Tree& tree) {
  return was_written_by(tree, {"openrave", "urdf collada writer"}) ||
         !collect(*tree.root, [](const xml::Element& element) {
            return element.is("technique") && element.attribute("profile") == "OpenRAVE";
          }).empty();
}

class BodyReader {
 public:
  BodyReader(LoadContext& context, WidgetLoader& widgets, std::span<const NodePlace> places,
             const Poses& poses, Linkage& linkage)
      : context_(context), widgets_(widgets), places_(places), poses_(poses), linkage_(linkage) {
    for (const LinkId link : linkage.links()) {
      had_mass_.push_back(linkage[link].mass_properties.has_value());
      had_shapes_.push_back(!linkage.shapes(link).empty());
    }
  }

  /// What the instance gives overrides what the body does.
  void read(const PhysicsBody& body, const PhysicsModel& model) {
    const LinkId link = places_[body.place].link;
    if (!link) return context_.leave_out("rigid bodies");
    const collada::rigid_body_technique_common& own = body.element->technique_common();
    const collada::instance_rigid_body_technique_common& given = body.instance->technique_common();
    const auto frame_at = [&](std::size_t place) {
      const NodePlace& node = places_[place];
      const Pose link_from_holder =
          node.link == link ? Pose::Identity() : poses_[link].inverse() * poses_[node.link];
      return link_from_holder * node.link_from_element *
             Eigen::Affine3d(Conversion(node.convention, model.convention).linear());
    };
    const Eigen::Affine3d link_from_node = frame_at(body.place);
    const bool from_parent = model.parent != no_place && is_openrave(*body.element);
    const Body target{link, from_parent ? frame_at(model.parent) : link_from_node, model.convention,
                      material_in(given, material_in(own, nullptr))};
    const MassProperties of_shapes =
        given.shape().empty() ? read_shapes(own.shape(), target) : read_shapes(given.shape(), target);
    if (had_mass_[link.index] || !is_readable(own) || !is_readable(given)) return;

    MassProperties mass = of_shapes;
    if (const auto& total = given.mass() ? given.mass() : own.mass()) mass = with_mass(mass, +*total);
    if (!mass.mass) return;
    if (!std::isfinite(*mass.mass) || *mass.mass < 0)
      return context_.tolerate(codes::invalid_mass, *body.element,
                               "the mass is negative or not finite, and is left out");
    Eigen::Affine3d link_from_mass = link_from_node;
    if (given.mass_frame() || own.mass_frame()) {
      const std::vector<Transform> transforms =
          given.mass_frame() ? transforms_of(*given.mass_frame()) : transforms_of(*own.mass_frame());
      link_from_mass = target.link_from_body * combine(context_, transforms).parent_from_node;
    }
    if (given.mass_frame() || own.mass_frame() || !of_shapes.mass) mass.com = link_from_mass.translation();
    const auto& inertia = given.inertia() ? given.inertia() : own.inertia();
    if (const auto moments = inertia ? finite_vector(*inertia) : std::nullopt) {
      const Eigen::Matrix3d axes =
          split_rigid({link_from_mass}).rigid.linear() * Conversion(context_.whole, model.convention).scale;
      const Eigen::Matrix3d tensor = axes * moments->asDiagonal() * axes.transpose();
      mass.inertia = (tensor + tensor.transpose()) / 2;
    }
    std::optional<MassProperties>& total = linkage_[link].mass_properties;
    total ? add_body(*total, mass) : static_cast<void>(total = mass);
  }

 private:
  struct Body {
    LinkId link;
    Eigen::Affine3d link_from_body;
    Convention convention;
    const collada::physics_material_type* material;
  };

  bool is_openrave(const collada::rigid_body_type& body) {
    const xml::Tree& tree = context_.lookup.element_of(body).tree();
    const auto [known, is_new] = openrave_.try_emplace(&tree);
    if (is_new) known->second = follows_openrave(tree);
    return known->second;
  }

  /// Only what is read counts: real bodies often lack the `<shape>` that the schema requires.
  template <class Technique>
  bool is_readable(const Technique& body) {
    const auto intact = [&](const auto& part) { return !part || context_.intact(*part); };
    return intact(body.mass()) && intact(body.mass_frame()) && intact(body.inertia());
  }

  template <class Owner>
  const collada::physics_material_type* material_in(const Owner& owner,
                                                    const collada::physics_material_type* otherwise) {
    if (owner.physics_material()) return &*owner.physics_material();
    const auto& instance = owner.instance_physics_material();
    return instance ? follow_optional<collada::physics_material_type>(context_, instance->url(), *instance,
                                                                      "its friction is left out")
                    : otherwise;
  }

  /// Adds the shapes to the link. Returns, in the link, the mass of those that state a mass or a density.
  template <class Shapes>
  MassProperties read_shapes(const Shapes& shapes, const Body& body) {
    const bool forgave = std::exchange(context_.forgives, true);
    std::optional<MassProperties> total;
    for (const auto& element : shapes) {
      const bool weighs = element.mass() || element.density();
      const std::optional<CollisionShape> read =
          read_shape(context_, widgets_, element, body.convention, context_.options.geometry || weighs);
      CollisionShape shape = read.value_or(CollisionShape());
      if (const collada::physics_material_type* material = material_in(element, body.material)) {
        const auto number = [](const auto& given) { return given ? +*given : unset; };
        shape.friction = number(material->technique_common().dynamic_friction());
        shape.static_friction = number(material->technique_common().static_friction());
        shape.restitution = number(material->technique_common().restitution());
      }
      if (read && !had_shapes_[body.link.index] &&
          (context_.options.geometry || !element.instance_geometry()))
        add_moved_shape(context_, linkage_, body.link, shape, body.link_from_body);
      if (!weighs) continue;
      const MassProperties piece = mass_of_shape(element, shape, body);
      total ? add_body(*total, piece) : static_cast<void>(total = piece);
    }
    context_.forgives = forgave;
    return total.value_or(MassProperties());
  }

  /// A shape without volume is a point at its origin.
  template <class Shape>
  MassProperties mass_of_shape(const Shape& element, const CollisionShape& shape, const Body& body) {
    const bool hollow = element.hollow() && *element.hollow();
    MassProperties solid = has_extent(shape) ? context_.solids.mass_of(shape, hollow) : MassProperties();
    if (!solid.mass) solid.com = combine(context_, transforms_of(element)).parent_from_node.translation();
    const double stretch = std::cbrt(std::abs(body.link_from_body.linear().determinant())) /
                           Conversion(context_.whole, body.convention).scale;
    const double kilograms =
        element.mass() ? +*element.mass()
                       : +*element.density() * solid.mass.value_or(0) * std::pow(stretch, hollow ? 2 : 3);
    return transformed(with_mass(solid, kilograms), body.link_from_body);
  }

  LoadContext& context_;
  WidgetLoader& widgets_;
  std::span<const NodePlace> places_;
  const Poses& poses_;
  Linkage& linkage_;
  std::vector<bool> had_mass_;
  std::vector<bool> had_shapes_;
  std::unordered_map<const xml::Tree*, bool> openrave_;
};

}  // namespace

void add_bodies(LoadContext& context, WidgetLoader& widgets, const PhysicsScene& scene,
                std::span<const NodePlace> places, const Poses& poses, Linkage& linkage) {
  if (!linkage.gravity) linkage.gravity = scene.gravity;
  BodyReader reader(context, widgets, places, poses, linkage);
  for (const PhysicsBody& body : scene.bodies) reader.read(body, scene.models[body.model]);
}

void read_physics(LoadContext& context, WidgetLoader& widgets, const Poses& poses, Linkage& linkage,
                  bool is_whole_scene) {
  if (!context.places->has_physics) return;
  std::vector<const xml::Element*> nodes;
  nodes.reserve(context.places->nodes.size());
  for (const NodePlace& place : context.places->nodes) nodes.push_back(place.element);
  const PhysicsScene scene = expand_physics(context, nodes, linkage.meter, is_whole_scene);
  add_bodies(context, widgets, scene, context.places->nodes, poses, linkage);
  for (const PhysicsModel& model : scene.models)
    context.leave_out("rigid constraints", model.element->rigid_constraint().size());
}

}  // namespace daekit
