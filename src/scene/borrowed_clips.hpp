// The clips of one scene, played by the nodes of another.
#pragma once

#include <array>
#include <daekit/scene/scene.hpp>
#include <unordered_map>

namespace daekit {

/// Finds a character's nodes by id, sid or name, in that order. A word that several nodes share finds none.
class NodeFinder {
 public:
  /// The scene must outlive the finder.
  explicit NodeFinder(const Scene& scene);

  const Scene& character;

  /// Each gives a null id if no node matches.
  [[nodiscard]] LinkId find(std::string_view word) const;
  /// An id is first sought among the ids, and so on, and then each among all.
  [[nodiscard]] LinkId find(const Linkage& other, LinkId link) const;

 private:
  [[nodiscard]] LinkId find_among(std::size_t kind, std::string_view word) const;

  std::array<std::unordered_map<std::string, LinkId>, 3> by_word_;
};

struct BorrowedClips {
  std::vector<Clip> clips;
  std::vector<std::pair<std::size_t, Channel>>
      unmatched;  ///< The channels that set nothing, with their clips.
};

/// Makes each node of the character that a clip moves one matrix, as `bake_clips` does, and gives the clips
/// of `motion` for them. A link of `motion` that shares its source element with one of the character is in
/// the character's units and axes. `motion` must move no joints. Nothing if a clip cannot be sampled, and
/// then the character is as it was.
[[nodiscard]] std::optional<BorrowedClips> borrow_clips(Scene& character, const Scene& motion);

}  // namespace daekit
