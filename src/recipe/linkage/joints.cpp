// Reads the joints of a recipe, and adds those that its shared points imply.
#include <fmt/format.h>

#include <set>
#include "linkage/internal/disjoint_sets.hpp"
#include "recipe/linkage/sketch.hpp"
#include "recipe/running.hpp"
#include "support/unique_names.hpp"

namespace daekit::recipe {
namespace {

using Role = SketchLink::Role;

constexpr Names motion_keys = "value limits spring follows offset effort";

/// z is the axis, and x is as near `along` as that allows.
Eigen::Matrix3d axes_of(const Field& axis, const Field& along) {
  Eigen::Matrix3d axes = z_along(axis ? axis.direction() : Vector3d::UnitZ()).linear();
  if (!along) return axes;
  const Vector3d y = axes.col(2).cross(along.direction());
  if (y.norm() < 1e-6) along.refuse("must not be parallel to the axis");
  axes.col(1) = y.normalized();
  axes.col(0) = axes.col(1).cross(axes.col(2));
  return axes;
}

class JointReader {
 public:
  explicit JointReader(Sketch& sketch)
      : sketch_(sketch),
        recipe_(sketch.groups.front().source),
        usual_(recipe_["joint"]),
        scale_(sketch.groups.front().scale) {}

  void read() {
    usual_.allow_only("type axis along");
    const std::vector<Field> declared = recipe_["joints"].members();
    for (const Field& given : declared) {
      names_.reserve(given.key());
      if (given["ram"]) add_ram(given);
    }
    for (std::size_t link = 0; link < sketch_.links.size(); ++link) {
      const std::vector<Point>& points = sketch_.links[link].points;
      for (std::size_t point = 0; point < points.size() && sketch_.links[link].group == 0; ++point) {
        if (points[point].is_shared) holders_[points[point].frame.name].push_back({link, point});
      }
    }
    order_holders();
    for (const Field& given : declared) {
      if (is_at_point(given)) {
        add_at_point(given);
      } else if (given["between"]) {
        add_between_subframes(given);
      }
    }
    for (const auto& [point, holders] : holders_) imply_joints(point, holders);
    for (const Field& given : declared) {
      const auto found = sketch_.joint_paths.find(given.key());
      if (found == sketch_.joint_paths.end())
        given.refuse("needs 'at', 'between' or 'ram', unless it is named after a point or a part's joint");
      if (!is_at_point(given) && !given["between"] && !given["ram"]) given.allow_only(motion_keys);
      read_motion(sketch_.joints[found->second], given);
    }
    find_normals();
  }

 private:
  SketchJoint& add(SketchJoint joint) {
    if (joint.ends[0].link == joint.ends[1].link) joint.source.refuse("joins a link to itself");
    if (!sketch_.joint_paths.emplace(joint.name, sketch_.joints.size()).second)
      joint.source.refuse("is the path of a part's joint, so it cannot be placed");
    return sketch_.joints.emplace_back(std::move(joint));
  }

  /// Puts those that are nearer the ground first, so that a joint's value is that of the farther link.
  void order_holders() {
    std::vector<std::size_t> distances(sketch_.links.size(), std::numeric_limits<std::size_t>::max());
    std::set<std::string_view> passed;
    std::vector<std::size_t> reached{distances[0] = 0};
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const std::size_t link = reached[next];
      const auto reach = [&](std::size_t other) {
        if (distances[other] > distances[link] + 1)
          distances[reached.emplace_back(other)] = distances[link] + 1;
      };
      if (sketch_.links[link].is_ram()) reach(sketch_.links[link].role == Role::rod ? link - 1 : link + 1);
      for (const Point& point : sketch_.links[link].points) {
        if (!point.is_shared || !passed.insert(point.frame.name).second) continue;
        for (const End& holder : holders_[point.frame.name]) reach(holder.link);
      }
    }
    for (auto& [point, holders] : holders_)
      std::stable_sort(holders.begin(), holders.end(),
                       [&](const End& a, const End& b) { return distances[a.link] < distances[b.link]; });
  }

