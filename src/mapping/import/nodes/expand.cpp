#include "mapping/import/nodes/expand.hpp"

#include <fmt/format.h>

#include <daekit/linkage/poses.hpp>

#include "diagnostics/codes/rules.hpp"
#include "linkage/internal/inertia.hpp"
#include "mapping/import/common/places.hpp"
#include "mapping/import/common/source_elements.hpp"
#include "mapping/import/geometry/collision.hpp"
#include "mapping/import/nodes/joints.hpp"
#include "posing/open_loops.hpp"
#include "support/text.hpp"

namespace daekit::nodes {
namespace {

/// What a link without a joint needs, to keep its world pose.
struct WorldPoses {
  Pose stored = Pose::Identity();  ///< By the file's transforms.
  Pose posed = Pose::Identity();   ///< By the joints.
  Pose ground = Pose::Identity();  ///< Of the ground of the link's sublinkage, by the joints.
};

bool has_loose_links(const Plan& plan) {
  return std::any_of(plan.parts.begin(), plan.parts.end(), [&](const Part& part) {
    return &part != plan.root && (part.spec() ? !part.spec()->joint : plan.root->is_world);
  });
}

Places* places_to_fill(const LoadContext& context, const Plan& plan) {
  const auto needs_them = [&](const Part& part) {
    return part.node && context.places->are_needed_by(*part.node);
  };
  const auto frame_needs_them = [&](const WidgetFrame& frame) { return may_deform(*frame.node); };
  const bool are_needed =
      context.places && (std::any_of(plan.parts.begin(), plan.parts.end(), needs_them) ||
                         std::any_of(plan.frames.begin(), plan.frames.end(), frame_needs_them));
  return are_needed ? context.places : nullptr;
}

class Expander {
 public:
  Expander(LoadContext& context, WidgetLoader& widgets, const Plan& plan, Linkage& linkage)
      : context_(context),
        plan_(plan),
        linkage_(linkage),
        widgets_(widgets),
        places_(places_to_fill(context, plan)),
        tracks_poses_(has_loose_links(plan)) {}

  Expanded run(LinkId onto) && {
    if (context_.options.geometry) prepare_widgets();
    out_.leftovers.emplace_back(Eigen::Matrix3d::Identity());
    for (const Occurrence& occurrence : unfold(*plan_.top)) {
      close_down_to(occurrence.depth);
      const Loaded& loaded = plan_.loaded[occurrence.vertex->number];
      const Convention outer = conventions_.empty() ? context_.whole : conventions_.back();
      const Convention own = context_.conventions.inside(*occurrence.vertex->element, outer);
      if (loaded.closure) out_.closures.push_back({loaded.closure, path_.back(), {outer, own}});
      if (!loaded.part) continue;
      // The world, and a link that is loaded onto, keep their frames. What is in them is converted.
      const LinkId stand_in = path_.empty() ? onto : LinkId{};
      conventions_.push_back(stand_in || (loaded.part->is_world && path_.empty()) ? outer : own);
      open(*loaded.part, {outer, conventions_.back()}, occurrence.vertex->uses > 1, stand_in);
    }
    close_down_to(0);
    return std::move(out_);
  }

 private:
  void close_down_to(std::size_t depth) {
    for (; path_.size() > depth; path_.pop_back()) {
      out_.tree.close(path_.back());
      conventions_.pop_back();
      if (tracks_poses_) poses_.pop_back();
    }
  }

  void prepare_widgets() {
    std::vector<const collada::node_type*> nodes;
    for (const Part& part : plan_.parts) {
      if (part.node) nodes.push_back(part.node);
    }
    for (const WidgetFrame& frame : plan_.frames) nodes.push_back(frame.node);
    widgets_.prepare(nodes);
  }

