#include <fmt/core.h>

#include "support/text.hpp"
#include "versions/upgrade_parts.hpp"

namespace daekit::versions {
namespace {

/// The element whose parameters include `value`'s, and its name there; null unless it is a parameter's value.
std::pair<const Element*, std::string_view> parameter_of(const Element& value) {
  const Element& parameter = *value.parent();
  if (!parameter.is("newparam") && !parameter.is("setparam")) return {};
  return {parameter.parent(), trim(parameter.attribute(parameter.is("newparam") ? "sid" : "ref"))};
}

bool is_render_target(const Element& element) {
  return is_one_of(element.name(), {"color_target", "depth_target", "stencil_target"}) &&
         !element.first_child();
}

class SurfaceUpgrade {
 public:
  explicit SurfaceUpgrade(Upgrade& upgrade) : upgrade_(upgrade) {}

  void upgrade_effect(Element& effect) {
    const std::vector<Element*> surfaces = register_values(effect);
    std::unordered_set<const Element*> named_directly;
    for (Element* element : collect(effect, [](const Element&) { return true; })) {
      if (is_sampler(*element)) {
        upgrade_sampler(*element, effect);
      } else if (element->is("texture_unit")) {
        upgrade_texture_unit(*element, effect);
      } else if (is_render_target(*element)) {
        upgrade_render_target(*element);
      } else if (element->is("texture") || element->is("param")) {
        named_directly.insert(lookup(*element, element->attribute(element->is("param") ? "ref" : "texture")));
      }
    }
    for (Element* surface : surfaces) dispose(*surface, named_directly.contains(surface));
    for (Element* state :
         collect(effect, [](const Element& element) { return element.is("sampler_state"); })) {
      if (!parameter_of(*state).first) continue;
      if (used_states_.contains(state)) {
        repair::remove(*state->parent());
      } else {
        state->rename("sampler2D");
        state->remove_attribute("sid");
        upgrade_sampler_states(*state);
      }
    }
  }

  /// A material set a surface or a whole sampler, and now sets a sampler's image and its states.
  void upgrade_instance(Element& instance) {
    const std::vector<Element*> surfaces = register_values(instance);
    const Element* target = upgrade_.ids().follow(instance.attribute("url"));
    const Element* effect = target && target->is("effect") ? target : nullptr;
    std::unordered_set<std::string_view> samplers_set;
    std::unordered_set<const Element*> used;
    for (Element& setting : instance.children("setparam")) {
      Element* sampler = setting.first_child();
      if (!sampler || !is_sampler(*sampler)) continue;
      const std::string_view source = repair::child_text(*sampler, "source");
      const Element* surface = lookup(*sampler, source);
      if (const auto outer = anywhere_.find({effect, source}); !surface && outer != anywhere_.end())
        surface = outer->second;
      used.insert(surface);
      samplers_set.insert(trim(setting.attribute("ref")));
      if (const std::string_view image = image_of(surface, source); !image.empty()) {
        set_image(setting, setting.attribute("ref"), image);
      } else if (!source.empty()) {
        upgrade_.report(
            *sampler, fmt::format("a sampler's source {}, which is no surface with an image in this document",
                                  quote(source)));
      }
      if (Element* old = sampler->child("source")) repair::remove(*old);
      sampler->rename("sampler_states");
      upgrade_sampler_states(*sampler);
    }
    for (Element* surface : surfaces) {
      if (!parameter_of(*surface).first) continue;
      const auto [first, last] = readers_.equal_range({effect, parameter_of(*surface).second});
      const std::string_view image = images_[surface].id;
      for (auto reader = first; reader != last && !image.empty() && upgrade_.may_repeat(*surface); ++reader) {
        if (!samplers_set.contains(reader->second)) set_image(*surface->parent(), reader->second, image);
      }
      if (first == last && !used.contains(surface)) {
        images_[surface] = {image, "a material's <surface> that no sampler in this document reads",
                            Severity::warning};
      }
      dispose(*surface, false);
    }
  }

 private:
  using Key = std::pair<const Element*, std::string_view>;

  /// Notes the surfaces and GLES sampler states below `owner`, and returns the surfaces.
  std::vector<Element*> register_values(Element& owner) {
    std::vector<Element*> surfaces;
    for (Element* value :
         collect(owner, [](const Element& e) { return e.is("surface") || e.is("sampler_state"); })) {
      if (has_parent(*value, "texture_unit")) continue;
      const Key key = parameter_of(*value);
      if (key.first) values_.emplace(key, value);
      if (!value->is("surface")) continue;
      if (key.first) anywhere_.emplace(Key{&owner, key.second}, value);
      images_[value] = image_for_surface(*value, key.first ? key.second : "surface", upgrade_);
      if (!surfaces.empty() && !key.first && is_inside(*value, *surfaces.back())) continue;
      surfaces.push_back(value);
    }
    return surfaces;
  }

  static bool is_inside(const Element& element, const Element& ancestor) {
    const Element* above = element.parent();
    while (above && above != &ancestor) above = above->parent();
    return above != nullptr;
  }

  /// The value of the nearest parameter with this name, if it is a surface or a sampler state.
  [[nodiscard]] Element* lookup(const Element& from, std::string_view name) const {
    for (const Element* scope = from.parent(); scope; scope = scope->parent()) {
      if (const auto found = values_.find({scope, trim(name)}); found != values_.end()) return found->second;
    }
    return nullptr;
  }

  /// Without a surface, `name` may be an image's id: some exporters leave the surface out.
  std::string_view image_of(const Element* surface, std::string_view name) {
    if (surface) return images_[surface].id;
    return upgrade_.find(name, "image") ? name : "";
  }