  [[nodiscard]] Field own_or_usual(const Field& given, std::string_view key) const {
    return given[key] ? given[key] : usual_[key];
  }

  [[nodiscard]] Mobility mobility_of(const Field& given) const {
    const Field type = own_or_usual(given, "type");
    return type ? read_mobility(type) : JointType::revolute;
  }

  [[nodiscard]] std::size_t find_link(const Field& place, std::string_view path) const {
    const auto found = sketch_.link_paths.find(path);
    if (found == sketch_.link_paths.end()) place.refuse("names no link: " + quote(path));
    return found->second;
  }

  /// Two links that slide in each other. The joint's value is the distance between the two points.
  void add_ram(const Field& given) {
    given.allow_only(fmt::format("ram width layer colour density mass {}", motion_keys));
    const std::vector<Field> ends = given["ram"].items();
    if (ends.size() != 2 || ends[0].text() == ends[1].text())
      given["ram"].refuse("must be the names of two points");
    const double length = given["value"] ? given["value"].positive() * scale_ : unset;
    for (const Role role : {Role::barrel, Role::rod}) {
      const bool is_rod = role == Role::rod;
      const std::string name = given.key() + (is_rod ? "_rod" : "_barrel");
      if (!sketch_.link_paths.emplace(name, sketch_.links.size()).second)
        given.refuse("needs the name of the link " + quote(name));
      sketch_.links.push_back(
          {given,
           name,
           role,
           0,
           {{{ends[0].text()}, !is_rod, true, !is_rod}, {{ends[1].text()}, is_rod, true, is_rod}},
           {{0, 1, length}}});
    }
    add({given,
         given.key(),
         {End{sketch_.links.size() - 2, 0}, End{sketch_.links.size() - 1, 1}},
         {JointType::prismatic}});
  }

  [[nodiscard]] bool is_at_point(const Field& given) const {
    if (given["at"] || given["ram"]) return static_cast<bool>(given["at"]);
    const std::vector<Field> between = given["between"].items();
    return holders_.contains(given.key()) &&
           (between.empty() || between[0].text().find(':') == std::string::npos);
  }

  void add_at_point(const Field& given) {
    given.allow_only(fmt::format("at between type axis child_axis along {}", motion_keys));
    const std::string point = given["at"] ? given["at"].text() : given.key();
    std::vector<End> ends = holders_[point];
    if (given["between"]) {
      const std::vector<End> holders = std::exchange(ends, {});
      for (const Field& name : two_names(given)) {
        const std::size_t link = find_link(name, name.text());
        const auto holder =
            std::find_if(holders.begin(), holders.end(), [&](const End& end) { return end.link == link; });
        if (holder == holders.end())
          name.refuse(fmt::format("is {}, which has no point {}", quote(name.text()), quote(point)));
        ends.push_back(*holder);
      }
    } else if (ends.size() != 2) {
      std::vector<std::string_view> names;
      names.reserve(ends.size());
      for (const End& end : ends) names.emplace_back(sketch_.links[end.link].name);
      (given["at"] ? given["at"] : given)
          .refuse(fmt::format("must be a point of two links, but those with {} are {}", quote(point),
                              some_of(names)),
                  codes::invalid_linkage,
                  ends.size() > 2 ? "Say which two with 'between'." : "Give both links the point.");
    }
    ends[0].axes = axes_of(own_or_usual(given, "axis"), own_or_usual(given, "along"));
    ends[1].axes =
        given["child_axis"] ? axes_of(given["child_axis"], own_or_usual(given, "along")) : ends[0].axes;
    if (add({given, given.key(), {ends[0], ends[1]}, {mobility_of(given)}}).slides())
      sketch_.links[ends[0].link].points[ends[0].point].guides = false;
    declared_at_[point].push_back(sketch_.joints.size() - 1);
  }

  static std::vector<Field> two_names(const Field& given) {
    std::vector<Field> names = given["between"].items();
    if (names.size() != 2) given["between"].refuse("must be two names");
    return names;
  }

