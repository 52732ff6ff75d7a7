#include "mapping/import/kinematics/structure.hpp"

#include <fmt/core.h>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "mapping/import/common/extras.hpp"
#include "mapping/import/common/transforms.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

std::string name_of_link(const collada::link_type& link) {
  return std::string(first_not_empty({text_or_empty(link.name()), text_or_empty(link.sid())}));
}

/// `scale` takes the axis's values to the linkage's unit.
void read_axis_extra(const msim::axis_type& extra, double scale, Joint& joint) {
  Dof& dof = joint.mobility[0];
  const auto read = [](const auto& given, double& to, double factor) {
    if (given && std::isfinite(+*given)) to = +*given * factor;
  };
  read(extra.effort_limit(), dof.effort_limit, 1);
  read(extra.velocity_limit(), dof.velocity_limit, scale);
  read(extra.damping(), dof.damping, 1);
  read(extra.friction(), dof.friction, 1);
  read(extra.stiffness(), dof.stiffness, 1);
  read(extra.stiffness_rest(), dof.rest, scale);
  if (extra.stiffness()) joint.springs = Springs::enabled;
}

}  // namespace

template <class Owner>
Pose StructureBuilder::pose_of(const Owner& owner, std::size_t model) {
  return Conversion(context_.whole, scene_.models[model].convention)
      .restated(Pose(combine(context_, transforms_of(owner)).parent_from_node.matrix()));
}

template <class Attachment>
std::optional<std::size_t> StructureBuilder::joint_at(const Attachment& attachment, std::size_t model,
                                                      std::string_view consequence) {
  const Meaning meaning = scene_.scopes.resolve(attachment.joint(), scene_.models[model].scope);
  std::optional<std::size_t> joint;
  if (const auto axis = scene_.axis_of(meaning)) joint = scene_.axes[*axis].joint;
  if (joint && scene_.joints[*joint].model != model) joint.reset();
  if (!joint) {
    context_.missing(codes::unresolved_sid, attachment,
                     quote(attachment.joint()) + " names no joint of this kinematics model", consequence);
  }
  return joint;
}

template <class Attachment>
void StructureBuilder::add_loop_end(const Attachment& attachment, std::size_t model, LinkId link,
                                    LoopEnd Loop::*end) {
  const auto joint = joint_at(attachment, model, "the loop is left open");
  if (!joint) return;
  LoopEnd& slot = loops_[*joint].*end;
  if (slot.element) {
    return context_.missing(codes::unpaired_attachment, attachment,
                            "the joint " + quote(attachment.joint()) + " already has this end attached");
  }
  slot = {&attachment, link, pose_of(attachment, model)};
}

Joint StructureBuilder::make_joint(std::size_t axis, const Pose& parent_from_joint) {
  KinematicsAxis& source = scene_.axes[axis];
  const MsimExtra* found =
      find_extra_named(context_.lookup, *scene_.joints[source.joint].element, "msim_axis");
  const auto extra = found ? read_extra<msim::axis_type>(context_, *found) : nullptr;
  if (extra && extra->fixed()) return {.mobility_to_parent = parent_from_joint};
  const std::vector<double>& numbers = source.element->axis();
  Eigen::Vector3d direction = Eigen::Vector3d::Zero();
  if (numbers.size() == 3) direction = source.conversion.turn * Eigen::Vector3d(numbers.data());
  if (!std::isnormal(direction.squaredNorm())) {
    // Converters from URDF write a fixed joint in this way.
    if (source.lower != 0 || source.upper != 0) {
      context_.warn(codes::zero_axis, source.element->axis(),
                    "the joint's axis has no direction; it is locked at 0");
      source.locked = true;
    }
    source.initial = 0;
    direction = Eigen::Vector3d::UnitZ();
  }
  Joint joint =
      axis_joint(source.revolute ? JointType::revolute : JointType::prismatic, parent_from_joint, direction);
  joint.mobility[0].lower = source.lower;
  joint.mobility[0].upper = source.upper;
  if (extra) read_axis_extra(*extra, source.formula_factor(), joint);
  return joint;
}

/// A joint that several attachments use has one value: the later ones follow the first.
void StructureBuilder::record(std::size_t axis, JointId joint) {
  JointId& first = scene_.axes[axis].built;
  if (!first) {
    first = joint;
  } else if (!linkage_.is_closure(joint) && !linkage_.is_closure(first)) {
    static_cast<void>(linkage_.couple({joint}, Expression(DofId{first})));
  }
}

StructureBuilder::LastAxis StructureBuilder::add_leading_axes(std::size_t joint, LinkId parent,
                                                              Pose parent_from_joint) {
  const KinematicsJoint& source = scene_.joints[joint];
  for (std::size_t k = 0;; ++k) {
    LastAxis axis{parent, make_joint(source.first_axis + k, parent_from_joint),
                  source.axes == 1 ? std::string(source.name) : fmt::format("{}.axis{}", source.name, k)};
    if (k + 1 == source.axes) return axis;
    parent = linkage_.add_link({.name = fmt::format("{}.link{}", source.name, k),
                                .parent = parent,
                                .joint = std::move(axis.joint),
                                .joint_name = std::move(axis.name)});
    context_.trace(parent, *source.element);
    record(source.first_axis + k, linkage_.parent_joint(parent));
    parent_from_joint = Pose::Identity();
  }
}

