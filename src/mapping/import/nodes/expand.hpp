// Builds a plan into a linkage: first the tree, then the couplings and closures that refer across it.
#pragma once

#include <daekit/linkage/model.hpp>

#include "mapping/import/geometry/widgets.hpp"
#include "mapping/import/nodes/paths.hpp"
#include "mapping/import/nodes/plan.hpp"

namespace daekit::nodes {

/// One instance of a part.
struct Placed {
  const Part* part;
  const Eigen::Matrix3d* leftover;
  const Eigen::Matrix3d* parent_leftover;  ///< Times the part's own unit, as the lengths of its joint are.
  const SpeltScope* scope;
  const SpeltScope* parent_scope;
  LinkId link;                       ///< Null for the world.
  std::uint32_t first_subframe = 0;  ///< Above 0 only on a link that was there before the load.
};

struct PendingClosure {
  const JointSpec* spec;
  std::uint32_t holder;
  Conversion holder_from_closure;
};

/// Its `placed` and `tree` number the instances alike.
struct Expanded {
  std::vector<Placed> placed;
  LoadedTree tree;
  std::vector<PendingClosure> closures;  ///< In document order.
  std::deque<Eigen::Matrix3d> leftovers;
  std::deque<SpeltScope> scopes;
};

/// Adds the links, tree joints, subframes and widgets. If `onto` is a link, it stands for the plan's root.
[[nodiscard]] Expanded expand(LoadContext& context, WidgetLoader& widgets, const Plan& plan, Linkage& linkage,
                              LinkId onto);

/// The subframe of a placed link that the file calls `name`. Null, and reported at `place`, if there
/// is none.
[[nodiscard]] const Subframe* named_subframe(LoadContext& context, const Linkage& linkage,
                                             const Placed& owner, std::string_view name,
                                             const xml::Element& place);

/// Adds the couplings, and settles the linkage if there are any.
void add_couplings(LoadContext& context, const Expanded& expanded, Linkage& linkage);

/// Links with an index below `earlier_links` were there before the load.
void add_closures(LoadContext& context, const Expanded& expanded, Linkage& linkage,
                  std::size_t earlier_links);

}  // namespace daekit::nodes
