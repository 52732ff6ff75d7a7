// Splitting a linkage into pieces that can be solved one at a time.
#pragma once

#include <daekit/linkage/solve.hpp>

namespace daekit::linkage {

/// A closure, or a reach, which closes a loop through the world.
struct LoopEnds {
  JointId closure;        ///< Null for a reach.
  std::size_t index = 0;  ///< In `Linkage::closures()`, or in the request.
  LinkId parent;
  LinkId child;
};

/// Loops that overlap. What moves `head` carries them along and cannot open them.
struct LoopGroup {
  LinkId head;
  std::vector<LinkId> links;  ///< Those below `head` that the loops pass, each after its carrier.
  std::vector<LoopEnds> loops;
};

/// Loop groups and couplings that share DoF.
struct Piece {
  std::uint32_t stage = 0;
  std::vector<LoopGroup> groups;
  std::vector<DofId> followers;  ///< Each after those that it reads.
};

struct Partition {
  /// In the order of their stages. Couplings that neither a loop nor a demand depends on are left out.
  std::vector<Piece> pieces;
  /// By joint. A piece moves only the tree joints of its own stage.
  std::vector<std::uint32_t> stages;
};

enum class Staging : std::uint8_t { by_disposition, all_at_once };

/// Takes nearly linear time.
[[nodiscard]] Partition partition(const Linkage& linkage, std::span<const Reach> reach, Staging staging);

}  // namespace daekit::linkage