LinkId StructureBuilder::add_attached_link(const collada::link_attachment_full& attachment, std::size_t model,
                                           LinkId parent) {
  const auto joint = joint_at(attachment, model, "the link is fixed");
  const Pose parent_from_joint = pose_of(attachment, model);
  LastAxis last = joint ? add_leading_axes(*joint, parent, parent_from_joint)
                        : LastAxis{parent, Joint{.mobility_to_parent = parent_from_joint}};
  last.joint.child_to_mobility = last.joint.child_to_mobility * pose_of(attachment.link(), model);
  const LinkId link = linkage_.add_link({.name = name_of_link(attachment.link()),
                                         .parent = last.parent,
                                         .joint = std::move(last.joint),
                                         .joint_name = std::move(last.name)});
  if (joint)
    record(scene_.joints[*joint].first_axis + scene_.joints[*joint].axes - 1, linkage_.parent_joint(link));
  return link;
}

void StructureBuilder::close_loop(std::size_t joint, const Loop& loop) {
  const KinematicsJoint& source = scene_.joints[joint];
  const xs::type& place = loop.start.element ? *loop.start.element : *loop.end.element;
  if (!loop.start.element || !loop.end.element) {
    return context_.missing(codes::unpaired_attachment, place,
                            fmt::format("the joint {} has no <attachment_{}>", quote(source.name),
                                        loop.start.element ? "end" : "start"),
                            "the loop is left open");
  }
  if (loop.start.link == loop.end.link) {
    return context_.missing(codes::unpaired_attachment, place,
                            "both ends of the joint " + quote(source.name) + " are on one link");
  }
  LastAxis last = add_leading_axes(joint, loop.start.link, loop.start.link_from_joint);
  last.joint.child_to_mobility = last.joint.child_to_mobility * loop.end.link_from_joint.inverse();
  record(source.first_axis + source.axes - 1,
         linkage_.add_closure(last.name, last.parent, loop.end.link, std::move(last.joint)));
}

void StructureBuilder::add_model(std::size_t model, LinkId onto) {
  KinematicsModel& source = scene_.models[model];
  std::vector<std::pair<const collada::link_attachment_full*, LinkId>> waiting;
  const auto enter = [&](const collada::link_type& element, LinkId link) {
    context_.trace(link, element);
    const auto [named, is_new] = source.links_by_name.try_emplace(text_or_empty(element.name()), link);
    if (!is_new) named->second = {};
    for (const auto& start : element.attachment_start()) add_loop_end(start, model, link, &Loop::start);
    for (const auto& end : element.attachment_end()) add_loop_end(end, model, link, &Loop::end);
    const auto& attachments = element.attachment_full();
    for (std::size_t k = attachments.size(); k-- > 0;) waiting.emplace_back(&attachments[k], link);
  };
  for (const collada::link_type& root : source.element->technique_common().link()) {
    NewLink added{.name = name_of_link(root), .parent = onto, .ground_from_link = pose_of(root, model)};
    if (onto) added.joint = Joint{.mobility_to_parent = added.ground_from_link};
    const LinkId link = linkage_.add_link(std::move(added));
    source.roots.push_back(link);
    enter(root, link);
    while (!waiting.empty() && !over_limit()) {
      const auto [attachment, parent] = waiting.back();
      waiting.pop_back();
      enter(attachment->link(), add_attached_link(*attachment, model, parent));
    }
    if (over_limit()) {  // Compound joints add links that no element stands for.
      return context_.fail(codes::too_many_links, *source.element,
                           fmt::format("the model has more than {} links", context_.options.max_links));
    }
  }
  for (const auto& [joint, loop] : loops_) close_loop(joint, loop);
  loops_.clear();
}

JointId StructureBuilder::joint_of(std::size_t axis) {
  if (scene_.axes[axis].built) return scene_.axes[axis].built;
  const std::size_t joint = scene_.axes[axis].joint;
  const KinematicsJoint& source = scene_.joints[joint];
  LastAxis last = add_leading_axes(joint, scene_.models[source.model].roots[0], Pose::Identity());
  const LinkId link = linkage_.add_link({.name = fmt::format("{}.link{}", source.name, source.axes - 1),
                                         .parent = last.parent,
                                         .joint = std::move(last.joint),
                                         .joint_name = std::move(last.name)});
  context_.trace(link, *source.element);
  record(source.first_axis + source.axes - 1, linkage_.parent_joint(link));
  return scene_.axes[axis].built;
}

void StructureBuilder::apply_initial_values() {
  for (const KinematicsAxis& axis : scene_.axes) {
    if (!axis.built) continue;
    Dof& dof = linkage_[DofId{axis.built}];
    dof.value = axis.initial;
    if (axis.locked && !linkage_.coupling({axis.built})) dof.lock = axis.initial;
  }
}

}  // namespace daekit
