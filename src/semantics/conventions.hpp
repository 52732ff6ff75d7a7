// The unit and the up axis that hold at each place of a scene.
#pragma once

#include <unordered_map>

#include "xml/tree.hpp"

namespace daekit {

/// What the numbers of an element mean.
struct Convention {
  double meter = 1;
  char up_axis = 'Y';
  const xml::Tree* document = nullptr;  ///< That of the element.
};

/// An `<asset>` holds for its owner and for all below that, through instances too, until another says
/// otherwise. What it does not state is inherited, but another document starts from its own root.
class Conventions {
 public:
  [[nodiscard]] Convention of_document(const xml::Tree& tree) { return defaults_of(tree).root; }
  /// For an element that is nested or instanced where `outer` holds.
  [[nodiscard]] Convention inside(const xml::Element& element, const Convention& outer);

 private:
  struct Stated {
    std::optional<double> meter;  ///< Not set for one that is no length.
    std::optional<char> up_axis;
  };
  struct TreeDefaults {
    Convention root;
    bool has_nested = false;
  };

  [[nodiscard]] static Stated stated_by(const xml::Element& owner);
  const TreeDefaults& defaults_of(const xml::Tree& tree);
  /// By the element and its ancestors below the root.
  const Stated& stated_around(const xml::Element& element);

  std::unordered_map<const xml::Tree*, TreeDefaults> defaults_;
  std::unordered_map<const xml::Element*, Stated> stated_;
};

}  // namespace daekit
