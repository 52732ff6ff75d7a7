// Reads the links of a recipe.
#include <fmt/format.h>

#include "recipe/linkage/sketch.hpp"

namespace daekit::recipe {
namespace {

constexpr std::size_t most_points = 1000;

std::size_t claim_point(SketchLink& link, std::string_view name) {
  for (std::size_t index = 0; index < link.points.size(); ++index) {
    if (link.points[index].frame.name == name) return index;
  }
  if (link.points.size() == most_points) link.source.refuse("has more than 1,000 points");
  link.points.push_back({{std::string(name)}});
  return link.points.size() - 1;
}

void read_lengths(SketchLink& link, double scale) {
  for (const Field& length : link.source["lengths"].members()) {
    const std::vector<std::string_view> names = split(length.key(), '-');
    if (names.size() != 2 || trim(names[0]).empty() || trim(names[1]).empty() ||
        trim(names[0]) == trim(names[1]))
      length.refuse("must be named after two points, such as 'A-B'");
    const std::size_t from = claim_point(link, trim(names[0]));
    link.lengths.push_back({from, claim_point(link, trim(names[1])), length.positive() * scale});
  }
}

/// One that has the name of a point is that point.
void read_subframe(SketchLink& link, const Field& given, double scale) {
  given.allow_only("at rotation axis type connects joint_types");
  const std::size_t points = link.points.size();
  Point& point = link.points[claim_point(link, given.key())];
  const Pose pose = read_pose(given, scale);
  if (link.points.size() > points) {
    point.is_shared = point.guides = false;
    point.frame.pose = pose;
  } else if (given["at"]) {
    given["at"].refuse("cannot move the point of the same name");
  }
  point.frame.pose.linear() = pose.linear();
  if (given["type"]) point.frame.type = given["type"].text();
  for (const Field& type : given["connects"].items())
    point.frame.connectable_subframe_types.push_back(type.text());
  for (const Field& type : given["joint_types"].items())
    point.frame.connectable_joint_types.push_back(read_mobility(type).type());
}

SketchLink read_link(const Field& given, double scale) {
  given.allow_only(
      "points lengths near subframes sublinkage width layer colour density mass shapes mesh behaviour state");
  SketchLink link{given, given.key(),
                  given.key() == "ground" ? SketchLink::Role::ground : SketchLink::Role::plain};
  if (given["points"] && given["lengths"]) given.refuse("has both points and lengths; give one of them");
  for (const Field& point : given["points"].members())
    link.points[claim_point(link, point.key())].frame.pose.translation() = point.vector() * scale;
  read_lengths(link, scale);
  for (const Field& subframe : given["subframes"].members()) read_subframe(link, subframe, scale);
  if (link.points.empty() && link.role != SketchLink::Role::ground)
    given.refuse("needs points, or the lengths between them");
  if (given["near"]) link.near = given["near"].vector() * scale;
  return link;
}

}  // namespace

Pose read_pose(const Field& given, double scale) {
  if (given["axis"] && given["rotation"]) given.refuse("has both an axis and a rotation; give one of them");
  Pose pose = given["axis"] ? z_along(given["axis"].direction()) : Pose::Identity();
  if (given["rotation"]) {
    Vector6d numbers = Vector6d::Zero();
    numbers.tail<3>() = Vector3d(given["rotation"].numbers(3).data());
    pose = to_pose(numbers);
  }
  if (given["at"]) pose.translation() = given["at"].vector() * scale;
  return pose;
}

void read_links(Sketch& sketch) {
  const Group& group = sketch.groups.front();
  const Field links = group.source["links"];
  if (!links["ground"]) links.refuse("needs a link named 'ground', which stands still");
  std::vector<Field> members = links.members();
  std::stable_partition(members.begin(), members.end(),
                        [](const Field& link) { return link.key() == "ground"; });
  for (const Field& given : members) {
    sketch.link_paths[given.key()] = sketch.links.size();
    sketch.links.push_back(read_link(given, group.scale));
  }
}

}  // namespace daekit::recipe
