#include "formats/robots/chain_length.hpp"

#include <algorithm>

#include "linkage/internal/axis_chain.hpp"

namespace daekit {

std::size_t longest_chain(const Linkage& linkage, ChainUnit unit) {
  const LinearCouplings couplings(linkage);
  std::vector<std::size_t> depths(linkage.links().size());
  std::size_t longest = 0;
  for (const LinkId link : linkage.depth_first()) {
    const JointId joint = linkage.parent_joint(link);
    const LinkId carrier = linkage.carrier(link);
    const std::size_t axes =
        unit == ChainUnit::axes && joint ? axis_chain(linkage, joint, couplings).steps.size() : 0;
    depths[link.index] = (carrier ? depths[carrier.index] : 0) + std::max<std::size_t>(axes, 1);
    longest = std::max(longest, depths[link.index]);
  }
  return longest;
}

}  // namespace daekit