  void open(const Part& part, const Conversion& conversion, bool repeated, LinkId onto) {
    const Eigen::Matrix3d* identity = &out_.leftovers.front();
    const std::uint32_t above = path_.empty() ? 0 : path_.back();
    const Placed parent =
        path_.empty() ? Placed{nullptr, identity, identity, nullptr, nullptr, {}} : out_.placed[above];
    RigidSplit split = split_rigid(part.transform, *parent.leftover * conversion.linear());
    if (!split.leftover.allFinite() || !split.rigid.matrix().allFinite()) {
      context_.missing(codes::not_finite, *part.element, "the scales down to this node overflow",
                       "its transform is ignored");
      split = {};
    }

    Placed placed{&part, parent.leftover, parent.leftover, parent.scope, parent.scope, onto};
    if (conversion.scale != 1)
      placed.parent_leftover = &out_.leftovers.emplace_back(*parent.leftover * conversion.scale);
    if (split.leftover != *parent.leftover) {
      placed.leftover = split.leftover == *identity ? identity : &out_.leftovers.emplace_back(split.leftover);
    }
    const LinkSpec* spec = part.spec();
    if (spec && spec->sublinkage) {
      const std::string& name = spec->sublinkage_name.empty() ? part.name : spec->sublinkage_name;
      placed.scope = &out_.scopes.emplace_back(SpeltScope{parent.scope, name});
    }

    if (onto) {
      placed.first_subframe = static_cast<std::uint32_t>(linkage_.subframes(onto).size());
    } else if (!part.is_world || parent.part) {
      placed.link = add_link(part, parent.link, split.rigid);
    }
    if (places_) {
      places_->nodes.push_back({&context_.lookup.element_of(*part.element), above, placed.link,
                                conventions_.back(), Eigen::Affine3d(*placed.leftover),
                                placed.link && !onto});
    }
    if (placed.link) context_.trace(placed.link, *part.element);
    if (placed.link) furnish(placed);
    if (!placed.link && part.details) {
      context_.leave_out("subframes of the world", part.details->subframes.size());
      context_.leave_out("widget frames of the world", part.details->frames.size());
    }
    if (spec && spec->joint) set_joint(*spec->joint, conversion.turn, parent, placed, split.rigid, onto);
    if (tracks_poses_) track_poses(placed, split.rigid, onto);

    path_.push_back(out_.tree.open(above, repeated));
    out_.placed.push_back(placed);
  }

  LinkId add_link(const Part& part, LinkId parent, const Pose& parent_from_link) {
    const LinkSpec* spec = part.spec();
    NewLink link{.name = part.name, .parent = parent};
    if (spec && spec->joint) {
      link.joint.emplace();
      link.joint_name = spec->joint->name;
    } else if (!spec && parent) {
      link.joint.emplace().mobility_to_parent = parent_from_link;
    } else if (parent) {
      link.ground_from_link = poses_.back().ground.inverse() * poses_.back().stored * parent_from_link;
    } else {
      link.ground_from_link = parent_from_link;
    }
    if (spec) {
      link.sublinkage = spec->sublinkage;
      link.sublinkage_name = spec->sublinkage_name;
    }
    return linkage_.add_link(std::move(link));
  }

  void furnish(const Placed& placed) {
    const Part& part = *placed.part;
    SourceElementPtr& source_element = linkage_[placed.link].source_element;
    source_element =
        source_element ? joined(std::array{source_element, part.source_element}) : part.source_element;
    if (const LinkSpec* spec = part.spec()) {
      Link& link = linkage_[placed.link];
      link.flags = spec->link.flags;
      if (const auto& mass = spec->link.mass_properties)
        link.mass_properties = transformed(*mass, Eigen::Affine3d(*placed.leftover));
      for (const auto& [name, value] : spec->link.properties) link.properties[name] = value;
      for (const auto& [given, geometry] : spec->shapes) {
        if (geometry && !context_.options.geometry) continue;
        const CollisionShape shape =
            geometry ? with_geometry(context_, widgets_, given, *geometry, conventions_.back()) : given;
        add_moved_shape(context_, linkage_, placed.link, shape, Eigen::Affine3d(*placed.leftover));
      }
    }
    if (part.details) {
      for (const SubframePart* source : part.details->subframes) {
        Subframe subframe = source->subframe;
        const Conversion conversion(conventions_.back(),
                                    context_.conventions.inside(*source->source, conventions_.back()));
        subframe.pose = split_rigid(source->transform, *placed.leftover * conversion.linear()).rigid;
        linkage_.add_subframe(placed.link, std::move(subframe));
      }
    }
    const auto add_frames = [&](bool naming) {
      for (const WidgetFrame* frame : part.details->frames) {
        if (frame->link.has_value() == naming) add_frame(placed, *frame);
      }
    };
    if (part.details) add_frames(true);
    if (part.node) add_widgets(placed, widgets_.widgets_of(*part.node, conventions_.back()));
    if (part.details) add_frames(false);
  }

