// The Linkage: a tree of links, closed into loops by closures.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/colour_space.hpp>
#include <daekit/linkage/expression.hpp>
#include <daekit/linkage/link.hpp>
#include <daekit/linkage/mesh.hpp>
#include <daekit/linkage/shapes.hpp>

namespace daekit {

enum class UpAxis : std::uint8_t { x, y, z };

/// As in COLLADA: "X_UP", "Y_UP" or "Z_UP".
[[nodiscard]] DAEKIT_API std::string_view to_string(UpAxis axis);

/// The argument of `Linkage::add_link`.
struct NewLink {
  std::string name;  ///< Empty: `link`.
  /// The link joins this link's sublinkage, and its joint hangs from it. Null: the world, at the top level.
  LinkId parent;
  /// Without a joint, the link rides on `ground(sublinkage_of(parent))`, at `ground_from_link`.
  std::optional<Joint> joint;
  std::string joint_name;  ///< Empty: the link's final name and `_joint`.
  Pose ground_from_link = Pose::Identity();
  /// If given, the link is the ground of a new sublinkage inside its parent's.
  std::optional<Sublinkage> sublinkage;
  std::string sublinkage_name;  ///< Empty: the link's name.
};

/// A value: copies are independent, and share only their immutable meshes, materials and expressions.
///
/// Every name is sanitised, and one that is taken gets the first free suffix of `_2`, `_3`, ... Links are
/// unique within their sublinkage, and so are joints, which belong to their parent link's; sublinkages among
/// their siblings; subframes, and widgets, within their link.
///
/// Adding keeps all ids, and references to links, joints and sublinkages, valid; `remove` renumbers. An id or
/// index that is out of range throws std::out_of_range, and an edit that breaks a stated rule throws
/// std::invalid_argument. Any number of threads may read one linkage.
///
///     Linkage arm;
///     const Joint hinge = axis_joint(JointType::revolute, Pose::Identity(), Eigen::Vector3d::UnitY());
///     const LinkId upper = arm.add_link({.name = "upper", .joint = hinge, .joint_name = "shoulder"});
///     arm.add_widget(upper, {.name = "bar", .mesh = box_mesh({0.1, 0.1, 1})});
class DAEKIT_API Linkage {
 public:
  Linkage();
  Linkage(const Linkage& other);
  Linkage(Linkage&& other) noexcept;  ///< Leaves `other` fit only to be assigned or destroyed.
  Linkage& operator=(const Linkage& other);
  Linkage& operator=(Linkage&& other) noexcept;
  ~Linkage();

  double meter = 1;  ///< Metres in one length unit.
  UpAxis up_axis = UpAxis::z;
  ColourSpace colours = ColourSpace::unspecified;  ///< Of its materials and vertices.
  std::optional<Eigen::Vector3d> gravity;          ///< Along the world's axes, in metres per second squared.
  Properties properties;
  std::shared_ptr<const Behaviours> behaviours;  ///< Those of the scene; null if it has none.
  SourceElementPtr source_element;               ///< The visual scene, unless a link stands for that.

  // Contents.
  [[nodiscard]] IdRange<LinkId> links() const;
  [[nodiscard]] IdRange<JointId> joints() const;  ///< Tree joints and closures.
  [[nodiscard]] IdRange<SublinkageId> sublinkages() const;
  [[nodiscard]] std::span<const JointId> closures() const;
  [[nodiscard]] const Link& operator[](LinkId link) const;
  [[nodiscard]] const Joint& operator[](JointId joint) const;
  [[nodiscard]] const Sublinkage& operator[](SublinkageId sublinkage) const;
  [[nodiscard]] const Dof& operator[](DofId dof) const;
  /// Edit in place. After a change that moves something, `settle` updates coupled joints and closures.
  [[nodiscard]] Link& operator[](LinkId link);
  [[nodiscard]] Joint& operator[](JointId joint);
  [[nodiscard]] Sublinkage& operator[](SublinkageId sublinkage);
  [[nodiscard]] Dof& operator[](DofId dof);

  // Topology.
  [[nodiscard]] LinkId parent(JointId joint) const;  ///< Null: the world.
  [[nodiscard]] LinkId child(JointId joint) const;
  [[nodiscard]] bool is_closure(JointId joint) const;
  [[nodiscard]] JointId parent_joint(LinkId link) const;  ///< Null if it has none.
  /// What the link moves with: its joint's parent, or else the ground that it rides on. Null: the world.
  [[nodiscard]] LinkId carrier(LinkId link) const;
  /// The link's pose in its carrier, at the current values.
  [[nodiscard]] Pose carrier_from_link(LinkId link) const;
  /// The links that this link, or the world, carries, in the order of attaching.
  [[nodiscard]] std::vector<LinkId> children(LinkId link) const;
  /// The closures whose parent is this link, or the world.
  [[nodiscard]] std::span<const JointId> closures(LinkId parent) const;
  /// `root` and all that it carries, each link before its children. Null: all links.
  [[nodiscard]] std::vector<LinkId> depth_first(LinkId root = {}) const;
  [[nodiscard]] SublinkageId sublinkage_of(LinkId link) const;  ///< The innermost; null for the world.
  [[nodiscard]] SublinkageId sublinkage_of(JointId joint) const;
  [[nodiscard]] SublinkageId parent(SublinkageId sublinkage) const;
  [[nodiscard]] LinkId ground(SublinkageId sublinkage) const;  ///< The top level's is the world.

