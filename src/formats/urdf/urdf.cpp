#include <fmt/format.h>

#include "formats/common/encoders.hpp"
#include "formats/common/losses.hpp"
#include "formats/common/wording.hpp"
#include "formats/robots/burdens.hpp"
#include "formats/robots/masses.hpp"
#include "formats/urdf/urdf_body.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// In metres or radians per second. URDF has no way to give none.
constexpr double placeholder_speed = 10;

class UrdfWriter {
 public:
  UrdfWriter(Linkage linkage, const Pose& turn, Output& output)
      : linkage_(std::move(linkage)),
        token_(complete_masses(linkage_, solids_, output)),
        burdens_(linkage_),
        turn_(turn),
        output_(output),
        bodies_(linkage_, solids_, output),
        couplings_(linkage_),
        links_(robot_names(linkage_, linkage_.links(), link_names_)),
        joints_(robot_names(linkage_, linkage_.joints(), joint_names_)) {
    for (const Drive& drive : find_drives(linkage_).value_or(std::vector<Drive>()))
      driven_[drive.dof] = burdens_.of(drive);
  }

  std::string text() && {
    text_ = fmt::format(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
        "<!-- {}. -->\n<robot name=\"{}\">\n",
        maker_mark, attribute_text(output_.stem().empty() ? "robot" : output_.stem()));
    if (needs_world()) add_link(world_ = link_names_.claim("world"));
    for (const LinkId link : linkage_.depth_first()) {
      add_link(links_[link.index], bodies_.content(link));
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
    return std::move(text_) + "</robot>\n";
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

  void add_link(const std::string& name, const std::string& content = {}) {
    text_ += fmt::format("  <link name=\"{}\"{}\n", attribute_text(name),
                         content.empty() ? "/>" : ">\n" + content + "  </link>");
  }

  void add_joint(const std::string& name, std::string_view type, const std::string& parent,
                 const std::string& child, const Pose& origin, std::string_view more = {}) {
    if (!origin.matrix().allFinite()) {
      output_.report(codes::output_too_large,
                     fmt::format("the position of joint {} is not finite", quote(name)));
    }
    text_ += fmt::format(
        "  <joint name=\"{}\" type=\"{}\">\n    <parent link=\"{}\"/>\n    <child link=\"{}\"/>\n    {}\n{}  "
        "</joint>\n",
        attribute_text(name), type, attribute_text(parent), attribute_text(child),
        urdf_origin(origin, linkage_.meter), more);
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
    text_ +=
        fmt::format(R"(  <daekit_closure name="{}" type="{}" parent="{}" child="{}")", attribute_text(name),
                    to_string(joint.mobility.type()), attribute_text(first), attribute_text(second));
    for (const auto& [key, member] :
         {std::pair{"lower", &Dof::lower}, {"upper", &Dof::upper}, {"lock", &Dof::lock}}) {
      std::vector<double> numbers;
      for (DofId dof{id}; dof.index < joint.mobility.size(); ++dof.index)
        numbers.push_back(linkage_[dof].*member * si_factor(linkage_, dof));
      if (std::none_of(numbers.begin(), numbers.end(), is_set)) continue;
      append_numbers<double>(text_.append(" ").append(key).append("=\""), numbers);
      text_ += '"';
    }
    text_ += joint.inverted ? " inverted=\"true\"/>\n" : "/>\n";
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
      return add_joint(joint ? joints_[joint.index] : joint_names_.claim(child + "_joint"), "fixed",
                       name_of(carrier), child, placed(carrier, linkage_.carrier_from_link(link)));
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
      if (!arrives) add_link(to, urdf_inertial(token_, linkage_.meter));
      add_axis(step, from, to);
      from = to;
    }
    if (chain.tail)
      add_joint(joint_names_.claim(joints_[joint.index] + "_offset"), "fixed", from, child, *chain.tail);
  }

  /// The effort and velocity attributes, and then any `<dynamics>`.
  std::string rest_of_limit(DofId id) {
    const Dof& dof = linkage_[id];
    const bool has_effort = dof.effort_limit > 0 && std::isfinite(dof.effort_limit);
    const bool has_speed = dof.velocity_limit > 0 && std::isfinite(dof.velocity_limit);
    without_effort_ += has_effort ? 0 : 1;
    without_speed_ += has_speed ? 0 : 1;
    const double effort =
        has_effort ? dof.effort_limit : std::max(burdens_.of(id).effort_limit(), driven_[id].effort_limit());
    std::string text =
        fmt::format(" effort=\"{:.15g}\" velocity=\"{:.15g}\"/>\n", effort,
                    has_speed ? dof.velocity_limit * si_factor(linkage_, id) : placeholder_speed);
    if (dof.damping != 0 || dof.friction != 0)
      text += fmt::format("    <dynamics damping=\"{:.15g}\" friction=\"{:.15g}\"/>\n", dof.damping,
                          dof.friction);
    return text;
  }

  void add_axis(const AxisStep& step, const std::string& parent, const std::string& child) {
    const Dof& dof = linkage_[step.dof];
    const std::string& name = name_of(step.dof);
    const double unit = si_factor(linkage_, step.dof);
    const bool has_lower = std::isfinite(dof.lower);
    const bool has_upper = std::isfinite(dof.upper);
    const bool continuous = step.revolute && !has_lower && !has_upper;
    std::string range;
    if (!continuous) {
      const auto [lower, upper] = both_limits(dof, unit);
      range = fmt::format(R"( lower="{:.15g}" upper="{:.15g}")", lower, upper);
      if (!has_lower || !has_upper) {
        approximate(fmt::format("joint {} needs two limits in URDF, and gets {} and {}", quote(name),
                                rounded(lower), rounded(upper)));
      }
    }
    const std::string more = fmt::format("    <axis xyz=\"{}\"/>\n    <limit{}{}{}", number_list(step.axis),
                                         range, rest_of_limit(step.dof), mimic_element(step.dof));
    add_joint(name,
              continuous      ? "continuous"
              : step.revolute ? "revolute"
                              : "prismatic",
              parent, child, step.origin, more);
    // At other values, the loops might shut on another branch.
    if (!linkage_.closures().empty() && step.value != 0)
      text_ += fmt::format("  <daekit_value joint=\"{}\" value=\"{}\"/>\n", attribute_text(name),
                           step.value * unit);
  }

  std::string mimic_element(DofId dof) {
    if (const LinearForm* form = couplings_.mimic(dof)) {
      return fmt::format("    <mimic joint=\"{}\" multiplier=\"{:.15g}\" offset=\"{:.15g}\"/>\n",
                         attribute_text(name_of(form->input)),
                         form->multiplier * si_factor(linkage_, dof) / si_factor(linkage_, form->input),
                         form->offset * si_factor(linkage_, dof) + 0.0);
    }
    if (linkage_.coupling(dof) != nullptr) {
      approximate(
          fmt::format("joint {} follows a formula that is not linear in one joint, and moves freely in URDF",
                      quote(name_of(dof))));
    }
    return {};
  }

  void approximate(std::string message) { output_.report(codes::urdf_approximation, std::move(message)); }

  Linkage linkage_;
  Solids solids_;
  MassProperties token_;
  Burdens burdens_;
  std::map<DofId, Burden> driven_;
  std::size_t without_effort_ = 0;
  std::size_t without_speed_ = 0;
  Pose turn_;
  Output& output_;
  UrdfBodies bodies_;
  LinearCouplings couplings_;
  UniqueNames link_names_;
  UniqueNames joint_names_;
  std::vector<std::string> links_;
  std::vector<std::string> joints_;
  std::map<DofId, std::string> dof_names_;
  std::string world_;  ///< Empty if the URDF has no link for the world.
  std::string text_;
};

}  // namespace

std::string encode_urdf(const Subject& subject, const FormatOptions& options, Output& output) {
  const Linkage& linkage = subject.linkage;
  using enum Feature;
  report_losses(subject, "URDF",
                {hierarchy, motion, closures, couplings, masses, subframes, materials, textures,
                 vertex_colours, shapes, effort_limits, velocity_limits, damping},
                output);
  return UrdfWriter(linkage, output_turn(linkage, options.up, OutputUp::z), output).text();
}

}  // namespace daekit
