// Splitting a linkage into pieces that can be solved one at a time.
#pragma once

#include <daekit/linkage/solve.hpp>

#include "linkage/internal/loop_groups.hpp"

namespace daekit::linkage {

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