  // Names. A path is `/`, the enclosing sublinkages' names, and the name: `/leg/foot`.
  [[nodiscard]] const std::string& name(LinkId link) const;
  [[nodiscard]] const std::string& name(JointId joint) const;
  [[nodiscard]] const std::string& name(SublinkageId sublinkage) const;
  [[nodiscard]] std::string path(LinkId link) const;
  [[nodiscard]] std::string path(JointId joint) const;
  [[nodiscard]] std::string path(SublinkageId sublinkage) const;
  /// All that match: at most one for a path, and one for each sublinkage that has it for a name.
  [[nodiscard]] std::vector<LinkId> find_links(std::string_view path_or_name) const;
  [[nodiscard]] std::vector<JointId> find_joints(std::string_view path_or_name) const;
  /// Each returns a null id unless exactly one matches.
  [[nodiscard]] LinkId find_link(std::string_view path_or_name) const;
  [[nodiscard]] JointId find_joint(std::string_view path_or_name) const;
  [[nodiscard]] SublinkageId find_sublinkage(std::string_view path) const;
  void rename(LinkId link, std::string_view name);
  void rename(JointId joint, std::string_view name);
  void rename(SublinkageId sublinkage, std::string_view name);

  // Building and editing.
  LinkId add_link(NewLink link);
  /// The two links must differ, and only the parent may be the world. An empty name is `closure`.
  JointId add_closure(std::string_view name, LinkId parent, LinkId child, Joint joint);
  /// Hangs the link from `parent` by `joint`. A joint that it already has is reconfigured, and keeps its id
  /// and, if `name` is empty, its name. `parent` must be in the same sublinkage as the link's carrier, and
  /// not in the link's subtree.
  JointId attach(LinkId link, LinkId parent, Joint joint, std::string_view name = {});
  /// Removes a closure or a tree joint, whose child then rides on its ground where it stands. Couplings that
  /// involve the joint go too. Joints are renumbered.
  void remove(JointId joint);
  /// Removes a link, all that it carries, and the joints, sublinkages and couplings that involve them.
  /// Everything is renumbered.
  void remove(LinkId link);
  /// As removing each of these distinct links, in the time that one takes.
  void remove_all(std::span<const LinkId> roots);
  /// Moves a link that has no parent joint.
  void place(LinkId link, const Pose& ground_from_link);

  // Subframes and widgets. Adding returns the item under its final name, valid until the link's next edit.
  [[nodiscard]] std::span<const Subframe> subframes(LinkId link) const;
  /// Returns null if the link has no subframe of this name.
  [[nodiscard]] const Subframe* find_subframe(LinkId link, std::string_view name) const;
  const Subframe& add_subframe(LinkId link, Subframe subframe);
  /// Joints that name the subframe follow its new name and pose.
  void replace_subframe(LinkId link, std::size_t index, Subframe subframe);
  /// Joints that name the subframe keep their transforms and forget the name.
  void remove_subframe(LinkId link, std::size_t index);
  [[nodiscard]] std::span<const Widget> widgets(LinkId link) const;
  /// Throws std::invalid_argument if the mesh is null, or `check_mesh` refuses it.
  const Widget& add_widget(LinkId link, Widget widget);
  void replace_widget(LinkId link, std::size_t index, Widget widget);
  void remove_widget(LinkId link, std::size_t index);

  // Collision shapes.
  [[nodiscard]] std::span<const CollisionShape> shapes(LinkId link) const;
  /// Throws std::invalid_argument unless the sizes of its kind are positive and finite, or its mesh has a
  /// vertex and passes `check_mesh`. A capsule may have no length.
  void add_shape(LinkId link, CollisionShape shape);
  void remove_shape(LinkId link, std::size_t index);

  // Couplings.
  /// Makes a DoF follow a formula, in place of any earlier one. The DoF and the formula's inputs must belong
  /// to tree joints. Returns false, and changes nothing, if the DoF would then depend on itself.
  [[nodiscard]] bool couple(DofId dof, Expression formula);
  void uncouple(DofId dof);
  [[nodiscard]] const Expression* coupling(DofId dof) const;  ///< Null if the DoF is independent.
  /// The coupled DoF, each after those that it reads.
  [[nodiscard]] std::vector<DofId> coupled_dofs() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace daekit
