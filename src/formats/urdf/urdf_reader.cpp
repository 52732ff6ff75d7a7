#include "formats/urdf/urdf_reader.hpp"

#include <fmt/format.h>

#include <daekit/linkage/poses.hpp>
#include <unordered_map>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/kinematics.hpp"
#include "formats/urdf/urdf_joint.hpp"
#include "formats/urdf/urdf_link_reader.hpp"
#include "formats/urdf/urdf_lint.hpp"
#include "formats/urdf/urdf_markup.hpp"
#include "formats/urdf/urdf_tree.hpp"
#include "support/numbers.hpp"

namespace daekit {
namespace {

class UrdfReader {
 public:
  UrdfReader(const UrdfSource& source, Reporter& reporter)
      : source_(source),
        reporter_(reporter),
        materials_(source, reporter),
        link_reader_(source, materials_, linkage_, reporter) {}

  Linkage read() && {
    for (const xml::Element* element : urdf_children(source_.robot, "joint")) {
      joints_.try_emplace(element->attribute("name"));
      if (auto joint = read_urdf_joint(source_, *element, reporter_))
        sound_joints_.emplace(element, std::move(*joint));
    }
    for (const UrdfBranch& branch : urdf_tree(source_.robot, reporter_)) add_link(branch);
    materials_.check_unused();
    for (const xml::Element* element : urdf_children(source_.robot)) {
      if (element->is("joint")) add_mimic(*element);
      if (element->is("daekit_closure")) add_closure(*element);
      if (element->is("daekit_value")) set_value(*element);
    }
    settle(linkage_);
    if (source_.lint) {
      lint_urdf_limits(linkage_, records_, reporter_);
      lint_urdf_masses(linkage_, records_, reporter_);
    }
    return std::move(linkage_);
  }

 private:
  /// A link whose joint is faulty becomes a root.
  void add_link(const UrdfBranch& branch) {
    const std::string_view name = branch.link->attribute("name");
    NewLink added{.name = std::string(name)};
    const auto joint = sound_joints_.find(branch.joint);
    if (joint != sound_joints_.end()) {
      added.parent = records_[branch.parent].link;
      added.joint = std::move(joint->second.joint);
      added.joint_name = branch.joint->attribute("name");
    }
    const LinkId link = linkage_.add_link(std::move(added));
    links_.emplace(name, link);
    if (joint != sound_joints_.end()) joints_[branch.joint->attribute("name")] = linkage_.parent_joint(link);
    records_.push_back({link, branch.link, branch.joint, link_reader_.add_mass(link, *branch.link),
                        link_reader_.add_geometry(link, *branch.link)});
  }

  /// Null unless it is a joint of one axis. That is reported, unless the joint itself has been.
  DofId axis_named(std::string_view name, const xml::Element& place) {
    const auto found = joints_.find(name);
    if (found != joints_.end() && (!found->second || linkage_[found->second].mobility.size() == 1))
      return {found->second};
    reporter_.add(source_.policy.of_clear_intent, codes::invalid_urdf, place,
                  fmt::format("{} is no joint{}; the <{}> is left out", quote(name),
                              found == joints_.end() ? "" : " of one axis", place.name()),
                  "Name a revolute, continuous or prismatic joint.");
    return {};
  }

  void add_mimic(const xml::Element& element) {
    const auto joint = sound_joints_.find(&element);
    const std::optional<UrdfMimic> mimic = joint == sound_joints_.end() ? std::nullopt : joint->second.mimic;
    if (!mimic) return;
    const DofId follower = axis_named(element.attribute("name"), *mimic->element);
    const DofId leader = axis_named(mimic->element->attribute("joint"), *mimic->element);
    if (!follower.joint || !leader.joint) return;
    Expression formula(leader);
    if (mimic->multiplier != 1) formula = mimic->multiplier * formula;
    if (mimic->offset != 0) formula = formula + mimic->offset;
    if (!linkage_.couple(follower, formula))
      reporter_.add(source_.policy.of_missing_data, codes::formula_cycle, *mimic->element,
                    "the " + urdf_label(element) + " would mimic itself; it is left free");
  }

  void set_value(const xml::Element& element) {
    const DofId dof = axis_named(element.attribute("joint"), element);
    const std::optional<double> value = parse_number<double>(element.attribute("value"));
    if (!value || !std::isfinite(*value))
      return reporter_.add(source_.policy.of_clear_intent, codes::invalid_urdf, element,
                           "the value is no finite number, and is left out", "Give radians or metres.");
    if (dof.joint) linkage_[dof].value = *value;
  }

  void add_closure(const xml::Element& element) {
    const auto refuse = [&](const std::string& cause) {
      reporter_.add(source_.policy.of_missing_data, codes::invalid_urdf, element,
                    cause + "; the loop is left open",
                    "docs/reference/formats.md describes <daekit_closure>.");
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
    linkage_.add_closure(std::string(element.attribute("name")), parent->second, child->second,
                         std::move(joint));
  }

  const UrdfSource& source_;
  Reporter& reporter_;
  Linkage linkage_;
  UrdfMaterials materials_;
  UrdfLinkReader link_reader_;
  std::unordered_map<const xml::Element*, UrdfJoint> sound_joints_;
  std::unordered_map<std::string_view, LinkId> links_;    ///< By the file's names.
  std::unordered_map<std::string_view, JointId> joints_;  ///< Likewise; null for a faulty one.
  std::vector<UrdfLinkRecord> records_;                   ///< One for each branch of the tree.
};

}  // namespace

Linkage read_urdf(const UrdfSource& source, Reporter& reporter) {
  if (refuse_xacro(source.robot, reporter)) return {};
  check_urdf_markup(source, reporter);
  return UrdfReader(source, reporter).read();
}

}  // namespace daekit