  void add_frame(const Placed& placed, const WidgetFrame& frame) {
    const Convention own = context_.convention_in(*frame.node, conventions_.back());
    const Eigen::Affine3d element_from_frame =
        Conversion(conventions_.back(), own).linear() * frame.transform.parent_from_node;
    std::vector<NodeWidget> widgets = widgets_.widgets_of(*frame.node, own);
    for (NodeWidget& drawn : widgets)
      drawn.widget.link_from_mesh = element_from_frame * drawn.widget.link_from_mesh;
    add_widgets(placed, std::move(widgets));
  }

  void add_widgets(const Placed& placed, std::vector<NodeWidget> widgets) {
    for (auto& [widget, control] : widgets) {
      if (places_) {
        places_->widgets.push_back({static_cast<std::uint32_t>(out_.placed.size()),
                                    linkage_.widgets(placed.link).size(), widget.link_from_mesh, control});
      }
      widget.link_from_mesh.prerotate(*placed.leftover);
      linkage_.add_widget(placed.link, std::move(widget));
    }
  }

  /// Gives the link's joint, which `add_link` left fixed, the state of its extra.
  void set_joint(const JointSpec& spec, const Eigen::Matrix3d& turn, const Placed& parent,
                 const Placed& child, const Pose& child_to_parent, LinkId onto) {
    Joint joint = spec.joint;
    const std::optional<double> scale = uniform_scale(*child.parent_leftover);
    scale_lengths(joint, scale.value_or(1));
    joint.mobility_to_parent.prerotate(turn);
    bool resolved = true;
    if (!joint.child_subframe.empty()) {
      const Subframe* subframe = named_subframe(context_, linkage_, child, joint.child_subframe,
                                                place_in(*spec.place, "child_to_mobility"));
      joint.child_subframe = subframe ? subframe->name : "";
      if (subframe) joint.child_to_mobility = subframe->pose.inverse();
      resolved = subframe != nullptr;
    }
    if (!joint.parent_subframe.empty() && parent.link) {
      const Subframe* subframe = named_subframe(context_, linkage_, parent, joint.parent_subframe,
                                                place_in(*spec.place, "mobility_to_parent"));
      joint.parent_subframe = subframe ? subframe->name : "";
      if (subframe) joint.mobility_to_parent = subframe->pose;
      resolved = resolved && subframe != nullptr;
    }

    if (!resolved || (!joint.parent_subframe.empty() && !parent.link)) {
      joint.mobility_to_parent = child_to_parent * joint.child_to_mobility.inverse();
      if (onto ? linkage_.carrier(onto) : parent.link) joint.parent_subframe.clear();
    } else if (scale) {
      pose_joint(spec, joint, child_to_parent, *scale);
    } else {
      pose_distorted_joint(spec, joint, turn, parent, child, child_to_parent);
    }
    check_limits(context_, joint, &Dof::value, *spec.place);

    if (onto) {
      linkage_.attach(onto, linkage_.carrier(onto), std::move(joint), spec.name);
    } else {
      linkage_[linkage_.parent_joint(child.link)] = std::move(joint);
    }
  }

  void pose_joint(const JointSpec& spec, Joint& joint, const Pose& child_to_parent, double scale) {
    const PoseError error = fit_values(joint, child_to_parent);
    if (exceeds_rounding(error, joint, child_to_parent.translation().norm())) {
      context_.tolerate(codes::msim_off_axis, *spec.place,
                        fmt::format("the node is off the nearest pose of this {} joint by {}",
                                    to_string(joint.mobility.type()), describe_error(error)));
    }
    prefer_values(context_, joint, spec.values, scale, *spec.place);
  }

