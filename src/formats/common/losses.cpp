#include "formats/common/losses.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "formats/common/wording.hpp"
#include "linkage/internal/materials.hpp"
#include "scene/deform.hpp"
#include "scene/source_elements.hpp"

namespace daekit {
namespace {

/// In the order of Feature. Each takes a count and its noun.
constexpr std::array<std::array<std::string_view, 2>, 36> loss_phrases{{
    {"the hierarchy of {}", "link"},
    {"the motion of {}", "joint"},
    {"{}", "closure"},
    {"{}", "coupling"},
    {"the mass of {}", "link"},
    {"{}", "subframe"},
    {"the targets or postures of {}", "joint"},
    {"the stiffness of {}", "joint"},
    {"the grouping into {}", "sublinkage"},
    {"{}", "display flag"},
    {"gravity", ""},
    {"{}", "annotation"},
    {"{}", "line"},
    {"{}", "material"},
    {"{}", "texture"},
    {"the wrap mode of {}", "texture"},
    {"the filters of {}", "texture"},
    {"the turn of {}", "texture"},
    {"{} on a second set of coordinates", "texture"},
    {"the two-sidedness of {}", "material"},
    {"{}", "vertex colour"},
    {"the shaders of {}", "material"},
    {"the metalness or roughness map of {}", "material"},
    {"{}", "collision shape"},
    {"the friction of {}", "shape"},
    {"the restitution of {}", "shape"},
    {"the effort limits of {}", "joint"},
    {"the speed limits of {}", "joint"},
    {"the damping and friction of {}", "joint"},
    {"{}", "skin"},
    {"{}", "morph"},
    {"{}", "clip"},
    {"{}", "camera"},
    {"{}", "light"},
    {"the behaviours of {}", "object"},
    {"{}", "foreign extra"},
}};

class FeatureCounts {
 public:
  explicit FeatureCounts(const Scene& scene) {
    const Linkage& linkage = scene.linkage;
    add_scene(scene);
    add(Feature::closures, linkage.closures().size());
    add(Feature::couplings, linkage.coupled_dofs().size());
    add(Feature::sublinkages, linkage.sublinkages().size());
    add(Feature::behaviours, count_behaving(linkage));
    add(Feature::gravity, linkage.gravity.has_value());
    for (const JointId joint : linkage.joints()) add_joint(linkage, joint);
    std::size_t drawn_links = 0;
    for (const LinkId link : linkage.links()) {
      add(Feature::masses, linkage[link].mass_properties.has_value());
      add(Feature::subframes, linkage.subframes(link).size());
      add(Feature::flags, flag_names(linkage[link].flags).size());
      add(Feature::properties, linkage[link].properties.size());
      for (const CollisionShape& shape : linkage.shapes(link)) {
        add(Feature::shapes, 1);
        add(Feature::surfaces, is_set(shape.friction) || is_set(shape.static_friction));
        add(Feature::restitution, shape.restitution > 0);
      }
      drawn_links += linkage.widgets(link).empty() ? 0 : 1;
      for (const Widget& widget : linkage.widgets(link)) add_widget(widget);
    }
    if (drawn_links > 1) add(Feature::hierarchy, linkage.links().size());
  }

  std::size_t operator[](std::size_t feature) const { return counts_[feature]; }

 private:
  void add(Feature feature, std::size_t count) { counts_[static_cast<std::size_t>(feature)] += count; }

  void add_scene(const Scene& scene) {
    add(Feature::foreign_extras, count_foreign_extras(scene));
    add(Feature::clips, scene.clips.size());
    add(Feature::cameras, scene.cameras.size());
    add(Feature::lights, scene.lights.size());
    const auto [skins, morphs] = count_deformers(scene);
    add(Feature::skins, skins);
    add(Feature::morphs, morphs);
  }

