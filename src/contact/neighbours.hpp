#pragma once

#include <daekit/linkage/model.hpp>
#include <map>

namespace daekit {

/// By link: the topmost link that it is fixed to by rigid joints or by none, which may be itself.
[[nodiscard]] std::vector<LinkId> rigid_bodies(const Linkage& linkage,
                                               const std::function<bool(JointId)>& is_rigid);

/// The links that are meant to touch: those of one body, and the bodies on either side of a joint or of a row
/// of joints with nothing solid between them. A joint that frees all six DoF makes no neighbours, and the
/// things that are fixed on a bare ground, as the objects of a plain scene are, are apart.
class Neighbours {
 public:
  /// `is_solid` is by link.
  Neighbours(const Linkage& linkage, const std::vector<bool>& is_solid);

  // These are false if a body that others hang on becomes solid or bare. It must then be made anew.
  /// Takes the links and closures that were added since. Each link must have a later id than its carrier.
  [[nodiscard]] bool extend(const Linkage& linkage, const std::vector<bool>& is_solid);
  /// Lets a link, and the `solids` below it, go.
  [[nodiscard]] bool drop(LinkId top, std::span<const LinkId> solids);

  [[nodiscard]] bool operator()(LinkId first, LinkId second) const;

  /// As from `rigid_bodies`.
  [[nodiscard]] LinkId body_of(LinkId link) const { return bodies_[link.index]; }
  /// For each two solid bodies that are neighbours, the lesser first: the last joint between them. A body is
  /// null where there is nothing solid on that side.
  [[nodiscard]] const std::map<std::pair<LinkId, LinkId>, JointId>& joined() const { return joined_; }

 private:
  struct Body {
    std::size_t solids = 0;     ///< Among its links.
    LinkId above;               ///< The nearest solid body above it.
    bool holds_others = false;  ///< By a joint or a closure.
  };

  bool add(const Linkage& linkage, std::span<const LinkId> links, const std::vector<bool>& is_solid);
  /// The link's body, or the nearest solid one above.
  [[nodiscard]] LinkId holder_of(LinkId link) const;
  void join(const Linkage& linkage, JointId joint);

  std::vector<LinkId> bodies_;
  std::vector<LinkId> things_;  ///< As `bodies_`, but null for a bare ground, on which others start afresh.
  std::vector<Body> states_;    ///< By the topmost link.
  std::size_t closures_ = 0;
  std::map<std::pair<LinkId, LinkId>, JointId> joined_;
};

}  // namespace daekit
