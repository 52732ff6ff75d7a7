#include "formats/urdf/urdf_reader.hpp"

#include <fmt/format.h>

#include <daekit/linkage/poses.hpp>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/kinematics.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/urdf/urdf_fittings.hpp"
#include "formats/urdf/urdf_parse.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

double limit_in(const UrdfElement& limit, std::string_view name, double absent) {
  const std::string value = limit.attribute(name);
  return is_endless_limit(value) ? unset : parse_number<double>(value).value_or(absent);
}

/// Whether the linkage takes this child of a `<link>` or a `<joint>`, or loses nothing without it.
bool is_read(const UrdfElement& part, const UrdfElement& owner) {
  if (owner.name == "link") return is_one_of(part.name, "inertial visual collision");
  if (is_one_of(part.name, "limit dynamics"))
    return !is_one_of(owner.attribute("type"), "planar floating spherical");
  return is_one_of(part.name, "parent child origin axis mimic");
}

class UrdfReader {
 public:
  UrdfReader(const UrdfSource& source, ParsedUrdf parsed, Reporter& reporter)
      : source_(source),
        parsed_(std::move(parsed)),
        reporter_(reporter),
        fittings_(source, linkage_, reporter) {}

  Linkage read() && {
    add_link(parsed_.model->getRoot()->name, {});
    while (!waiting_.empty()) {
      const UrdfElement& element = *waiting_.back();
      waiting_.pop_back();
      const urdf::Joint& joint = *parsed_.model->getJoint(element.attribute("name"));
      const LinkId child = add_link(joint.child_link_name, {.parent = links_.at(joint.parent_link_name),
                                                            .joint = joint_of(joint, element),
                                                            .joint_name = joint.name});
      joints_[joint.name] = linkage_.parent_joint(child);
    }
    for (const UrdfElement& element : source_.robot.children) {
      if (element.name == "joint") add_mimic(element);
      if (element.name == "daekit_closure") add_closure(element);
      if (element.name == "daekit_value") set_value(element);
    }
    settle(linkage_);
    count_left_out();
    return std::move(linkage_);
  }

 private:
  void count_left_out() {
    std::map<std::string, std::size_t> others;
    for (const UrdfElement& element : source_.robot.children) {
      if (is_one_of(element.name, "link joint")) {
        for (const UrdfElement& part : element.children) {
          if (!is_read(part, element)) ++others[part.name];
        }
      } else if (!is_one_of(element.name, "material daekit_closure daekit_value")) {
        ++others[element.name];
      }
    }
    std::vector<std::string> counts;
    counts.reserve(others.size());
    for (const auto& [name, count] : others) counts.push_back(fmt::format("<{}> ({})", name, count));
    if (!counts.empty())
      reporter_.add(codes::left_out, source_.robot,
                    fmt::format("left out of the linkage: {}", fmt::join(counts, ", ")),
                    "daekit reads links, joints and materials.");
  }

  LinkId add_link(const std::string& name, NewLink added) {
    added.name = name;
    const LinkId link = links_[name] = linkage_.add_link(std::move(added));
    fittings_.add(link, *parsed_.model->getLink(name), *parsed_.links.at(name));
    waiting_.insert(waiting_.end(), parsed_.joints[name].rbegin(), parsed_.joints[name].rend());
    return link;
  }

  Joint joint_of(const urdf::Joint& given, const UrdfElement& element) {
    const Pose origin = pose_from_urdf(given.parent_to_joint_origin_transform);
    const Eigen::Vector3d axis(given.axis.x, given.axis.y, given.axis.z);
    if (given.type == urdf::Joint::FLOATING)
      return {element.attribute("type") == "spherical" ? JointType::spherical : JointType::general, origin};
    const bool has_axis = std::isnormal(axis.squaredNorm());
    if (given.type != urdf::Joint::FIXED && !has_axis)
      reporter_.add(Severity::warning, codes::zero_axis, element,
                    "the joint's axis has no direction; it is fixed");
    if (given.type == urdf::Joint::FIXED || !has_axis) return {.mobility_to_parent = origin};

    Joint joint = axis_joint(
        given.type == urdf::Joint::PRISMATIC ? JointType::prismatic : JointType::revolute, origin, axis);
    if (given.type == urdf::Joint::PLANAR) {
      joint.mobility = JointType::planar;
      return joint;
    }
    Dof& dof = joint.mobility[0];
    if (const UrdfElement* limit = element.child("limit")) {
      dof.effort_limit = limit_in(*limit, "effort", unset);
      dof.velocity_limit = limit_in(*limit, "velocity", unset);
      if (given.type != urdf::Joint::CONTINUOUS) {
        dof.lower = limit_in(*limit, "lower", 0);
        dof.upper = limit_in(*limit, "upper", 0);
      }
    }
    if (dof.lower > dof.upper) {
      std::swap(dof.lower, dof.upper);
      reporter_.add(Severity::warning, codes::reversed_limits, element,
                    "the lower limit is above the upper one; they are swapped");
    }
    if (given.dynamics) {
      dof.damping = given.dynamics->damping;
      dof.friction = given.dynamics->friction;
    }
    return joint;
  }