  void add_joint(const Linkage& linkage, JointId id) {
    const Joint& joint = linkage[id];
    const auto any = [&](auto has) { return std::any_of(joint.mobility.begin(), joint.mobility.end(), has); };
    add(Feature::motion, !linkage.is_closure(id) && !is_fixed(linkage, id));
    add(Feature::goals, any([](const Dof& dof) { return is_set(dof.target) || is_set(dof.posture); }));
    add(Feature::effort_limits, any([](const Dof& dof) { return is_set(dof.effort_limit); }));
    add(Feature::velocity_limits, any([](const Dof& dof) { return is_set(dof.velocity_limit); }));
    add(Feature::damping, any([](const Dof& dof) { return dof.damping != 0 || dof.friction != 0; }));
    add(Feature::springs, joint.springs != Springs::none);
    add(Feature::flags, flag_names(joint.flags).size());
    add(Feature::properties, joint.properties.size());
  }

  void add_widget(const Widget& widget) {
    for (const MeshPart& part : widget.mesh->parts) add(Feature::lines, part.lines.size() / 2);
    add(Feature::vertex_colours, widget.mesh->colours.size());
    for (const auto& material : widget.materials) {
      if (material == default_material() || !seen_.insert(material.get()).second) continue;

      add(Feature::materials, 1);
      add(Feature::shaders, material->shaders != nullptr);
      add(Feature::metalness, has_metalness(*material));
      add(Feature::double_sided, material->double_sided);
      for (const TextureRole& role : texture_roles) {
        if (const std::optional<Texture>& texture = *material.*role.texture) add_texture(*texture);
      }
    }
  }

  void add_texture(const Texture& texture) {
    add(Feature::textures, 1);
    add(Feature::texture_wrap, texture.wrap_s != texture.wrap_t || texture.wrap_s == Wrap::mirror);
    add(Feature::texture_filters,
        texture.mag_filter == Filter::nearest || texture.min_filter == Filter::nearest);
    add(Feature::texture_turns, texture.rotation != 0);
    add(Feature::second_texcoords, texture.uses_second_texcoords);
  }

  std::array<std::size_t, loss_phrases.size()> counts_{};
  std::unordered_set<const Material*> seen_;
};

/// Empty if nothing from `first` up to `end` is lost.
std::string list_losses(const FeatureCounts& counts, std::size_t first, std::size_t end,
                        const std::vector<Feature>& kept) {
  std::vector<std::string> lost;
  for (std::size_t i = first; i < end; ++i) {
    if (counts[i] == 0 || std::find(kept.begin(), kept.end(), static_cast<Feature>(i)) != kept.end())
      continue;
    lost.push_back(
        fmt::format(fmt::runtime(loss_phrases[i][0]), grouped_count(counts[i], loss_phrases[i][1])));
  }
  if (lost.empty()) return {};
  const std::string last = std::move(lost.back());
  lost.pop_back();
  return fmt::format("{}{}{}", fmt::join(lost, ", "), lost.empty() ? "" : " and ", last);
}

}  // namespace

std::size_t count_behaving(const Linkage& linkage) {
  std::size_t count = linkage.behaviours ? 1 : 0;
  for (const LinkId link : linkage.links()) count += linkage[link].behaviours ? 1 : 0;
  return count;
}

std::size_t count_foreign_extras(const Scene& scene) {
  std::size_t count = 0;
  for_each_source_element(scene, [&](const SourceElement& element) { count += element.extras.size(); });
  return count;
}

void report_losses(const Scene& scene, std::string_view format, const std::vector<Feature>& kept,
                   Output& output) {
  const FeatureCounts counts(scene);
  constexpr auto first_noted = static_cast<std::size_t>(Feature::shaders);
  if (const std::string lost = list_losses(counts, 0, first_noted, kept); !lost.empty()) {
    output.report(codes::not_in_format, fmt::format("{} cannot hold {}", format, lost),
                  format == "URDF" || format == "MJCF" ? "Convert to .dae to keep everything." : "");
  }
  if (const std::string lost = list_losses(counts, first_noted, loss_phrases.size(), kept); !lost.empty())
    output.note(codes::not_in_format, fmt::format("{} cannot hold {}", format, lost),
                format == "glTF" ? "Convert to .dae to keep everything."
                                 : "Convert to .dae to keep everything, or to .glb to keep a whole scene.");
}

}  // namespace daekit
