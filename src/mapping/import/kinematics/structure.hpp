#pragma once

#include "mapping/import/kinematics/scene.hpp"

namespace daekit {

/// Turns the links and attachments of models into links, joints and closures, with every value at 0.
class StructureBuilder {
 public:
  StructureBuilder(LoadContext& context, KinematicsScene& scene, Linkage& linkage)
      : context_(context), scene_(scene), linkage_(linkage), links_before_(linkage.links().size()) {}

  /// Root links are fixed to `onto`; if that is null they have no joint.
  void add_model(std::size_t model, LinkId onto);

  /// The joint of an axis. One that no attachment uses, which only drives formulas, gets a bare link on its
  /// model's root.
  [[nodiscard]] JointId joint_of(std::size_t axis);

  /// Whether more links were added than the options allow. That is reported, and the last model is partial.
  [[nodiscard]] bool over_limit() const {
    return linkage_.links().size() - links_before_ > context_.options.max_links;
  }

  /// Gives every joint its initial value and its lock.
  void apply_initial_values();

 private:
  struct LoopEnd {
    const xs::type* element = nullptr;
    LinkId link;
    Pose link_from_joint = Pose::Identity();
  };
  struct Loop {
    LoopEnd start;
    LoopEnd end;
  };
  /// The last axis of a joint, after links were added for the others.
  struct LastAxis {
    LinkId parent;
    Joint joint;
    std::string name;
  };

  template <class Owner>
  Pose pose_of(const Owner& owner, std::size_t model);
  template <class Attachment>
  std::optional<std::size_t> joint_at(const Attachment& attachment, std::size_t model,
                                      std::string_view consequence);
  template <class Attachment>
  void add_loop_end(const Attachment& attachment, std::size_t model, LinkId link, LoopEnd Loop::*end);
  LinkId add_attached_link(const collada::link_attachment_full& attachment, std::size_t model, LinkId parent);
  LastAxis add_leading_axes(std::size_t joint, LinkId parent, Pose parent_from_joint);
  Joint make_joint(std::size_t axis, const Pose& parent_from_joint);
  void record(std::size_t axis, JointId joint);
  void close_loop(std::size_t joint, const Loop& loop);

  LoadContext& context_;
  KinematicsScene& scene_;
  Linkage& linkage_;
  std::size_t links_before_;
  std::map<std::size_t, Loop> loops_;  ///< Of the current model, by joint.
};

}  // namespace daekit
