#include "mapping/import/physics/import.hpp"

#include <fmt/core.h>

#include <deque>

#include "diagnostics/codes/kinematics.hpp"
#include "diagnostics/codes/rules.hpp"
#include "mapping/common/joints.hpp"
#include "mapping/import/common/extras.hpp"
#include "mapping/import/common/transforms.hpp"
#include "mapping/import/physics/bodies.hpp"
#include "mapping/import/physics/constraints.hpp"
#include "mapping/import/visual/bound_widgets.hpp"
#include "posing/open_loops.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// Places are counted as in Places: the visual scene, and then its nodes. The first stands for the world too.
class PhysicsImporter {
 public:
  PhysicsImporter(LoadContext& context, WidgetLoader& widgets, Linkage& linkage)
      : context_(context), widgets_(widgets), linkage_(linkage), visual_(context) {}

  void run() {
    pose_nodes();
    physics_ = expand_physics(context_, elements_, linkage_.meter, true);
    if (physics_.bodies.empty()) {
      return context_.fail(codes::no_physics, *context_.lookup.root().scene(),
                           "the physics scene puts no rigid body on a node");
    }
    for (const PhysicsBody& body : physics_.bodies) note_body(body);
    for (std::size_t model = 0; model < physics_.models.size(); ++model) {
      for (const auto& constraint : physics_.models[model].element->rigid_constraint())
        note_constraint(constraint, model);
    }
    build_tree();
    bind_nodes_to_bodies();
    Poses stored(linkage_.links().size());
    for (const auto& [place, vertex] : vertices_) stored[vertex.link] = vertex.pose;
    add_bound_widgets(context_, widgets_, visual_, nodes_, stored, linkage_);
    add_bodies(context_, widgets_, physics_, context_.places->nodes, stored, linkage_);
  }

 private:
  struct Edge {
    const collada::rigid_constraint_type* element;
    std::size_t reference;
    std::size_t attached;
    Joint joint;
    bool is_built = false;
  };
  /// The world, or a node that has a body.
  struct Vertex {
    Pose pose = Pose::Identity();
    bool is_dynamic = false;
    bool is_built = false;
    LinkId link;
    std::vector<std::size_t> edges;
  };

  void pose_nodes() {
    for (const VisualNode& visual : visual_.nodes()) {
      BoundNode node = visual.parent == no_node ? BoundNode{{}, Eigen::Affine3d::Identity(), context_.whole}
                                                : nodes_[visual.parent];
      node.convention = context_.conventions.inside(*visual.source, node.convention);
      node.world_from_node =
          node.world_from_node * Conversion(context_.whole, node.convention)
                                     .restated(node_transform(context_, *visual.element).parent_from_node);
      nodes_.push_back(node);
      elements_.push_back(visual.source);
    }
  }

  void note_body(const PhysicsBody& body) {
    const auto& given = body.instance->technique_common().dynamic();
    const auto& own = body.element->technique_common().dynamic();
    Vertex& vertex = vertices_[body.place];
    vertex.pose = split_rigid({nodes_[body.place - 1].world_from_node}).rigid;
    vertex.is_dynamic = vertex.is_dynamic || (given ? static_cast<bool>(*given) : !own || *own);
    const std::string_view sid = body.element->sid();
    for (const std::string_view name :
         {sid, text_or_empty(body.element->id()), text_or_empty(body.instance->sid())}) {
      by_name_.emplace(std::pair(body.model, name), body.place);
      by_name_.emplace(std::pair(no_place, name), body.place);
    }
  }

  /// The place of the body or node that an attachment names: 0 for none, and `no_place` for a wrong name.
  template <class Attachment>
  std::size_t place_named(const Attachment& attachment, std::size_t model) {
    const std::string_view url = trim(text_or_empty(attachment.rigid_body()));
    const std::string_view name = url.substr(url.find_last_of("#/") + 1);
    if (name.empty()) return 0;
    for (const std::size_t scope : {model, no_place}) {
      if (const auto found = by_name_.find({scope, name}); found != by_name_.end()) return found->second;
    }
    if (const auto node = visual_.find(url, 0); node && !node->transform) return node->node + 1;
    context_.missing(codes::unresolved_sid, attachment, quote(url) + " names no rigid body or node",
                     "the constraint is left out");
    return no_place;
  }

  /// The nearest place at or above this one that has a body, or else the world.
  [[nodiscard]] std::size_t holder_of(std::size_t place) const {
    while (!vertices_.contains(place)) place = visual_.nodes()[place - 1].parent + 1;
    return place;
  }

  template <class Attachment>
  Pose world_from_attachment(const Attachment& attachment, std::size_t place, const Conversion& conversion) {
    const Eigen::Affine3d node = place == 0 ? Eigen::Affine3d::Identity() : nodes_[place - 1].world_from_node;
    return split_rigid(
               {node * conversion.restated(combine(context_, transforms_of(attachment)).parent_from_node)})
               .rigid *
           Pose(conversion.turn);
  }