  [[nodiscard]] End find_subframe(const Field& name) const {
    const std::vector<std::string_view> words = split(name.text(), ':');
    if (words.size() != 2) name.refuse("must be LINK:SUBFRAME, as the joint has no 'at'");
    const std::size_t link = find_link(name, words[0]);
    const std::vector<Point>& points = sketch_.links[link].points;
    for (std::size_t point = 0; point < points.size(); ++point) {
      if (points[point].is_listed && points[point].frame.name == words[1])
        return {link, point, points[point].frame.pose.linear()};
    }
    name.refuse(fmt::format("names no subframe of {}: {}", quote(words[0]), quote(words[1])));
  }

  void add_between_subframes(const Field& given) {
    given.allow_only(fmt::format("between type {}", motion_keys));
    const std::vector<Field> names = two_names(given);
    const std::array ends{find_subframe(names[0]), find_subframe(names[1])};
    const auto frame = [&](std::size_t end) -> const Subframe& {
      return sketch_.links[ends[end].link].points[ends[end].point].frame;
    };
    Mobility mobility = mobility_of(given);
    for (const std::size_t end : {1, 0}) {
      const std::vector<JointType>& allowed = frame(end).connectable_joint_types;
      if (!given["type"] && !allowed.empty())
        mobility = allowed[0] == JointType::general ? Mobility() : allowed[0];
    }
    for (const std::size_t end : {0, 1}) {
      const std::vector<std::string>& kinds = frame(end).connectable_subframe_types;
      const std::optional<std::string>& other = frame(1 - end).type;
      if (!kinds.empty() && std::find(kinds.begin(), kinds.end(), other) == kinds.end())
        given.refuse(
            fmt::format("joins {}, which connects to {}, to {}, which has {}", quote(names[end].text()),
                        some_of({kinds.begin(), kinds.end()}), quote(names[1 - end].text()),
                        other ? "the type " + quote(*other) : "no type"),
            codes::unconnectable);
      const std::vector<JointType>& allowed = frame(end).connectable_joint_types;
      if (!allowed.empty() && std::find(allowed.begin(), allowed.end(), mobility.type()) == allowed.end())
        given.refuse("has a type that is not among the joint_types of " + quote(names[end].text()),
                     codes::unconnectable);
    }
    add({given, given.key(), ends, {mobility}});
  }

  /// Joins each link that no declared joint has reached to the first, or to the one that slides there.
  void imply_joints(const std::string& point, const std::vector<End>& holders) {
    std::map<std::size_t, std::uint32_t> places;
    for (const End& holder : holders) places.emplace(holder.link, places.size());
    linkage::DisjointSets joined(holders.size());
    std::uint32_t hub = 0;
    for (const std::size_t index : declared_at_[point]) {
      const SketchJoint& joint = sketch_.joints[index];
      joined.join(places[joint.ends[0].link], places[joint.ends[1].link]);
      if (joint.slides()) hub = places[joint.ends[1].link];
    }
    for (std::uint32_t other = 0; other < holders.size(); ++other) {
      if (joined.find(other) == joined.find(hub)) continue;
      joined.join(other, hub);
      std::array ends{holders[hub], holders[other]};
      ends[0].axes = ends[1].axes = axes_of(usual_["axis"], usual_["along"]);
      add({sketch_.links[ends[1].link].source, names_.claim(point), ends, {mobility_of(usual_)}, false});
    }
  }

  [[nodiscard]] double scale_of(const SketchJoint& joint, std::size_t dof) const {
    return is_angle(components(joint.type())[dof]) ? 1 : scale_;
  }

  void read_follows(SketchJoint& joint, const Field& given) const {
    joint.follows.clear();
    joint.values.clear();
    for (const Field& factor : given["follows"].members()) {
      const auto found = sketch_.joint_paths.find(factor.key());
      if (found == sketch_.joint_paths.end()) factor.refuse("names no joint");
      const SketchJoint& leader = sketch_.joints[found->second];
      if (joint.joint.mobility.size() != 1 || leader.joint.mobility.size() != 1)
        factor.refuse("couples a joint that has more than one value");
      joint.follows.emplace_back(found->second, factor.number() * scale_of(joint, 0) / scale_of(leader, 0));
    }
    joint.offset = given["offset"].number_or(0) * scale_of(joint, 0);
    joint.source = given;
  }

