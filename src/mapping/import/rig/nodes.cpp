#include "mapping/import/rig/nodes.hpp"

#include "mapping/import/common/source_elements.hpp"
#include "mapping/import/common/transforms.hpp"
#include "scene/borrowed_clips.hpp"
#include "scene/nodes.hpp"

namespace daekit::rig {

void NodeBuilder::add_nodes() {
  if (!scene_.nodes.empty()) return;
  complete_nodes(scene_);
  poses_ = world_poses(scene_.linkage);
  for (const NodePlace& place : places_.nodes) {
    if (place.is_link) scene_.nodes[place.link.index].link_from_node = place.link_from_element.linear();
  }
  for (const PlacedWidget& widget : places_.widgets) {
    const NodePlace& place = places_.nodes[widget.place];
    if (place.is_link)
      scene_.nodes[place.link.index].shapes[widget.index].node_from_mesh = widget.element_from_mesh;
  }
  for (const NodePlace& place : places_.nodes) {
    if (place.is_link && !inverse_of(link_from_node(scene_, scene_.linkage.carrier(place.link))))
      add_steps(place);
  }
}

/// A matrix comes first where the parent node is not the link's carrier, or has another unit or up axis.
void NodeBuilder::add_steps(const NodePlace& place) {
  if (!steps_.try_emplace({&place, nullptr}).second) return;
  const NodePlace& parent = places_.nodes[place.parent];
  const bool is_top = &parent == &place;
  const LinkId carrier = scene_.linkage.carrier(place.link);
  Eigen::Affine3d before(Conversion(is_top ? context_.whole : parent.convention, place.convention).linear());
  if (!is_top && !(parent.is_link && parent.link == carrier))
    before =
        in_node(scene_, carrier, poses_[carrier].inverse() * poses_[parent.link] * parent.link_from_element) *
        before;
  std::vector<TransformStep>& steps = scene_.nodes[place.link.index].transforms;
  if (!is_needless(before)) steps.push_back(matrix_step(before));
  const auto* node = Lookup::as<collada::node_type>(place.element);
  for (const Transform& transform : node ? transforms_of(*node) : std::vector<Transform>()) {
    if (!transform.matrix || is_ignored(context_.options, transform)) continue;
    steps_[{&place, transform.element}] = steps.size();
    steps.push_back({transform.kind, numbers_of(transform)});
  }
}

Shape& NodeBuilder::shape_of(const PlacedWidget& widget) {
  add_nodes();
  return scene_.nodes[places_.nodes[widget.place].link.index].shapes[widget.index];
}

std::optional<std::size_t> NodeBuilder::step_of(const NodePlace& place, const xs::type& transform) {
  add_nodes();
  add_steps(place);
  const auto found = steps_.find({&place, &transform});
  return found == steps_.end() ? std::nullopt : std::optional(found->second);
}

LinkId NodeBuilder::stand_in_for(LinkId link, bool as_matrix) {
  LinkId& known = stand_ins_[{link, as_matrix}];
  if (known) return known;
  add_nodes();
  const Scene& character = places_.character->character;
  const SourceElementPtr& source = character.linkage[link].source_element;
  known = add_node(
      scene_, character.linkage.name(link), {},
      as_matrix ? std::vector{matrix_step(stored_transform(character, link))} : source->steps->steps, true);
  scene_.linkage[known].source_element = source;
  return known;
}

}  // namespace daekit::rig
