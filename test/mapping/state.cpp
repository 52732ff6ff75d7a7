#include "test/mapping/state.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <daekit/linkage/poses.hpp>

#include "linkage/internal/materials.hpp"

namespace test {
namespace {

using namespace daekit;

class Generator {
 public:
  explicit Generator(std::mt19937& random) : random_(random) {}

  Linkage run() && {
    linkage_.meter = chance() ? 0.001 : number(0.1, 2);
    linkage_.up_axis = static_cast<UpAxis>(below(3));
    if (chance()) linkage_.gravity = vector();
    linkage_.properties = properties();
    for (std::uint32_t count = 1 + below(10); count > 0; --count) add_link();
    for (const JointId joint : linkage_.joints()) {
      if (joint.index > 0 && below(4) == 0) couple(joint);
    }
    for (std::uint32_t count = below(4); count > 0; --count) add_closure();
    settle(linkage_);
    return std::move(linkage_);
  }

 private:
  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_() % count); }
  bool chance() { return below(2) == 0; }
  double number(double from = -2, double to = 2) { return from + (to - from) * below(1'000'003) / 1'000'003; }
  double maybe(double value) { return chance() ? value : unset; }
  Eigen::Vector3d vector() { return {number(), number(), number()}; }
  Eigen::Vector4d colour() { return {number(0, 1), number(0, 1), number(0, 1), number(0, 1)}; }
  Pose pose() { return to_pose(Vector6d{{number(), number(), number(), number(), number(), number()}}); }
  Flags flags() { return {chance(), chance(), chance(), chance()}; }
  std::string name() {
    return std::array{"arm", "arm_2", "", "<a b>", "Gelenk-ä", "7", "..", "NaN"}[below(8)];
  }
  std::string text() {
    return std::array{"", " padded ", "a<b>&\"c\" ]]>", "two\r\nlines\t", "größe"}[below(5)];
  }
  LinkId link_or_world() {
    return below(8) == 0 || linkage_.links().empty() ? LinkId() : LinkId{below(linkage_.links().size())};
  }

  Properties properties() {
    Properties map;
    for (std::uint32_t count = below(3); count > 0; --count) map[text()] = text();
    return map;
  }

  Joint joint() {
    Joint joint{.mobility = static_cast<JointType>(below(11)),
                .mobility_to_parent = pose(),
                .child_to_mobility = pose(),
                .inverted = chance(),
                .positioning_transforms_locked = chance(),
                .springs = static_cast<Springs>(below(3)),
                .flags = flags(),
                .soft_goal_priority = static_cast<int>(below(7)) - 3,
                .soft_goal_weight = number(0, 9),
                .properties = properties()};
    for (std::size_t index = 0; index < joint.mobility.size(); ++index) {
      const bool springs = joint.springs != Springs::none;
      joint.mobility[index] = {std::array{number(), number(-20, 20), 0.0, -M_PI}[below(4)],
                               maybe(number(-9, 0)),
                               maybe(number(0, 9)),
                               maybe(number()),
                               maybe(number()),
                               maybe(number()),
                               springs ? number(0, 9) : 0,
                               springs ? number() : 0,
                               maybe(number(0, 9)),
                               maybe(number(0, 9)),
                               chance() ? number(0, 9) : 0,
                               chance() ? number(0, 9) : 0};
    }
    return joint;
  }

  void name_subframes(Joint& joint, LinkId parent, LinkId child) {
    if (parent && !linkage_.subframes(parent).empty() && chance()) {
      joint.parent_subframe = linkage_.subframes(parent).back().name;
      joint.mobility_to_parent = linkage_.subframes(parent).back().pose;
    }
    if (!linkage_.subframes(child).empty() && chance()) {
      joint.child_subframe = linkage_.subframes(child).back().name;
      joint.child_to_mobility = linkage_.subframes(child).back().pose.inverse();
    }
  }

  Widget widget() {
    Mesh mesh = *box_mesh({number(1, 2), number(1, 2), number(1, 2)});
    if (chance()) mesh.normals.clear();
    if (chance()) mesh.colours.assign(mesh.positions.size(), colour().cast<float>());
    for (const auto& position : mesh.positions) mesh.texcoords.emplace_back(position.x(), position.y());
    mesh.parts.insert(mesh.parts.begin(), {.slot = name() + "edges", .lines = {0, 5}});
    Material material{.name = name() + "paint",
                      .shading = chance() ? Shading::phong : Shading::blinn,
                      .emission = colour(),
                      .ambient = colour(),
                      .diffuse = colour(),
                      .specular = colour(),
                      .shininess = number(0, 99),
                      .opacity = number(0.1, 1),
                      .double_sided = chance()};
    if (chance()) {
      const Image image{"wood", "maps/wood.png", {0x89, 'P', 'N', 'G', static_cast<std::uint8_t>(below(3))}};
      material.diffuse = Eigen::Vector4d::Ones();
      material.diffuse_texture =
          Texture{std::make_shared<Image>(image), static_cast<Wrap>(below(3)), static_cast<Wrap>(below(3))};
    }
    Widget widget{name(), std::make_shared<Mesh>(mesh), {nullptr, std::make_shared<Material>(material)}};
    if (chance()) widget.link_from_mesh = pose() * Eigen::Scaling(chance() ? -1.5 : 0.5, 1.0, 2.0);
    widget.properties = properties();
    return widget;
  }

