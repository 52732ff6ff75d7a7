#include <fmt/format.h>

#include "formats/common/encoders.hpp"
#include "formats/common/losses.hpp"
#include "formats/common/wording.hpp"
#include "formats/robots/findings.hpp"
#include "formats/robots/joint_loads.hpp"
#include "formats/robots/masses.hpp"
#include "formats/urdf/urdf_link_writer.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "xml/serialise.hpp"

namespace daekit {
namespace {

/// In metres or radians per second. URDF has no way to give none.
constexpr double placeholder_speed = 10;

class UrdfWriter {
 public:
  UrdfWriter(Linkage linkage, const Pose& turn, Output& output)
      : linkage_(std::move(linkage)),
        dummy_mass_(complete_masses(linkage_, solids_, output)),
        loads_(linkage_),
        turn_(turn),
        output_(output),
        link_writer_(linkage_, solids_, output),
        couplings_(linkage_),
        links_(robot_names(linkage_, linkage_.links(), link_names_)),
        joints_(robot_names(linkage_, linkage_.joints(), joint_names_)) {
    for (const Drive& drive : find_drives(linkage_).value_or(std::vector<Drive>()))
      driven_[drive.dof] = loads_.of(drive);
  }

  std::string text() && {
    xml::add_root(tree_, "robot", {{"name", output_.stem().empty() ? "robot" : output_.stem()}});
    xml::add_comment(*tree_.root, fmt::format("{}.", maker_mark));
    if (needs_world()) add_link(world_ = link_names_.claim("world"));
    for (const LinkId link : linkage_.depth_first()) {
      link_writer_.fill(add_link(links_[link.index]), link);
      if (linkage_.carrier(link) || !world_.empty()) attach(link);
      for (const Subframe& subframe : linkage_.subframes(link)) {
        add_frame(links_[link.index] + '_' + printable(subframe.name), link, subframe.pose);
      }
    }
    for (const JointId closure : linkage_.closures()) add_closure(closure);
    if (without_effort_ > 0)
      output_.note(codes::limit_estimated,
                   "the load gives the effort limit of " + grouped_count(without_effort_, "joint"), {});
    if (without_speed_ > 0) {
      output_.note(codes::limit_estimated,
                   fmt::format("the speed limit of {} is a placeholder, {}",
                               grouped_count(without_speed_, "joint"), placeholder_speed),
                   "URDF needs one for each joint. Correct them if a planner is to use the file.");
    }
    refuse_overflow(*tree_.root, output_);
    return xml::serialise(tree_);
  }

 private:
  /// False if one link, fixed at the origin, can be the root.
  bool needs_world() const {
    const std::vector<LinkId> roots = linkage_.children({});
    return roots.size() != 1 || linkage_.parent_joint(roots[0]) || !linkage_.closures({}).empty() ||
           !(turn_ * linkage_.carrier_from_link(roots[0])).matrix().isIdentity(1e-14);
  }

  const std::string& name_of(LinkId link) const { return link ? links_[link.index] : world_; }

  /// `pose`, given in `link`, in the URDF link that stands for it.
  Pose placed(LinkId link, const Pose& pose) const { return link ? pose : turn_ * pose; }

  const std::string& name_of(DofId dof) {
    const std::string& joint = joints_[dof.joint.index];
    if (linkage_[dof.joint].mobility.size() == 1) return joint;
    const auto [entry, fresh] = dof_names_.try_emplace(dof);
    if (fresh) entry->second = joint_names_.claim(dof_name(linkage_, dof, joint));
    return entry->second;
  }

  xml::Element& add_link(const std::string& name) { return xml::add(*tree_.root, "link", {{"name", name}}); }

  xml::Element& add_joint(const std::string& name, std::string_view type, const std::string& parent,
                          const std::string& child, const Pose& origin) {
    xml::Element& joint = xml::add(*tree_.root, "joint", {{"name", name}, {"type", type}});
    xml::add(joint, "parent", {{"link", parent}});
    xml::add(joint, "child", {{"link", child}});
    add_urdf_origin(joint, origin, linkage_.meter);
    return joint;
  }