  static void add_instance(Element& parent, std::string_view name, std::string_view image) {
    parent.add_child(name, parent.first_child()).set_attribute("url", "#" + std::string(image));
  }

  static void set_image(Element& before, std::string_view sampler, std::string_view image) {
    Element& setting = before.parent()->add_child("setparam", &before);
    setting.set_attribute("ref", sampler);
    add_instance(setting, "sampler_image", image);
  }

  /// Replaces the child that names a sampler's surface by a reference to the image.
  void attach_image(Element& sampler, Element& source, const Element& effect) {
    const std::string_view name = trim(source.text());
    Element* surface = lookup(sampler, name);
    if (const auto other = anywhere_.find({&effect, name}); !surface && other != anywhere_.end())
      surface = other->second;
    const std::string_view image = image_of(surface, name);
    if (has_parent(sampler, "newparam")) readers_.emplace(Key{&effect, name}, parameter_of(sampler).second);
    if (!surface && image.empty()) {
      upgrade_.report(source,
                      fmt::format("a sampler's source {}, which names no surface; the sampler has no image",
                                  quote(name)));
    }
    repair::remove(source);
    if (!image.empty() && !sampler.child("instance_image")) add_instance(sampler, "instance_image", image);
  }

  void upgrade_sampler(Element& sampler, const Element& effect) {
    if (Element* source = sampler.child("source")) attach_image(sampler, *source, effect);
    upgrade_sampler_states(sampler);
  }

  void upgrade_texture_unit(Element& unit, const Element& effect) {
    unit.rename("sampler2D");
    unit.remove_attribute("sid");
    if (Element* name = unit.child("sampler_state")) {
      if (const Element* state = lookup(unit, name->text());
          state && state->is("sampler_state") && upgrade_.may_repeat(*state)) {
        used_states_.insert(state);
        Element* extra = unit.child("extra");
        for (const Element& setting : state->children()) unit.insert(unit.tree().copy(setting), extra);
      }
      repair::remove(*name);
    }
    if (Element* surface = unit.child("surface")) attach_image(unit, *surface, effect);
    upgrade_sampler_states(unit);
  }

  void upgrade_render_target(Element& target) {
    const std::string_view name = trim(target.text());
    const std::string_view image = image_of(lookup(target, name), name);
    target.set_text("");
    if (image.empty()) {
      target.add_child("param").set_attribute("ref", name);
    } else {
      add_instance(target, "instance_image", image);
    }
  }

  /// Takes a surface out. One that is used as a texture leaves a sampler in its place.
  void dispose(Element& surface, bool as_sampler) {
    SurfaceImage image = images_[&surface];
    Element& parameter = *surface.parent();
    if (!parameter_of(surface).first) {
      image = {image.id, fmt::format("a <surface> in <{}>", parameter.name()), Severity::warning};
      as_sampler = true;
    } else if (parameter.is("setparam") && !has_parent(parameter, "instance_effect")) {
      image = {image.id, "a technique's own value for a surface", Severity::warning};
      as_sampler = false;
    } else if (!as_sampler && image.lost.empty() && parameter.first_child() != &surface) {
      image.lost = "the annotations of a surface";
    }
    if (as_sampler) {
      Element& sampler = parameter.add_child("sampler2D", &surface);
      if (!image.id.empty()) add_instance(sampler, "instance_image", image.id);
    }
    Element& leaving = as_sampler ? surface : parameter;
    if (!leaving.parent()) return;
    if (image.lost.empty()) {
      repair::remove(leaving);
    } else {
      upgrade_.retire(leaving, image.lost, image.severity);
    }
  }

  Upgrade& upgrade_;
  std::map<Key, Element*> values_;    ///< By scope and name.
  std::map<Key, Element*> anywhere_;  ///< Surfaces, by effect and name.
  std::multimap<Key, std::string_view>
      readers_;  ///< The samplers that read a surface, by effect and its name.
  std::unordered_map<const Element*, SurfaceImage> images_;
  std::unordered_set<const Element*> used_states_;
};

}  // namespace

void upgrade_sampler_states(Element& sampler) {
  constexpr std::string_view mipmap = "_MIPMAP_";
  for (Element& state : sampler.children()) {
    const std::string_view value = trim(state.text());
    const std::size_t cut = value.find(mipmap);
    if (state.is("mipmap_maxlevel")) {
      state.rename("mip_max_level");
    } else if (state.is("mipmap_bias")) {
      state.rename("mip_bias");
    } else if (state.name().starts_with("wrap_") && value == "NONE") {
      state.set_text("BORDER");
    } else if (is_one_of(state.name(), {"minfilter", "magfilter"}) && is_one_of(value, {"NONE", ""})) {
      repair::remove(state);
    } else if (state.name().ends_with("filter") && cut != std::string_view::npos) {
      // One word gave the filter within a level and that between levels; now each has its element.
      const std::string_view between = value.substr(cut + mipmap.size());
      state.set_text(state.is("mipfilter") ? between : value.substr(0, cut));
      if (!state.is("minfilter")) continue;
      Element* after = state.next() && state.next()->is("magfilter") ? state.next()->next() : state.next();
      Element& mip = after && after->is("mipfilter") ? *after : sampler.add_child("mipfilter", after);
      if (is_one_of(trim(mip.text()), {"NONE", ""})) mip.set_text(between);
    }
  }
}

void upgrade_surfaces(const std::vector<Element*>& effects, const std::vector<Element*>& instances,
                      Upgrade& upgrade) {
  SurfaceUpgrade surfaces(upgrade);
  for (Element* effect : effects) surfaces.upgrade_effect(*effect);
  for (Element* instance : instances) surfaces.upgrade_instance(*instance);
}

}  // namespace daekit::versions