  /// The values are those without the distortion, and the joint moves so that the link stays put.
  void pose_distorted_joint(const JointSpec& spec, Joint& joint, const Eigen::Matrix3d& turn,
                            const Placed& parent, const Placed& child, const Pose& child_to_parent) {
    context_.warn(
        codes::msim_distorted_joint, *spec.place,
        "this joint is under a shear or uneven scale; mobility_to_parent is adjusted so that its link "
        "stays put");
    const RigidSplit own = split_rigid(child.part->transform, turn);
    Joint plain = joint;
    if (const SubframePart* subframe = subframe_part(parent, spec.joint.parent_subframe)) {
      plain.mobility_to_parent = split_rigid(subframe->transform).rigid;
    }
    if (const SubframePart* subframe = subframe_part(child, spec.joint.child_subframe)) {
      plain.child_to_mobility = split_rigid(subframe->transform, own.leftover).rigid.inverse();
    }
    pose_joint(spec, plain, own.rigid, 1);
    joint.mobility = plain.mobility;
    joint.parent_subframe.clear();
    joint.mobility_to_parent = Pose::Identity();
    joint.mobility_to_parent = child_to_parent * daekit::child_to_parent(joint).inverse();
  }

  static const SubframePart* subframe_part(const Placed& owner, std::string_view name) {
    const Part::Details* details = owner.part->details.get();
    if (!details) return nullptr;
    const auto found = details->subframe_by_name.find(name);
    return found == details->subframe_by_name.end() ? nullptr : details->subframes[found->second];
  }

  void track_poses(const Placed& placed, const Pose& parent_from_link, LinkId onto) {
    WorldPoses poses = poses_.empty() ? WorldPoses() : poses_.back();
    if (onto) {
      const Poses world = world_poses(linkage_);
      poses = {world[onto], world[onto], world[linkage_.ground(linkage_.sublinkage_of(onto))]};
    } else if (placed.link) {
      poses.stored = poses.stored * parent_from_link;
      poses.posed = linkage_.parent_joint(placed.link) ? poses.posed * linkage_.carrier_from_link(placed.link)
                                                       : poses.stored;
      if (placed.scope != placed.parent_scope) poses.ground = poses.posed;
    }
    poses_.push_back(poses);
  }

  LoadContext& context_;
  const Plan& plan_;
  Linkage& linkage_;
  WidgetLoader& widgets_;
  Places* places_;  ///< Numbered as `out_.placed`.
  bool tracks_poses_;
  Expanded out_;
  std::vector<std::uint32_t> path_;      ///< Places in `out_.placed`.
  std::vector<Convention> conventions_;  ///< Beside `path_`.
  std::vector<WorldPoses> poses_;        ///< Beside `path_`, if `tracks_poses_`.
};

}  // namespace

const Subframe* named_subframe(LoadContext& context, const Linkage& linkage, const Placed& owner,
                               std::string_view name, const xml::Element& place) {
  const Subframe* subframe = nullptr;
  if (owner.link && owner.part && owner.part->details) {
    const auto& names = owner.part->details->subframe_by_name;
    if (const auto found = names.find(name); found != names.end()) {
      subframe = &linkage.subframes(owner.link)[owner.first_subframe + found->second];
    }
  }
  if (!subframe && owner.link) subframe = linkage.find_subframe(owner.link, name);
  if (!subframe) {
    context.missing(
        codes::msim_unknown_subframe, place,
        fmt::format("{} has no subframe {}",
                    owner.link ? "the link " + quote(linkage.name(owner.link)) : "the world", quote(name)),
        place.parent()->is("msim_closure") ? "the closure is left out"
                                           : "the joint is put where its values are 0");
  }
  return subframe;
}

Expanded expand(LoadContext& context, WidgetLoader& widgets, const Plan& plan, Linkage& linkage,
                LinkId onto) {
  return Expander(context, widgets, plan, linkage).run(onto);
}

}  // namespace daekit::nodes