  std::string add_frame(const std::string& wanted, LinkId link, const Pose& pose) {
    if (link && name_of(link) == wanted && pose.matrix().isIdentity(1e-14)) return wanted;
    std::string name = link_names_.claim(wanted);
    add_link(name);
    add_joint(joint_names_.claim(name + "_joint"), "fixed", name_of(link), name, placed(link, pose));
    return name;
  }

  void add_closure(JointId id) {
    const Joint& joint = linkage_[id];
    const std::string& name = joints_[id.index];
    const std::string first = add_frame(name + "_parent", linkage_.parent(id), joint.mobility_to_parent);
    const std::string second =
        add_frame(name + "_child", linkage_.child(id), joint.child_to_mobility.inverse());
    xml::Element& closure = xml::add(
        *tree_.root, "daekit_closure",
        {{"name", name}, {"type", to_string(joint.mobility.type())}, {"parent", first}, {"child", second}});
    for (const auto& [key, member] :
         {std::pair{"lower", &Dof::lower}, {"upper", &Dof::upper}, {"lock", &Dof::lock}}) {
      std::vector<double> numbers;
      for (DofId dof{id}; dof.index < joint.mobility.size(); ++dof.index)
        numbers.push_back(linkage_[dof].*member * si_factor(linkage_, dof));
      if (std::none_of(numbers.begin(), numbers.end(), is_set)) continue;
      std::string list;
      append_numbers<double>(list, numbers);
      closure.set_attribute(key, list);
    }
    if (joint.inverted) closure.set_attribute("inverted", "true");
    output_.report(codes::urdf_open_loop,
                   fmt::format("URDF cannot hold the {} closure {}; it becomes the frames {} and {}",
                               to_string(joint.mobility.type()), quote(name), quote(first), quote(second)));
  }

  void attach(LinkId link) {
    const LinkId carrier = linkage_.carrier(link);
    const JointId joint = linkage_.parent_joint(link);
    const std::string& child = links_[link.index];
    AxisChain chain = joint ? axis_chain(linkage_, joint, couplings_) : AxisChain{};
    if (chain.steps.empty()) {
      add_joint(joint ? joints_[joint.index] : joint_names_.claim(child + "_joint"), "fixed",
                name_of(carrier), child, placed(carrier, linkage_.carrier_from_link(link)));
      return;
    }
    if (!chain.exact) {
      approximate(
          fmt::format("the rotation vector of joint {} becomes turns about x, y and z in turn; their values "
                      "agree with it only while one of them is not 0",
                      quote(joints_[joint.index])));
    }
    chain.steps.front().origin = placed(carrier, chain.steps.front().origin);
    std::string from = name_of(carrier);
    for (const AxisStep& step : chain.steps) {
      const bool arrives = &step == &chain.steps.back() && !chain.tail;
      const std::string to = arrives ? child : link_names_.claim(name_of(step.dof) + "_link");
      if (!arrives) add_urdf_inertial(add_link(to), dummy_mass_, linkage_.meter);
      add_axis(step, from, to);
      from = to;
    }
    if (chain.tail)
      add_joint(joint_names_.claim(joints_[joint.index] + "_offset"), "fixed", from, child, *chain.tail);
  }

  void set_effort_and_velocity(xml::Element& limit, DofId id) {
    const Dof& dof = linkage_[id];
    const bool has_effort = dof.effort_limit > 0 && std::isfinite(dof.effort_limit);
    const bool has_speed = dof.velocity_limit > 0 && std::isfinite(dof.velocity_limit);
    without_effort_ += has_effort ? 0 : 1;
    without_speed_ += has_speed ? 0 : 1;
    const double effort =
        has_effort ? dof.effort_limit : std::max(loads_.of(id).effort_limit(), driven_[id].effort_limit());
    const double speed = has_speed ? dof.velocity_limit * si_factor(linkage_, id) : placeholder_speed;
    xml::set(limit, {{"effort", number_text(effort)}, {"velocity", number_text(speed)}});
  }

