// The parts of the upgrade from COLLADA 1.4 to 1.5. They accept any tree, and leave the forms of 1.5 alone.
#pragma once

#include <map>

#include "diagnostics/reporter.hpp"
#include "repair/editing.hpp"

namespace daekit::versions {

using xml::Element;

/// What the parts of one upgrade share.
class Upgrade {
 public:
  Upgrade(xml::Tree& tree, Reporter& reporter) : root_(*tree.root), reporter_(reporter) {}

  [[nodiscard]] Element& root() { return root_; }
  /// The ids as they were before the upgrade.
  [[nodiscard]] const IdTable<Element>& ids();
  /// The element that `id` named before the upgrade, if it has this name.
  [[nodiscard]] Element* find(std::string_view id, std::string_view name);
  /// A new `<image>` or `<material>` in its library, with an id made from `wanted_id`.
  Element& add_to_library(std::string_view name, std::string_view wanted_id);
  /// Moves an `<image>` or a `<material>` to its library, which is added if there is none.
  void shelve(Element& element);

  /// Whether one more copy of `original` may be made. What 1.4 shares, 1.5 must sometimes repeat, and a
  /// small file must not grow without bound by that.
  [[nodiscard]] bool may_repeat(const Element& original);

  /// Reports that 1.5 cannot hold `what`. A note is for a mere hint, which changes nothing that is drawn.
  void report(const Element& place, const std::string& what, Severity severity = Severity::warning);
  /// As `report`, and moves the element to the nearest `<extra>`.
  void retire(Element& element, const std::string& what, Severity severity = Severity::warning);

 private:
  Element& root_;
  Reporter& reporter_;
  std::int64_t room_for_copies_ = std::int64_t{128} << 20;  ///< In bytes.
  std::optional<IdTable<Element>> ids_;
  std::optional<repair::NamePool> id_pool_;
  /// For each name of an element, its library and the `<extra>` that ends it, if any.
  std::map<std::string_view, std::pair<Element*, Element*>> libraries_;
};

/// Moves an `<image>` to the library, and gives it the content of 1.5.
void upgrade_image(Element& image, Upgrade& upgrade);

struct SurfaceImage {
  std::string_view id;
  std::string lost;  ///< What the image lacks of the surface, for `Upgrade::report`; empty if nothing.
  Severity severity = Severity::note;
};

/// The 1.5 image that stands for a `<surface>`; if one must be made, its id is made from `name`.
[[nodiscard]] SurfaceImage image_for_surface(Element& surface, std::string_view name, Upgrade& upgrade);

/// Gives the wrap modes, filters and mipmap settings of a sampler the spelling of 1.5.
void upgrade_sampler_states(Element& sampler);

/// Replaces surfaces by references to images, in effects and in the materials that set their parameters.
void upgrade_surfaces(const std::vector<Element*>& effects, const std::vector<Element*>& instances,
                      Upgrade& upgrade);

/// Moves the parameters and code of techniques up to their profiles. References follow.
void hoist_parameters(const std::vector<Element*>& effects, Upgrade& upgrade);

/// Upgrades the values of parameters at or below `scope`.
void upgrade_values(Element& scope, Upgrade& upgrade);

/// Upgrades the passes of an effect's CG, GLSL and GLES profiles.
void upgrade_passes(Element& effect, Upgrade& upgrade);

[[nodiscard]] inline bool is_sampler(const Element& element) {
  return is_one_of(element.name(),
                   {"sampler1D", "sampler2D", "sampler3D", "samplerCUBE", "samplerRECT", "samplerDEPTH"}) ||
         (element.is("value") && element.parent()->name().starts_with("texture") &&
          !has_parent(element, "texture_pipeline"));
}

}  // namespace daekit::versions
