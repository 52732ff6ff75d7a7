#include "mapping/export/kinematics.hpp"

#include <fmt/format.h>

#include "linkage/internal/dofs.hpp"
#include "linkage/internal/flat_names.hpp"
#include "mapping/export/extras.hpp"
#include "mapping/export/mathml.hpp"
#include "mapping/export/poses.hpp"
#include "mapping/export/rig.hpp"
#include "scene/nodes.hpp"

namespace daekit::exporting {
namespace {

double in_file_units(const AxisStep& step, double value) {
  return step.revolute ? value * degrees_per_radian : value;
}

/// Nothing if there is nothing to say.
std::optional<msim::axis_type> axis_extra(const Linkage& linkage, DofId id) {
  const Dof& dof = linkage[id];
  msim::axis_type extra;
  if (is_set(dof.effort_limit)) extra.effort_limit(dof.effort_limit);
  if (is_set(dof.velocity_limit)) extra.velocity_limit(dof.velocity_limit);
  if (dof.damping != 0) extra.damping(dof.damping);
  if (dof.friction != 0) extra.friction(dof.friction);
  if (stiffness_of(linkage, id) > 0) {
    extra.stiffness(dof.stiffness);
    extra.stiffness_rest(dof.rest);
  }
  const bool says_more = extra.effort_limit() || extra.velocity_limit() || extra.damping() ||
                         extra.friction() || extra.stiffness();
  return says_more ? std::optional(extra) : std::nullopt;
}

}  // namespace

KinematicsWriter::KinematicsWriter(const Linkage& linkage)
    : linkage_(linkage),
      links_(flat_names(linkage, linkage.links(),
                        [&](const std::string& name) { return link_names_.claim(xml_safe(name)); })),
      joints_(flat_names(linkage, linkage.joints(),
                         [&](const std::string& name) { return joint_names_.claim(xml_safe(name)); })),
      model_(std::make_unique<collada::kinematics_model_technique_type>()) {
  const LinearCouplings couplings(linkage);
  for (const JointId joint : linkage.joints()) {
    Chain& chain = chains_.emplace_back();
    Pose reached = Pose::Identity();
    for (const AxisStep& step : axis_chain(linkage, joint, couplings).steps) {
      const std::string& own = joints_[joint.index];
      const std::string name =
          linkage[joint].mobility.size() == 1 ? own : joint_names_.claim(dof_name(linkage, step.dof, own));
      chain.axes.push_back({step, name, claim_sid(name)});
      reached = reached * step.origin * motion_of(step);
    }
    chain.tail = reached.inverse() * child_to_parent(linkage[joint]);
  }
}

/// three.js cuts a joint's sid out of a parameter's name, between `inst_` and `axis`.
std::string KinematicsWriter::claim_sid(const std::string& name) {
  std::string sid = name;
  std::replace_if(
      sid.begin(), sid.end(), [](char c) { return c == '.' || static_cast<unsigned char>(c) > 127; }, '_');
  if (sid.front() <= '9') sid.insert(0, 1, '_');
  sid += '_';
  for (const std::string_view word : {"axis", "inst_"}) {
    for (std::size_t at = sid.find(word); at != std::string::npos; at = sid.find(word))
      sid[at] = word == "axis" ? 'A' : 'I';
  }
  sid.pop_back();
  return sids_.claim(sid);
}

void KinematicsWriter::add_transforms(JointId joint, collada::node_type& node) {
  const auto add_fixed = [&](const Pose& pose) {
    if (!pose.matrix().isIdentity(1e-14)) add_transform(node, matrix_step(pose), {});
  };
  for (Axis& axis : chains_[joint.index].axes) {
    const AxisStep& step = axis.step;
    add_fixed(step.origin);
    TransformStep motion{step.revolute ? TransformKind::rotate : TransformKind::translate,
                         three_numbers(step.axis * (step.revolute ? 1 : step.value))};
    if (step.revolute) motion.numbers.push_back(in_file_units(step, step.value));
    // No joint's sid holds the word `axis`, so this one is unique in the document.
    add_transform(node, motion, "axis_" + axis.sid);
    axis.target = *node.id() + "/axis_" + axis.sid;
  }
  add_fixed(chains_[joint.index].tail);
}

std::string KinematicsWriter::add_joint(const std::string& name, const Axis* axis) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  collada::axis_constraint_type motion(
      collada::axis_type(three_numbers(axis ? axis->step.axis : Eigen::Vector3d::UnitZ())));
  motion.sid("axis");
  // Without limits, three.js takes a joint to be fixed.
  const auto limit = [&](double Dof::*member, double none) {
    const double given = axis ? linkage_[axis->step.dof].*member : 0;
    return collada::minmax_type(!is_set(given) ? none : axis ? in_file_units(axis->step, given) : 0);
  };
  motion.limits(collada::joint_limits_type());
  motion.limits()->min(limit(&Dof::lower, -infinity));
  motion.limits()->max(limit(&Dof::upper, infinity));

  auto joint = std::make_unique<collada::joint_type>();
  joint->sid(axis ? axis->sid : claim_sid(name));
  joint->name(name);
  (axis && !axis->step.revolute ? joint->prismatic() : joint->revolute()).push_back(motion);
  std::optional<msim::axis_type> extra = axis ? axis_extra(linkage_, axis->step.dof) : msim::axis_type();
  if (extra) {
    extra->fixed(axis == nullptr);
    add_msim_extra(*joint, "msim_axis", *extra);
  }
  model_->joint().push_back(std::move(joint));
  return "model/" + *model_->joint().back().sid();
}