  /// Null, and reported, unless it is a joint of one axis.
  DofId axis_named(const std::string& name, const UrdfElement& place, Severity severity) {
    const auto found = joints_.find(name);
    if (found != joints_.end() && linkage_[found->second].mobility.size() == 1) return {found->second};
    reporter_.add(severity, codes::invalid_urdf, place,
                  fmt::format("{} is no joint{}; the <{}> is left out", quote(name),
                              found == joints_.end() ? "" : " of one axis", place.name),
                  "Name a revolute, continuous or prismatic joint.");
    return {};
  }

  void add_mimic(const UrdfElement& element) {
    const urdf::Joint& joint = *parsed_.model->getJoint(element.attribute("name"));
    if (!joint.mimic || joint.type == urdf::Joint::FIXED) return;
    const UrdfElement& place = *element.child("mimic");
    const DofId follower = axis_named(joint.name, place, source_.of_tolerated);
    const DofId leader = axis_named(joint.mimic->joint_name, place, source_.of_tolerated);
    if (!follower.joint || !leader.joint) return;
    Expression formula(leader);
    if (joint.mimic->multiplier != 1) formula = joint.mimic->multiplier * formula;
    if (joint.mimic->offset != 0) formula = formula + joint.mimic->offset;
    if (!linkage_.couple(follower, formula))
      reporter_.add(source_.of_missing, codes::formula_cycle, place,
                    "the joint " + quote(joint.name) + " would mimic itself; it is left free");
  }

  void set_value(const UrdfElement& element) {
    const DofId dof = axis_named(element.attribute("joint"), element, source_.of_tolerated);
    const std::optional<double> value = parse_number<double>(element.attribute("value"));
    if (!value || !std::isfinite(*value))
      return reporter_.add(source_.of_tolerated, codes::invalid_urdf, element,
                           "the value is no finite number, and is left out", "Give radians or metres.");
    if (dof.joint) linkage_[dof].value = *value;
  }

  void add_closure(const UrdfElement& element) {
    const auto refuse = [&](const std::string& cause) {
      reporter_.add(source_.of_missing, codes::invalid_urdf, element, cause + "; the loop is left open",
                    "docs/formats.md describes <daekit_closure>.");
    };
    const auto parent = links_.find(element.attribute("parent"));
    const auto child = links_.find(element.attribute("child"));
    const std::optional<JointType> type = parse_joint_type(element.attribute("type"));
    if (parent == links_.end() || child == links_.end() || parent == child)
      return refuse("its parent and its child must be two links");
    if (!type) return refuse(quote(element.attribute("type")) + " is no type of joint");
    Joint joint{.mobility = *type, .inverted = element.attribute("inverted") == "true"};
    for (const auto& [key, member] :
         {std::pair{"lower", &Dof::lower}, {"upper", &Dof::upper}, {"lock", &Dof::lock}}) {
      std::vector<double> numbers;
      if (!parse_numbers(element.attribute(key), numbers) ||
          (!numbers.empty() && numbers.size() != joint.mobility.size()))
        return refuse(fmt::format("'{}' must hold one number for each DoF", key));
      for (std::size_t k = 0; k < numbers.size(); ++k)
        joint.mobility[k].*member = std::isfinite(numbers[k]) ? numbers[k] : unset;
    }
    linkage_.add_closure(element.attribute("name"), parent->second, child->second, std::move(joint));
  }

  const UrdfSource& source_;
  ParsedUrdf parsed_;
  Reporter& reporter_;
  Linkage linkage_;
  UrdfFittings fittings_;
  std::map<std::string, LinkId> links_;  ///< By the file's names, as are the joints.
  std::map<std::string, JointId> joints_;
  std::vector<const UrdfElement*> waiting_;  ///< Joints, the next one last.
};

}  // namespace

Linkage read_urdf(const UrdfSource& source, Reporter& reporter) {
  ParsedUrdf parsed = parse_urdf(source, reporter);
  return reporter.has_errors() ? Linkage() : UrdfReader(source, std::move(parsed), reporter).read();
}

}  // namespace daekit
