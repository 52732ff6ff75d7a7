#pragma once

#include <unordered_map>

#include "mapping/import/common/loaded_tree.hpp"
#include "mapping/import/common/places.hpp"
#include "mapping/import/rig/tables.hpp"

namespace daekit::rig {

/// Finds the nodes that the joints of skins name.
class BoneFinder {
 public:
  /// Both must outlive the finder.
  BoneFinder(LoadContext& context, const Places& places);

  /// For each joint, its place, or null and a report. A name is a sid in the instance's skeletons, else the
  /// nearest node with that sid, that id or that name. `from` is the place of the instance.
  [[nodiscard]] std::vector<const NodePlace*> find(const Words& joints,
                                                   const collada::instance_controller_type& instance,
                                                   std::uint32_t from);

 private:
  using Sorted = std::vector<std::uint32_t>;
  using ByText = std::unordered_map<std::string_view, Sorted>;

  [[nodiscard]] Sorted skeletons_of(const collada::instance_controller_type& instance,
                                    std::uint32_t from) const;
  [[nodiscard]] std::optional<std::uint32_t> within(const Sorted& skeletons, std::string_view sid) const;
  template <class Table>
  [[nodiscard]] std::optional<std::uint32_t> nearest(const Table& table, typename Table::key_type key,
                                                     std::uint32_t from) const;

  LoadContext& context_;
  const Places& places_;
  LoadedTree tree_;
  std::unordered_map<const xml::Element*, Sorted> by_element_;
  ByText by_sid_;
  ByText by_id_;
  ByText by_name_;
};

}  // namespace daekit::rig