  void note_constraint(const collada::rigid_constraint_type& constraint, std::size_t model) {
    const auto& settings = constraint.technique_common();
    if (settings.enabled() && !*settings.enabled())
      return context_.leave_out("rigid constraints that are not enabled");
    const std::size_t reference = place_named(constraint.ref_attachment(), model);
    const std::size_t attached = place_named(constraint.attachment(), model);
    if (reference == no_place || attached == no_place || !context_.intact(settings)) return;
    Edge edge{&constraint, holder_of(reference), holder_of(attached), {}};
    Vertex& parent = vertices_[edge.reference];
    Vertex& child = vertices_[edge.attached];
    if (&parent == &child || !(parent.is_dynamic || child.is_dynamic))
      return context_.leave_out("rigid constraints on which nothing moves");

    const Conversion conversion(context_.whole, physics_.models[model].convention);
    const Pose end = world_from_attachment(constraint.attachment(), attached, conversion);
    // Bullet leaves out the reference to pin a body to the world where it is.
    const bool is_implied = reference == 0 && transforms_of(constraint.ref_attachment()).empty();
    const Pose start =
        is_implied ? end : world_from_attachment(constraint.ref_attachment(), reference, conversion);
    edge.joint = joint_of_constraint(constraint, parent.pose.inverse() * start, child.pose.inverse() * end,
                                     conversion.scale, physics_.models[model].convention.meter);
    parent.edges.push_back(edges_.size());
    child.edges.push_back(edges_.size());
    edges_.push_back(std::move(edge));
  }

  /// The edge's joint from the vertex `from`, at the values that the nodes give.
  Joint joint_from(Edge& edge, std::size_t from, bool is_closure) {
    Joint joint = edge.joint;
    const Pose child_to_reference = vertices_[edge.reference].pose.inverse() * vertices_[edge.attached].pose;
    const PoseError error = fit_values(joint, child_to_reference);
    for (std::size_t k = joint.mobility.size(); k-- > 0;) {
      if (is_set(joint.mobility[k].lock)) joint.mobility[k].value = joint.mobility[k].lock;
    }
    const Vector6d miss = to_components(child_to_parent(joint).inverse() * child_to_reference);
    const PoseError whole{std::max(error.translation, miss.head<3>().norm()), miss.tail<3>().norm()};
    if (!is_closure && exceeds_rounding(whole, joint, child_to_reference.translation().norm()))
      context_.warn(
          codes::constraint_unmet, *edge.element,
          "the nodes miss this constraint by " + describe_error(whole) + "; the link is moved onto it");
    edge.is_built = true;
    if (from == edge.reference) return joint;
    joint.inverted = true;
    joint.mobility_to_parent = edge.joint.child_to_mobility.inverse();
    joint.child_to_mobility = edge.joint.mobility_to_parent.inverse();
    return joint;
  }

  static std::string name_of(const Edge& edge) {
    return edge.element->name() ? std::string(*edge.element->name()) : std::string(edge.element->sid());
  }

  void add_link(std::size_t place, NewLink added) {
    const collada::node_type& node = *visual_.nodes()[place - 1].element;
    added.name = name_or(node, {}, "link");
    vertices_[place].link = linkage_.add_link(std::move(added));
    vertices_[place].is_built = true;
    context_.trace(vertices_[place].link, node);
    waiting_.push_back(place);
  }

  /// Breadth first, so that the tree is shallow.
  void spread() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const std::size_t from = waiting_.front();
      for (const std::size_t index : vertices_[from].edges) {
        Edge& edge = edges_[index];
        const std::size_t to = edge.reference == from ? edge.attached : edge.reference;
        if (!vertices_[to].is_built)
          add_link(to, {.parent = vertices_[from].link,
                        .joint = joint_from(edge, from, false),
                        .joint_name = name_of(edge)});
      }
    }
  }

  void build_tree() {
    for (const auto& [place, vertex] : vertices_) {
      if (place > 0 && !vertex.is_dynamic) add_link(place, {.ground_from_link = vertex.pose});
    }
    spread();
    for (const auto& [place, vertex] : vertices_) {
      if (vertex.is_built) continue;
      add_link(place, {.joint = Joint{JointType::general, vertex.pose}});
      spread();
    }
    for (Edge& edge : edges_) {
      if (edge.is_built) continue;
      const auto [from, to] = edge.attached == 0 ? std::pair(edge.attached, edge.reference)
                                                 : std::pair(edge.reference, edge.attached);
      linkage_.add_closure(name_of(edge), vertices_[from].link, vertices_[to].link,
                           joint_from(edge, from, true));
    }
  }

  /// What lies under no body goes on one more link, which stands still.
  void bind_nodes_to_bodies() {
    LinkId scenery;
    for (std::size_t k = 0; k < nodes_.size(); ++k) {
      const VisualNode& visual = visual_.nodes()[k];
      const collada::node_type& node = *visual.element;
      const auto own = vertices_.find(k + 1);
      nodes_[k].link = own != vertices_.end()     ? own->second.link
                       : visual.parent == no_node ? LinkId()
                                                  : nodes_[visual.parent].link;
      const bool shows = !node.instance_geometry().empty() || !node.instance_controller().empty() ||
                         !node.instance_camera().empty() || !node.instance_light().empty();
      if (nodes_[k].link || !shows) continue;
      if (!scenery) scenery = linkage_.add_link({.name = "scenery"});
      nodes_[k].link = scenery;
    }
  }

  LoadContext& context_;
  WidgetLoader& widgets_;
  Linkage& linkage_;
  VisualScene visual_;
  std::vector<BoundNode> nodes_;
  std::vector<const xml::Element*> elements_{nullptr};
  PhysicsScene physics_;
  std::map<std::size_t, Vertex> vertices_{{0, {.is_built = true}}};  ///< By place.
  std::vector<Edge> edges_;
  std::map<std::pair<std::size_t, std::string_view>, std::size_t>
      by_name_;  ///< Places, within a model or `no_place`.
  std::deque<std::size_t> waiting_{0};
};

}  // namespace

void import_physics(LoadContext& context, WidgetLoader& widgets, Linkage& linkage) {
  PhysicsImporter(context, widgets, linkage).run();
}

}  // namespace daekit
