// Finding the nearest link or joint of a name, in a linkage that grows.
#pragma once

#include <daekit/linkage/model.hpp>
#include <map>
#include <set>

namespace daekit::live {

/// For `LinkId` and `JointId`. It must be made anew when the linkage is renumbered.
template <class IdType>
class Lookup {
 public:
  /// Of the items that `name` matches as in `Objects::find`, the nearest to `from`. Null if there is none.
  [[nodiscard]] IdType nearest(const Linkage& linkage, std::string_view name, LinkId from);
  /// Call it when items were added or renamed. A new name is never found.
  void forget_answers() { answers_.clear(); }

 private:
  /// Each with the link that holds it.
  using Items = std::set<std::pair<LinkId, IdType>>;

  void index_new_items(const Linkage& linkage);
  [[nodiscard]] IdType search(const Linkage& linkage, std::string_view name, LinkId from) const;

  std::map<std::string, Items, std::less<>> by_name_;  ///< With its suffix, and without.
  std::uint32_t indexed_ = 0;
  std::map<std::pair<LinkId, std::string>, IdType> answers_;
};

}  // namespace daekit::live