  void read_motion(SketchJoint& joint, const Field& given) const {
    Mobility& mobility = joint.joint.mobility;
    const std::size_t count = mobility.size();
    for (const std::string_view key : split_words(motion_keys)) {
      if (joint.is_fixed() && given[key]) given[key].refuse("has no meaning for a fixed joint");
    }
    if (given["follows"] && given["value"])
      given.refuse("has both a value and joints to follow; give one of them");
    if (given["offset"] && !given["follows"]) given["offset"].refuse("needs 'follows'");
    if (given["follows"]) read_follows(joint, given);
    if (given["value"]) {
      joint.values = given["value"].numbers(count);
      joint.follows.clear();
    }
    const Field spring = given["spring"];
    spring.allow_only("stiffness rest");
    if (spring) joint.joint.springs = Springs::enabled;
    for (std::size_t index = 0; index < count && !joint.is_fixed(); ++index) {
      Dof& dof = mobility[index];
      const double scale = scale_of(joint, index);
      if (given["value"]) joint.values[index] *= scale;
      if (given["limits"]) {
        const std::vector<double> limits = given["limits"].numbers(2 * count);
        dof.lower = limits[2 * index] * scale;
        dof.upper = limits[2 * index + 1] * scale;
        if (dof.lower > dof.upper) given["limits"].refuse("has a lower limit above the upper one");
      }
      if (!joint.values.empty() && (joint.values[index] < dof.lower || joint.values[index] > dof.upper))
        given.refuse(
            fmt::format("has the value {}, which is outside its limits", joint.values[index] / scale));
      if (spring) dof.stiffness = spring["stiffness"].positive();
      if (spring["rest"]) dof.rest = spring["rest"].numbers(count)[index] * scale;
      if (given["effort"]) dof.effort_limit = given["effort"].positive();
    }
  }

  void find_normals() {
    std::vector<bool> is_twisted(sketch_.links.size());
    for (const SketchJoint& joint : sketch_.joints) {
      for (const End& end : joint.ends) {
        SketchLink& link = sketch_.links[end.link];
        if (!joint.is_hinge() || link.group != 0 || is_twisted[end.link]) continue;
        if (!link.normal) link.normal = end.axes.col(2);
        if (link.normal->cross(end.axes.col(2)).norm() < 1e-9) continue;
        if (!link.lengths.empty())
          link.source.refuse("has hinges that are not parallel, so it needs points and not lengths");
        is_twisted[end.link] = true;
        link.normal.reset();
      }
    }
    for (SketchJoint& joint : sketch_.joints) {
      SketchLink& barrel = sketch_.links[joint.ends[0].link];
      SketchLink& rod = sketch_.links[joint.ends[1].link];
      if (barrel.group != 0 || barrel.role != Role::barrel || &barrel + 1 != &rod) continue;
      barrel.normal = rod.normal = barrel.normal ? barrel.normal : rod.normal;
      joint.ends[0].axes = joint.ends[1].axes =
          z_along(z_along(rod.normal.value_or(Vector3d::UnitZ())).linear().col(0)).linear();
    }
  }

  Sketch& sketch_;
  Field recipe_;
  Field usual_;
  double scale_;
  UniqueNames names_;
  std::map<std::string, std::vector<End>> holders_;  ///< By point.
  std::map<std::string, std::vector<std::size_t>> declared_at_;
};

}  // namespace

Mobility read_mobility(const Field& type) {
  if (type.text() == "fixed") return {};
  const std::optional<JointType> known = parse_joint_type(type.text());
  if (!known)
    type.refuse(
        "is no type of joint: " + quote(type.text()), codes::invalid_linkage,
        "The usual ones are revolute, prismatic, spherical and fixed. docs/reference/linkage.md lists all.");
  return *known;
}

void read_joints(Sketch& sketch) { JointReader(sketch).read(); }

}  // namespace daekit::recipe
