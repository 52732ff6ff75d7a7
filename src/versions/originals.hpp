// What a 1.4 document said where its upgrade says it otherwise. The downgrade's rules write 1.5 in some form
// of 1.4; with this, it is the form that the file had. Elements are known by their positions in the file.
#pragma once

#include <map>

#include "versions/edits.hpp"

namespace daekit::versions {

class Originals {
 public:
  /// Copies an element that the upgrade is about to change.
  void keep(const xml::Element& element);
  /// Notes an attribute that the upgrade is about to drop or change.
  void keep_attribute(const xml::Element& element, const xml::Attribute& attribute);
  /// Notes an image that stands for a surface inside a kept element.
  void note_made(const xml::Element& image, const xml::Element& surface);
  /// Notes how the upgrade ended. After this, the object does not change and needs no other tree.
  void finish(const xml::Element& root);

  /// Gives a 1.5 tree, which has been through the typed one and may have been edited, the attributes that the
  /// file had and no further defaults. Each kept element takes the place of its upgrade if the edits can be
  /// carried over to it. Returns the images that the upgrade made for those.
  [[nodiscard]] std::vector<xml::Element*> restore(xml::Element& root) const;

 private:
  /// The line, the column and the name of an element.
  using Place = std::tuple<std::uint32_t, std::uint32_t, std::string_view>;
  class Restoring;

  struct Kept {
    Upgraded element;
    std::vector<const xml::Element*> made;  ///< Its images.
    std::vector<const xml::Element*> live;  ///< Until `finish`: what `element.before` copies, in order.
  };

  [[nodiscard]] static Place place_of(const xml::Element& element);
  void keep_spelt_defaults(const xml::Element& root);
  void restore_attributes(xml::Element& root) const;

  xml::Tree copies_;
  std::vector<Kept> kept_;
  std::unordered_map<const xml::Element*, std::size_t> indices_;  ///< Until `finish`: into `kept_`.
  /// The attributes that the typed tree does not hold, or cannot tell from absent ones.
  std::multimap<Place, xml::Attribute> attributes_;
};

}  // namespace daekit::versions