collada::link_type& KinematicsWriter::attach(collada::link_type& parent, const std::string& joint,
                                             const Pose& origin, const std::string& name) {
  auto attachment = std::make_unique<collada::link_attachment_full>(collada::link_type(), joint);
  add_pose(*attachment, origin);
  attachment->link().name(name);
  parent.attachment_full().push_back(std::move(attachment));
  return parent.attachment_full().back().link();
}

KinematicsWriter::LastAxis KinematicsWriter::add_leading_axes(collada::link_type& parent,
                                                              const std::string& name, const Chain& chain) {
  if (chain.axes.empty()) return {&parent, add_joint(name, nullptr), chain.tail};
  collada::link_type* link = &parent;
  for (const Axis& axis : std::span(chain.axes).first(chain.axes.size() - 1))
    link =
        &attach(*link, add_joint(axis.name, &axis), axis.step.origin, link_names_.claim(axis.name + "_link"));
  return {link, add_joint(chain.axes.back().name, &chain.axes.back()), chain.axes.back().step.origin};
}

void KinematicsWriter::add_links() {
  const std::vector<LinkId> roots = linkage_.children({});
  const bool has_world =
      roots.size() > 1 || linkage_.parent_joint(roots.front()) || !linkage_.closures({}).empty();
  model_->link().push_back(collada::link_type());
  collada::link_type& top = model_->link().back();
  top.name(has_world ? link_names_.claim("world") : name_of(roots.front()));
  std::vector<collada::link_type*> written(links_.size(), &top);
  const auto element_of = [&](LinkId link) -> collada::link_type& {
    return link ? *written[link.index] : top;
  };
  for (const LinkId link : linkage_.depth_first()) {
    const JointId joint = linkage_.parent_joint(link);
    if (!has_world && link == roots.front()) {
      add_pose(top, linkage_.carrier_from_link(link));
      continue;
    }
    const Chain chain = joint ? chains_[joint.index] : Chain{{}, linkage_.carrier_from_link(link)};
    const LastAxis last =
        add_leading_axes(element_of(linkage_.carrier(link)),
                         joint ? joints_[joint.index] : joint_names_.claim(name_of(link) + "_joint"), chain);
    written[link.index] = &attach(*last.link, last.joint, last.origin, name_of(link));
    if (!chain.axes.empty() && !chain.tail.matrix().isIdentity(1e-14))
      add_pose(*written[link.index], chain.tail);
  }
  for (const JointId closure : linkage_.closures()) {
    const Chain& chain = chains_[closure.index];
    const LastAxis last =
        add_leading_axes(element_of(linkage_.parent(closure)), joints_[closure.index], chain);
    collada::link_attachment_start start(last.joint);
    collada::link_attachment_end end(last.joint);
    add_pose(start, last.origin);
    add_pose(end, chain.axes.empty() ? Pose::Identity() : chain.tail.inverse());
    last.link->attachment_start().push_back(start);
    element_of(linkage_.child(closure)).attachment_end().push_back(end);
  }
}

void KinematicsWriter::add_formulas() {
  const auto path_of = [&](DofId dof) -> std::string {
    for (const Axis& axis : chains_[dof.joint.index].axes) {
      if (axis.step.dof == dof) return "model/" + axis.sid;
    }
    return {};
  };
  for (const DofId follower : linkage_.coupled_dofs()) {
    if (path_of(follower).empty()) continue;
    collada::common_float_or_param_type target;
    target.param(collada::common_param_type(path_of(follower)));
    model_->formula().push_back(collada::formula_type(
        target,
        collada::formula_technique_type(Math(mathml_of(*linkage_.coupling(follower), linkage_, path_of)))));
  }
}

void KinematicsWriter::add_scene(collada::COLLADA& root, const std::string& root_node) const {
  collada::instance_kinematics_model_type instance("#model");
  instance.sid("instance");
  collada::instance_kinematics_scene_type used("#kinematics");
  const auto declare = [&](const std::string& name, const std::string& path) {
    instance.newparam().push_back(collada::kinematics_newparam_type());
    instance.newparam().back().sid(name);
    instance.newparam().back().SIDREF(path);
    return collada::common_param_type(name);
  };
  used.bind_kinematics_model().push_back(collada::bind_kinematics_model_type());
  used.bind_kinematics_model().back().node(root_node);
  used.bind_kinematics_model().back().param(declare("inst_model", "kinematics/instance"));
  for (const Chain& chain : chains_) {
    for (const Axis& axis : chain.axes) {
      collada::common_sidref_or_param_type named;
      named.param(declare("inst_" + axis.sid + "_axis", "kinematics/instance/" + axis.sid + "/axis"));
      collada::common_float_or_param_type value;
      value.float_(in_file_units(axis.step, axis.step.value));
      used.bind_joint_axis().push_back(collada::bind_joint_axis_type(named, value));
      used.bind_joint_axis().back().target(axis.target);
    }
  }
  collada::kinematics_scene_type scene;
  scene.id("kinematics");
  scene.instance_kinematics_model().push_back(instance);
  only_library(root.library_kinematics_scenes()).kinematics_scene().push_back(scene);
  root.scene()->instance_kinematics_scene().push_back(used);
}

void KinematicsWriter::write(collada::COLLADA& root, const std::string& root_node) {
  add_links();
  add_formulas();
  auto model = std::make_unique<collada::kinematics_model_type>(std::move(model_));
  model->id("model");
  only_library(root.library_kinematics_models()).kinematics_model().push_back(std::move(model));
  add_scene(root, root_node);
}

}  // namespace daekit::exporting