  void add_axis(const AxisStep& step, const std::string& parent, const std::string& child) {
    const Dof& dof = linkage_[step.dof];
    const std::string& name = name_of(step.dof);
    const double unit = si_factor(linkage_, step.dof);
    const bool has_lower = std::isfinite(dof.lower);
    const bool has_upper = std::isfinite(dof.upper);
    const bool continuous = step.revolute && !has_lower && !has_upper;
    const std::string_view type = continuous ? "continuous" : step.revolute ? "revolute" : "prismatic";
    xml::Element& joint = add_joint(name, type, parent, child, step.origin);
    xml::add(joint, "axis", {{"xyz", number_list(step.axis)}});
    xml::Element& limit = joint.add_child("limit");
    if (!continuous) {
      const auto [lower, upper] = both_limits(dof, unit);
      xml::set(limit, {{"lower", number_text(lower)}, {"upper", number_text(upper)}});
      if (!has_lower || !has_upper) {
        approximate(fmt::format("joint {} needs two limits in URDF, and gets {} and {}", quote(name),
                                rounded(lower), rounded(upper)));
      }
    }
    set_effort_and_velocity(limit, step.dof);
    if (dof.damping != 0 || dof.friction != 0)
      xml::add(joint, "dynamics",
               {{"damping", number_text(dof.damping)}, {"friction", number_text(dof.friction)}});
    add_mimic(joint, step.dof);
    // At other values, the loops might shut on another branch.
    if (!linkage_.closures().empty() && step.value != 0)
      xml::add(*tree_.root, "daekit_value", {{"joint", name}, {"value", fmt::to_string(step.value * unit)}});
  }

  void add_mimic(xml::Element& joint, DofId dof) {
    if (const LinearForm* form = couplings_.mimic(dof)) {
      const double unit = si_factor(linkage_, dof);
      xml::add(joint, "mimic",
               {{"joint", name_of(form->input)},
                {"multiplier", number_text(form->multiplier * unit / si_factor(linkage_, form->input))},
                {"offset", number_text(form->offset * unit + 0.0)}});
    } else if (linkage_.coupling(dof) != nullptr) {
      approximate(
          fmt::format("joint {} follows a formula that is not linear in one joint, and moves freely in URDF",
                      quote(name_of(dof))));
    }
  }

  void approximate(std::string message) { output_.report(codes::urdf_approximation, std::move(message)); }

  Linkage linkage_;
  Solids solids_;
  MassProperties dummy_mass_;
  JointLoads loads_;
  std::map<DofId, JointLoad> driven_;
  std::size_t without_effort_ = 0;
  std::size_t without_speed_ = 0;
  Pose turn_;
  Output& output_;
  UrdfLinkWriter link_writer_;
  LinearCouplings couplings_;
  UniqueNames link_names_;
  UniqueNames joint_names_;
  std::vector<std::string> links_;
  std::vector<std::string> joints_;
  std::map<DofId, std::string> dof_names_;
  std::string world_;  ///< Empty if the URDF has no link for the world.
  xml::Tree tree_;
};

}  // namespace

std::string encode_urdf(const Scene& scene, const ConvertOptions& options, Output& output) {
  const Linkage& linkage = scene.linkage;
  using enum Feature;
  report_losses(scene, "URDF",
                {hierarchy, motion, closures, couplings, masses, subframes, materials, textures,
                 vertex_colours, shapes, effort_limits, velocity_limits, damping},
                output);
  return UrdfWriter(linkage, output_turn(linkage, options.up, OutputUp::z), output).text();
}

}  // namespace daekit
