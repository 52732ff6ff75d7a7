// Moving one mechanism of a world, in a time that does not depend on the rest.
#pragma once

#include <unordered_map>

#include "formats/html/sliders.hpp"

namespace daekit::live {

/// A mechanism is a set of joints that loops and couplings tie together. Each is solved in a copy of its own.
/// They are known by their paths, which renumbering leaves as they are. Each function takes the same world.
class Mechanisms {
 public:
  /// Finds those of the links from `top` on, which must all lie below it, and of the closures from the place
  /// `first_closure` on.
  void add(const Linkage& world, LinkId top = {}, std::size_t first_closure = 0);
  /// Forgets those that lie wholly among `links`, and gives their closures. Returns `nullopt` if one lies
  /// partly among them, and all must then be found anew.
  [[nodiscard]] std::optional<std::vector<JointId>> remove(const Linkage& world,
                                                           std::span<const LinkId> links);

  // These add the links that may have moved on their carriers to `moved`.
  /// As `Sliders::move`.
  MoveOutcome move(Linkage& world, Setting wanted, std::vector<LinkId>& moved);
  /// Moves a link that no joint can move. If its loops cannot follow, nothing moves and the result is false.
  bool place(Linkage& world, LinkId link, const Pose& carrier_from_link, std::vector<LinkId>& moved);

 private:
  struct Mechanism {
    std::vector<std::string> links;  ///< Those whose places on their carriers count.
    std::vector<std::string> closures;
    std::optional<Sliders> sliders;  ///< Made when it is first moved.
  };
  using Index = std::unordered_map<std::string, std::shared_ptr<Mechanism>>;

  /// Null if there is none. It has its sliders.
  [[nodiscard]] static Mechanism* prepared(const Linkage& world, const Index& index, const std::string& path);
  static void copy_values(const Mechanism& mechanism, Linkage& world, std::vector<LinkId>& moved);

  Index by_link_;
  Index by_closure_;
};

}  // namespace daekit::live
