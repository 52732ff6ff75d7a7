#include "mapping/import/rig/bones.hpp"

#include "support/text.hpp"

namespace daekit::rig {

BoneFinder::BoneFinder(LoadContext& context, const Places& places) : context_(context), places_(places) {
  Sorted open;
  for (const NodePlace& node : places.nodes) {
    for (; !open.empty() && open.back() != node.parent; open.pop_back()) tree_.close(open.back());
    const std::uint32_t place = open.emplace_back(tree_.open(node.parent, false));
    if (!node.element->is("node")) continue;
    by_element_[node.element].push_back(place);
    for (const auto& [table, attribute] :
         {std::pair{&by_sid_, "sid"}, {&by_id_, "id"}, {&by_name_, "name"}}) {
      if (const auto text = node.element->find_attribute(attribute)) (*table)[trim(*text)].push_back(place);
    }
  }
  for (const std::uint32_t place : open) tree_.close(place);
}

template <class Table>
std::optional<std::uint32_t> BoneFinder::nearest(const Table& table, typename Table::key_type key,
                                                 std::uint32_t from) const {
  const auto found = table.find(key);
  if (found == table.end()) return std::nullopt;
  return *std::lower_bound(found->second.begin(), found->second.end(), tree_.meet(from, found->second));
}

/// None lies in another.
BoneFinder::Sorted BoneFinder::skeletons_of(const collada::instance_controller_type& instance,
                                            std::uint32_t from) const {
  Sorted all;
  const xml::Element& element = context_.lookup.element_of(instance);
  for (const xs::uri& url : instance.skeleton()) {
    if (const auto place = nearest(by_element_, context_.lookup.index().follow(url, element).element, from))
      all.push_back(*place);
  }
  std::sort(all.begin(), all.end());
  Sorted outermost;
  for (const std::uint32_t place : all) {
    if (outermost.empty() || place >= tree_.end_of(outermost.back())) outermost.push_back(place);
  }
  return outermost;
}

/// The two lists leap over each other, so the shorter one bounds the time.
std::optional<std::uint32_t> BoneFinder::within(const Sorted& skeletons, std::string_view sid) const {
  const auto found = by_sid_.find(sid);
  if (found == by_sid_.end()) return std::nullopt;
  for (auto place = found->second.begin(); place != found->second.end();) {
    const auto root = std::partition_point(skeletons.begin(), skeletons.end(), [&](std::uint32_t candidate) {
      return tree_.end_of(candidate) <= *place;
    });
    if (root == skeletons.end()) break;
    if (*root <= *place) return *place;
    place = std::lower_bound(place, found->second.end(), *root);
  }
  return std::nullopt;
}

std::vector<const NodePlace*> BoneFinder::find(const Words& joints,
                                               const collada::instance_controller_type& instance,
                                               std::uint32_t from) {
  const Sorted skeletons = skeletons_of(instance, from);
  if (!skeletons.empty()) from = skeletons.front();
  std::vector<const NodePlace*> found;
  for (const std::string_view joint : joints.items) {
    std::optional<std::uint32_t> place;
    if (joints.array->is("IDREF_array") || joints.array->is("SIDREF_array"))
      place = nearest(by_element_, context_.lookup.index().find_sidref(joint, *joints.array).element, from);
    if (!place) place = within(skeletons, joint);
    for (const ByText* table : {&by_sid_, &by_id_, &by_name_}) {
      if (!place) place = nearest(*table, joint, from);
    }
    if (!place) {
      context_.missing(codes::unresolved_joint, instance,
                       "the skin's joint " + quote(joint) + " is no node of the scene",
                       "its vertices stay in the bind shape");
    }
    found.push_back(place ? &places_.nodes[*place] : nullptr);
  }
  return found;
}

}  // namespace daekit::rig
