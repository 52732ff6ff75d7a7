#include <fmt/core.h>

#include "support/text.hpp"
#include "versions/rules.hpp"
#include "xml/build.hpp"

namespace daekit::versions {
namespace {

/// The element whose parameters include `value`'s, and its name there; null unless it is a parameter's value.
std::pair<const Element*, std::string_view> parameter_of(const Element& value) {
  const Element& parameter = *value.parent();
  if (!parameter.is("newparam") && !parameter.is("setparam")) return {};
  return {parameter.parent(), trim(parameter.attribute(parameter.is("newparam") ? "sid" : "ref"))};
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
      } else if (is_render_target(*element) && !element->first_child()) {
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

class SurfaceDowngrade {
 public:
  explicit SurfaceDowngrade(Downgrade& downgrade) : downgrade_(downgrade) {}

  void downgrade_effect(Element& effect) {
    Parameters& own = effects_.try_emplace(&effect, effect).first->second;
    for (Element* element : collect(effect, [](const Element&) { return true; })) {
      if (is_sampler(*element) && !element->child("source")) {
        downgrade_sampler(*element, own);
      } else if (is_render_target(*element) && element->first_child()) {
        downgrade_render_target(*element, own);
      }
    }
    xml::for_each_element(effect, [&](const Element& element) {
      if (element.is("surface") && has_parent(element, "newparam"))
        own.surfaces.insert(parameter_of(element).second);
      if (!is_sampler(element) && !element.is("texture_unit")) return;
      ++own.readers[source_of(element)];
      if (has_parent(element, "newparam")) own.samplers.emplace(parameter_of(element).second, &element);
    });
  }

  void downgrade_instance(Element& instance) {
    const auto effect = effects_.find(downgrade_.ids().follow(instance.attribute("url")));
    if (effect == effects_.end()) return;
    std::map<std::string_view, std::pair<Element*, Element*>> settings;
    for (Element& setting : instance.children("setparam")) {
      auto& [image, states] = settings[trim(setting.attribute("ref"))];
      if (Element* value = setting.child("sampler_image")) image = value;
      if (Element* value = setting.child("sampler_states")) states = value;
    }
    for (const auto& [name, values] : settings) {
      if (values.first || values.second) set_sampler(name, values.first, values.second, effect->second);
    }
  }

 private:
  /// Of one effect.
  struct Parameters {
    explicit Parameters(Element& effect) : sids(effect, "sid") {}

    repair::NamePool sids;
    /// The surfaces that stand for images without a file, by their scope and image. Their users share them.
    std::map<std::pair<const Element*, const Element*>, std::string_view> created;
    std::unordered_set<std::string_view> surfaces;
    std::multimap<std::string_view, const Element*> samplers;
    std::unordered_map<std::string_view, std::size_t> readers;  ///< How many samplers read each surface.
  };

  static std::string_view source_of(const Element& sampler) {
    return repair::child_text(sampler, sampler.is("texture_unit") ? "surface" : "source");
  }

  /// A sid for what belongs to a sampler: `wood-surface` for `wood` or `wood-sampler`.
  static std::string_view sid_beside(std::string_view sampler, std::string_view kind, Parameters& own) {
    constexpr std::string_view suffix = "-sampler";
    if (sampler.ends_with(suffix)) sampler.remove_suffix(suffix.size());
    return own.sids.fresh(sampler.empty() ? std::string(kind) : fmt::format("{}-{}", sampler, kind));
  }

  /// The child of an effect or a profile that holds `user`.
  static Element& holder_of(Element& user) {
    Element* top = &user;
    while (!top->parent()->is("effect") && !is_profile(*top->parent())) top = top->parent();
    return *top;
  }

  /// A new parameter that `user` can see.
  static Element& declare(Element& user, std::string_view kind, Parameters& own) {
    Element& holder = holder_of(user);
    Element& scope = *holder.parent();
    Element& parameter =
        scope.add_child("newparam", holder.is("newparam") ? &holder : scope.child("technique"));
    parameter.set_attribute("sid", sid_beside(parameter_of(user).second, kind, own));
    return parameter;
  }

  /// Null unless the instance says nothing but which image of this document it is.
  Element* image_of(const Element& instance) {
    Element* image = downgrade_.ids().follow(instance.attribute("url"));
    const bool is_plain = !instance.first_child() && instance.attributes().size() == 1;
    return is_plain && image && image->is("image") ? image : nullptr;
  }

  /// Replaces the `<instance_image>` of `user`, if any, by a surface. Returns its sid, or nothing.
  std::string_view surface_for(Element& user, Parameters& own) {
    Element* instance = user.child("instance_image");
    Element* image = instance ? image_of(*instance) : nullptr;
    if (instance && !image) return {};
    const Element* scope = holder_of(user).parent();
    std::string_view sid;
    for (const Element* seen : {scope->parent(), scope}) {
      if (const auto shared = own.created.find({seen, image}); shared != own.created.end())
        sid = shared->second;
    }
    if (sid.empty()) {
      Element& parameter = declare(user, "surface", own);
      Element& surface = xml::add(parameter, "surface", {{"type", surface_type_of(user)}});
      if (image && !surface_for_image(surface, *image, downgrade_)) return {};
      sid = parameter.attribute("sid");
      if (image && creation_of(*image)) own.created[{scope, image}] = sid;
    }
    if (instance) instance->detach();
    return sid;
  }

  void downgrade_sampler(Element& sampler, Parameters& own) {
    const std::string_view surface = surface_for(sampler, own);
    if (surface.empty()) return;
    downgrade_sampler_states(sampler);
    const bool gles = has_parent(holder_of(sampler), "profile_GLES");
    if (gles) downgrade_texture_unit(sampler, own);
    sampler.add_child(gles ? "surface" : "source", sampler.first_child()).set_text(surface);
  }

  /// The states become a parameter of their own.
  static void downgrade_texture_unit(Element& unit, Parameters& own) {
    Element* states = nullptr;
    for (Element& child : unit.children()) {
      if (is_one_of(child.name(), {"texcoord", "extra"})) continue;
      if (!states) states = &declare(unit, "state", own).add_child("sampler_state");
      states->insert(child);
    }
    if (states) unit.add_child("sampler_state", unit.first_child()).set_text(parameter_of(*states).second);
    unit.rename("texture_unit");
  }

  void downgrade_render_target(Element& target, Parameters& own) {
    if (Element* parameter = target.child("param")) {
      target.set_text(parameter->attribute("ref"));
      parameter->detach();
    } else {
      target.set_text(surface_for(target, own));
    }
  }

  /// A material that sets only the image sets the sampler's surface, if no other sampler reads that. Any
  /// other sets the whole sampler. One of `instance` and `states` may be null.
  void set_sampler(std::string_view name, Element* instance, Element* states, Parameters& own) {
    const auto declared = own.samplers.find(name);
    if (declared == own.samplers.end()) return;
    const Element& sampler = *declared->second;
    std::string_view source = source_of(sampler);
    const bool is_surface_enough =
        !states && own.surfaces.contains(source) && own.readers[source] == 1 && own.samplers.count(name) == 1;
    if (instance) {
      Element& setting = *instance->parent();
      Element* image = image_of(*instance);
      Element& surface = xml::add(setting, "surface", {{"type", surface_type_of(sampler)}});
      if (!image || !surface_for_image(surface, *image, downgrade_) || !downgrade_.has_room_for(sampler))
        return;
      instance->detach();
      if (!is_surface_enough) source = sid_beside(name, "surface", own);
      setting.set_attribute("ref", source);
      if (is_surface_enough) return;
      if (!states) {
        Element& whole = setting.tree().copy(sampler);
        if (Element* old = whole.child("source")) old->set_text(source);
        xml::set(setting.parent()->add_child("setparam", setting.next()), {{"ref", name}}).insert(whole);
      }
    }
    if (!states) return;
    states->rename(sampler.name());
    downgrade_sampler_states(*states);
    states->add_child("source", states->first_child()).set_text(source);
  }

  Downgrade& downgrade_;
  std::unordered_map<const Element*, Parameters> effects_;
};

}  // namespace

void upgrade_surfaces(const std::vector<Element*>& effects, const std::vector<Element*>& instances,
                      Upgrade& upgrade) {
  SurfaceUpgrade surfaces(upgrade);
  for (Element* effect : effects) surfaces.upgrade_effect(*effect);
  for (Element* instance : instances) surfaces.upgrade_instance(*instance);
}

void downgrade_surfaces(const std::vector<Element*>& effects, const std::vector<Element*>& instances,
                        Downgrade& downgrade) {
  SurfaceDowngrade surfaces(downgrade);
  for (Element* effect : effects) surfaces.downgrade_effect(*effect);
  for (Element* instance : instances) surfaces.downgrade_instance(*instance);
}

}  // namespace daekit::versions
