// The record of what `conform` does to a tree: warnings, damage, and the things that it sets aside.
#pragma once

#include <unordered_set>

#include "repair/aside.hpp"
#include "schema/findings.hpp"

namespace daekit::repair {

/// Whether loading may read the element's value, or this attribute of it.
[[nodiscard]] bool loading_reads(const xml::Element& element, std::string_view attribute = {});

/// Whether loading may have read something in an element, had it been where it belongs.
[[nodiscard]] bool loading_misses(const xml::Element& element, const schema::ElementRule* meant,
                                  Schema schema);

class Changes {
 public:
  Changes(xml::Tree& tree, Schema schema, Reporter& reporter)
      : tree_(tree), schema_(schema), reporter_(reporter) {}

  [[nodiscard]] Schema schema() const { return schema_; }

  /// Call both before the change is made. Faults of made-up elements are not reported: they are being filled.
  void warn(const schema::Finding& finding, std::string_view change);
  void damage(const schema::Finding& finding, const xml::Element& holder);

  /// Adds an empty element, which must then be filled.
  xml::Element& make_up(xml::Element& parent, const schema::ElementRule& rule);
  [[nodiscard]] bool is_made_up(const xml::Element& element) const { return made_up_.contains(&element); }

  /// These keep things for `finish`, and remove them from the tree.
  void set_aside(xml::Element& element);
  void set_aside_attribute(xml::Element& element, xml::Attribute attribute);
  void set_aside_text(xml::Element& element);

  /// Puts what was set aside in an `<extra>` of the nearest element that takes one. The tree must be valid.
  void finish();

 private:
  xml::Element& add_record(xml::Element& origin, std::string_view kind);
  [[nodiscard]] xml::Element& host_for(xml::Element& origin) const;

  xml::Tree& tree_;
  Schema schema_;
  Reporter& reporter_;
  std::unordered_set<const xml::Element*> made_up_;
  std::unordered_set<const xml::Element*> damaged_;
  std::vector<std::pair<xml::Element*, xml::Element*>> records_;  ///< Each after the element that it is from.
};

}  // namespace daekit::repair
