#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "xml/tree.hpp"

namespace daekit {

/// Tells from depth-first walks what lies below an element, through instances too. It spares the searches
/// down a long chain of instances, which would each take as long as a walk.
class SidAtlas {
 public:
  /// Gives what an element instances, or null.
  using TargetOf = std::function<const xml::Element*(const xml::Element&)>;

  SidAtlas(const xml::Element& root, const TargetOf& target_of);

  /// The element with this sid that a breadth-first search below `scope` meets first, or null if there is
  /// none. Nothing if it takes that search to tell.
  [[nodiscard]] std::optional<const xml::Element*> find(const xml::Element& scope, std::string_view sid);

 private:
  /// Times of the walk.
  struct Visit {
    const xml::Element* element = nullptr;
    std::size_t entered = 0;
    std::size_t earliest = 0;  ///< At which anything below it was entered.
    std::size_t depth = 0;     ///< On the walk's way. A target is as deep as its instance.
    std::size_t left = 0;      ///< 0 while it lasts.
    bool is_closed = true;     ///< Whether all that lies below it was left before it.
    bool has_sids = false;
    bool has_shortcut = false;  ///< Whether a sid below it may be nearer than the walk's way.

    /// `below` is `steps` deeper than this.
    void take_in(const Visit& below, std::size_t steps);
  };

  /// The elements with one sid.
  struct Holders {
    /// The first row has them as they were left. Row k, once it is needed, has the nearest of each 2^k.
    std::vector<std::vector<const Visit*>> rows{1};

    [[nodiscard]] const Visit* nearest(std::size_t first, std::size_t count);
  };

  /// Visits what is below `start` and has not been visited. `leave` is told of each in the end.
  void walk(const xml::Element& start, const TargetOf& target_of,
            const std::function<void(const Visit&)>& leave);

  std::size_t clock_ = 0;
  std::unordered_map<const xml::Element*, Visit> visits_;
  std::unordered_map<std::string_view, Holders> holders_;  ///< By sid.
};

}  // namespace daekit