  void add_link() {
    NewLink added{
        .name = name(), .parent = link_or_world(), .joint_name = name(), .ground_from_link = pose()};
    if (below(6) > 0) added.joint = below(6) > 0 ? joint() : Joint{.mobility_to_parent = pose()};
    if (below(4) == 0) added.sublinkage = Sublinkage{static_cast<Disposition>(below(3)), properties()};
    added.sublinkage_name = name();
    const LinkId link = linkage_.add_link(added);
    linkage_[link] = {std::nullopt, flags(), properties()};
    if (chance()) {
      MassProperties& mass = linkage_[link].mass_properties.emplace(
          MassProperties{std::nullopt, vector(), std::nullopt, number(0, 3), chance(), chance()});
      if (chance()) mass.mass = number(0, 9);
      if (const Eigen::Vector3d arm = vector(); chance()) mass.inertia = arm * arm.transpose();
    }
    for (std::uint32_t count = below(3); count > 0; --count) {
      linkage_.add_subframe(link, chance()
                                      ? Subframe{name(), pose()}
                                      : Subframe{name(),
                                                 pose(),
                                                 text(),
                                                 {"plug", "a&b"},
                                                 {JointType::planar, static_cast<JointType>(below(11))}});
    }
    for (std::uint32_t count = below(3); count > 0; --count) linkage_.add_widget(link, widget());
    if (added.joint) name_subframes(linkage_[linkage_.parent_joint(link)], added.parent, link);
  }

  DofId dof_of(JointId joint) { return {joint, below(linkage_[joint].mobility.size())}; }

  void couple(JointId joint) {
    const Expression input(dof_of(JointId{below(joint.index)}));
    const Expression formula = number() * *Expression::apply(Operator::sin, {input}) + number();
    if (!linkage_.couple(dof_of(joint), formula)) throw std::logic_error("a joint follows only earlier ones");
  }

  void add_closure() {
    const LinkId parent = link_or_world();
    const LinkId child{below(linkage_.links().size())};
    if (parent == child) return;
    Joint closure = joint();
    name_subframes(closure, parent, child);
    linkage_.add_closure(name(), parent, child, closure);
  }

  std::mt19937& random_;
  Linkage linkage_;
};

/// Every field of a linkage, under a key that says whose it is.
class Fields {
 public:
  struct Value {
    std::string text;
    std::vector<double> numbers;
    double tolerance = 1e-9;
  };
  std::map<std::string, Value> values;

  explicit Fields(const Linkage& linkage) : linkage_(linkage) {
    values["linkage"] = {fmt::format("{} {}", to_string(linkage.up_axis), linkage.properties),
                         {linkage.meter}};
    if (linkage.gravity) add("gravity", *linkage.gravity);
    for (const SublinkageId id : linkage.sublinkages()) {
      values["sublinkage " + linkage.path(id)] = {fmt::format("{} {} {}", path_of(linkage.ground(id)),
                                                              to_string(linkage[id].disposition),
                                                              linkage[id].properties)};
    }
    const Poses poses = world_poses(linkage);
    for (const LinkId id : linkage.links()) add_link(id, poses[id]);
    for (const JointId id : linkage.joints()) add_joint(id);
  }

 private:
  [[nodiscard]] std::string path_of(LinkId link) const { return link ? linkage_.path(link) : "world"; }
  static std::string text_of(const Flags& flags) {
    return fmt::format("{} {} {} {}", flags.visible, flags.hidden, flags.highlighted, flags.masked);
  }

  template <class Matrix>
  void add(const std::string& key, const Matrix& matrix) {
    std::vector<double>& numbers = values[key].numbers;
    numbers.insert(numbers.end(), matrix.data(), matrix.data() + matrix.size());
  }

