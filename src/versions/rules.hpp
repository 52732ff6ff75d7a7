// The rules between COLLADA 1.4 and 1.5, each beside its inverse. They accept any tree. An upgrade leaves the
// forms of 1.5 alone. A downgrade leaves those of 1.4 alone, and also what 1.4 cannot hold, for validation to
// find.
#pragma once

#include "versions/conversion.hpp"

namespace daekit::versions {

/// Moves an `<image>` to the library, and gives it the content of 1.5.
void upgrade_image(Element& image, Upgrade& upgrade);
void downgrade_image(Element& image, Downgrade& downgrade);

struct SurfaceImage {
  std::string_view id;
  std::string lost;  ///< What the image lacks of the surface, for `Upgrade::report`; empty if nothing.
  Severity severity = Severity::note;
};

/// The 1.5 image that stands for a `<surface>`; if one must be made, its id is made from `name`.
[[nodiscard]] SurfaceImage image_for_surface(Element& surface, std::string_view name, Upgrade& upgrade);
/// Makes an empty `<surface>`, which has its type, stand for an image. False if it cannot.
[[nodiscard]] bool surface_for_image(Element& surface, Element& image, Downgrade& downgrade);

/// The `<create_2d>`, `<create_3d>` or `<create_cube>` of an image; null if a file fills it.
[[nodiscard]] Element* creation_of(Element& image);

/// Gives the wrap modes, filters and mipmap settings of a sampler the spelling of 1.5.
void upgrade_sampler_states(Element& sampler);
void downgrade_sampler_states(Element& sampler);

/// Replaces surfaces by references to images, in effects and in the materials that set their parameters.
void upgrade_surfaces(const std::vector<Element*>& effects, const std::vector<Element*>& instances,
                      Upgrade& upgrade);
void downgrade_surfaces(const std::vector<Element*>& effects, const std::vector<Element*>& instances,
                        Downgrade& downgrade);

/// Moves the parameters and code of techniques up to their profiles. References follow. It has no inverse, as
/// 1.4 allows them there.
void hoist_parameters(const std::vector<Element*>& effects, Upgrade& upgrade);

/// Upgrades the values of parameters at or below `scope`.
void upgrade_values(Element& scope, Upgrade& upgrade);
void downgrade_values(Element& scope);

/// Upgrades the passes of an effect's CG, GLSL and GLES profiles.
void upgrade_passes(Element& effect, Upgrade& upgrade);
void downgrade_passes(Element& effect);

/// A capsule had the two radii of its cross-section, and now has three: x, y along its axis, and z.
void upgrade_capsule(Element& capsule);
void downgrade_capsule(Element& capsule);

/// A tapered shape becomes the straight one that encloses it, which 1.4 has too.
void upgrade_tapered_shape(Element& tapered, Upgrade& upgrade);

/// A constraint's `<attachment>` has its extras last, which 1.4 allows too.
void upgrade_attachment(Element& attachment, Upgrade& upgrade);

/// A render pass named an effect, and now names a material.
void upgrade_render_effect(Element& instance, Upgrade& upgrade);
void downgrade_render_materials(const std::vector<Element*>& instances, Downgrade& downgrade);

/// In 1.4, a `name` must be an XML name. The downgrade respells one that is not, with a note, and keeps it in
/// a set-aside record, from which the upgrade takes it. Both take a tree of 1.4.
void upgrade_names(xml::Tree& tree);
void downgrade_names(xml::Tree& tree, Reporter& reporter);

[[nodiscard]] inline bool is_sampler(const Element& element) {
  return is_one_of(element.name(),
                   {"sampler1D", "sampler2D", "sampler3D", "samplerCUBE", "samplerRECT", "samplerDEPTH"}) ||
         (element.is("value") && element.parent()->name().starts_with("texture") &&
          !has_parent(element, "texture_pipeline"));
}

/// The type of the surface that a sampler reads, such as "2D" or "CUBE".
[[nodiscard]] inline std::string_view surface_type_of(const Element& sampler) {
  if (!is_sampler(sampler)) return "2D";
  const std::string_view name = sampler.is("value") ? sampler.parent()->name() : sampler.name();
  return name.substr(std::string_view("sampler").size());  // As long as "texture".
}

[[nodiscard]] inline bool is_profile(const Element& element) {
  return element.name().starts_with("profile_");
}

[[nodiscard]] inline bool is_render_target(const Element& element) {
  return is_one_of(element.name(), {"color_target", "depth_target", "stencil_target"});
}

/// Removes an attribute that 1.4 lacks, if it has the value that 1.5 gives it by default.
inline void drop_default(Element& element, std::string_view attribute, std::string_view value) {
  if (element.attribute(attribute) == value) element.remove_attribute(attribute);
}

inline void rename_attribute(Element& element, std::string_view from, std::string_view to) {
  const std::optional<std::string_view> value = element.find_attribute(from);
  if (!value) return;
  element.set_attribute(to, *value);
  element.remove_attribute(from);
}

}  // namespace daekit::versions
