// What the rules of one upgrade, or of one downgrade, share.
#pragma once

#include <map>

#include "diagnostics/reporter.hpp"
#include "repair/editing.hpp"

namespace daekit::versions {

using xml::Element;

class Originals;

class Conversion {
 public:
  explicit Conversion(xml::Tree& tree) : root_(*tree.root) {}

  [[nodiscard]] Element& root() { return root_; }
  /// The ids as they were before the conversion.
  [[nodiscard]] const IdTable<Element>& ids();
  /// The element that `id` named before the conversion, if it has this name.
  [[nodiscard]] Element* find(std::string_view id, std::string_view name);
  /// A new `<image>` or `<material>` in its library, at the position of `cause`, with an id made from
  /// `wanted_id`.
  Element& add_to_library(std::string_view name, std::string_view wanted_id, const Element& cause);
  /// Moves an `<image>` or a `<material>` to its library, which is added if there is none.
  void shelve(Element& element);

  /// Whether one more copy of `original` may be made. What one version shares, the other must sometimes
  /// repeat, and a small file must not grow without bound by that.
  [[nodiscard]] bool has_room_for(const Element& original);

 private:
  Element& root_;
  std::int64_t room_for_copies_ = std::int64_t{128} << 20;  ///< In bytes.
  std::optional<IdTable<Element>> ids_;
  std::optional<repair::NamePool> id_pool_;
  /// For each name of an element, its library and the `<extra>` that ends it, if any.
  std::map<std::string_view, std::pair<Element*, Element*>> libraries_;
};

class Upgrade : public Conversion {
 public:
  Upgrade(xml::Tree& tree, Reporter& reporter, Originals* kept)
      : Conversion(tree), originals(kept), reporter_(reporter) {}

  /// As `has_room_for`, and reports the first refusal.
  [[nodiscard]] bool may_repeat(const Element& original);
  /// Call it before an element is changed in a way that the downgrade's rules cannot undo exactly.
  void keep_original(const Element& element) const;

  /// Reports that 1.5 cannot hold `what`. A note is for a mere hint, which changes nothing that is drawn.
  void report(const Element& place, const std::string& what, Severity severity = Severity::warning);
  /// As `report`, and moves the element to the nearest `<extra>`.
  void retire(Element& element, const std::string& what, Severity severity = Severity::warning);

  Originals* const originals;  ///< Null if the document will not be written.

 private:
  Reporter& reporter_;
  bool is_out_of_room_ = false;
};

class Downgrade : public Conversion {
 public:
  using Conversion::Conversion;

  /// Elements of libraries whose content has gone elsewhere. They are removed in the end.
  std::vector<Element*> spent;
  /// The ids of the images, by their files.
  std::unordered_map<std::string_view, std::string_view> images;
};

}  // namespace daekit::versions