  void add_link(LinkId id, const Pose& pose) {
    const std::string key = "link " + linkage_.path(id);
    const Link& link = linkage_[id];
    values[key] = {
        fmt::format("{} {} {}", path_of(linkage_.carrier(id)), text_of(link.flags), link.properties)};
    add(key, pose.matrix());
    if (const auto& mass = link.mass_properties) {
      values[key + " mass"] = {
          fmt::format("{} {}", mass->com_widget_enabled, mass->subtree_com_widget_enabled),
          {mass->mass.value_or(unset), mass->com_widget_scale}};
      add(key + " com", mass->com);
      if (mass->inertia) add(key + " inertia", *mass->inertia);
    }
    for (const Subframe& subframe : linkage_.subframes(id)) {
      Value& value = values[key + " subframe " + subframe.name];
      value.text = fmt::format("{} {}", subframe.type.value_or("none"), subframe.connectable_subframe_types);
      for (const JointType type : subframe.connectable_joint_types) value.text += to_string(type);
      add(key + " subframe " + subframe.name, subframe.pose.matrix());
    }
    for (const Widget& widget : linkage_.widgets(id)) add_widget(key + " widget " + widget.name, widget);
  }

  void add_widget(const std::string& owner, const Widget& widget) {
    values[owner] = {fmt::format("{}", widget.properties)};
    const Mesh mesh = transformed(*widget.mesh, widget.link_from_mesh);
    for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
      const std::string key = fmt::format("{} part {}", owner, part);
      values[key + " corners"].tolerance = 1e-6;
      for (const auto* indices : {&mesh.parts[part].triangles, &mesh.parts[part].lines}) {
        for (const std::uint32_t index : *indices) {
          add(key + " corners", mesh.positions[index]);
          if (!mesh.normals.empty()) add(key + " corners", mesh.normals[index]);
          if (!mesh.colours.empty()) add(key + " corners", mesh.colours[index]);
          if (!mesh.texcoords.empty()) add(key + " corners", mesh.texcoords[index]);
        }
      }
      const Material& material = daekit::shown_material(widget, part);
      values[key] = {
          fmt::format("{} {} {}", material.name, static_cast<int>(material.shading), material.double_sided),
          {material.shininess, material.opacity}};
      for (const auto* colour :
           {&material.emission, &material.ambient, &material.diffuse, &material.specular}) {
        add(key, *colour);
      }
      if (const auto& texture = material.diffuse_texture) {
        values[key + " texture"] = {fmt::format("{} {} {} {}", texture->image->name, texture->image->bytes,
                                                static_cast<int>(texture->wrap_s),
                                                static_cast<int>(texture->wrap_t))};
      }
    }
  }

  void add_joint(JointId id) {
    const std::string key = "joint " + linkage_.path(id);
    const Joint& joint = linkage_[id];
    values[key] = {
        fmt::format("{} {} {} {} '{}' '{}' {} {} {} {} {} {}", to_string(joint.mobility.type()),
                    linkage_.is_closure(id), path_of(linkage_.parent(id)), path_of(linkage_.child(id)),
                    joint.parent_subframe, joint.child_subframe, joint.inverted,
                    joint.positioning_transforms_locked, static_cast<int>(joint.springs),
                    text_of(joint.flags), joint.soft_goal_priority, joint.properties),
        {joint.soft_goal_weight}};
    add(key, joint.mobility_to_parent.matrix());
    add(key, joint.child_to_mobility.matrix());
    for (std::uint32_t index = 0; index < joint.mobility.size(); ++index) {
      const Dof& dof = joint.mobility[index];
      const Expression* formula = linkage_.coupling({id, index});
      const auto name_of = [&](DofId input) {
        return fmt::format("{}[{}]", linkage_.path(input.joint), input.index);
      };
      values[fmt::format("{} dof {}", key, index)] = {
          formula ? to_string(*formula, name_of) : "",
          {dof.value, dof.lower, dof.upper, dof.target, dof.posture, dof.lock, dof.stiffness, dof.rest,
           dof.effort_limit, dof.velocity_limit, dof.damping, dof.friction}};
    }
  }

  const Linkage& linkage_;
};

}  // namespace

Linkage random_linkage(std::mt19937& random) { return Generator(random).run(); }

std::string first_difference(const Linkage& a, const Linkage& b) {
  const Fields first(a);
  const Fields second(b);
  for (const auto& [key, value] : first.values) {
    const auto found = second.values.find(key);
    if (found == second.values.end()) return key + " is missing";
    const Fields::Value& other = found->second;
    const auto same = [&](double x, double y) {
      return is_set(x) ? std::abs(x - y) <= other.tolerance * std::max(1.0, std::abs(x)) : !is_set(y);
    };
    if (value.text != other.text || !std::equal(value.numbers.begin(), value.numbers.end(),
                                                other.numbers.begin(), other.numbers.end(), same)) {
      return fmt::format("{}: {} {} became {} {}", key, value.text, value.numbers, other.text, other.numbers);
    }
  }
  return first.values.size() == second.values.size() ? "" : "the second has more";
}

}  // namespace test
