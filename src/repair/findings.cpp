#include <fmt/core.h>

#include <map>
#include <set>

#include "diagnostics/codes/rules.hpp"
#include "repair/aside.hpp"
#include "repair/conform/conform.hpp"
#include "repair/steps.hpp"
#include "support/text.hpp"

namespace daekit::repair {
namespace {

bool is_dead_reference(const Diagnostic& finding) {
  return finding.severity == Severity::error &&
         is_one_of(finding.code,
                   {codes::unresolved_reference.name, codes::wrong_target.name, codes::unresolved_sid.name,
                    codes::unresolved_parameter.name, codes::target_member.name});
}

/// Mends references that lead nowhere, in the parts that give a model neither its shape nor its structure.
class ReferenceMender {
 public:
  ReferenceMender(xml::Tree& tree, Schema schema, Reporter& reporter)
      : root_(*tree.root),
        schema_(schema),
        reporter_(reporter),
        ids_(root_),
        id_pool_(root_, "id"),
        sid_pool_(root_, "sid") {}

  bool mend(Element& element, const Diagnostic& finding) {
    std::string change = supply_target(element);
    if (Element* part = change.empty() ? dispensable_part(element) : nullptr) {
      change = fmt::format("the <{}> is moved to an <extra> at the end of the document", part->name());
      doomed_.push_back(part);
    }
    if (change.empty()) return false;
    reporter_.add(Severity::warning, *find_code(finding.code), element, finding.message + "; " + change);
    return true;
  }

  /// Sets the parts aside, and with them any parent that cannot do without.
  void finish() {
    std::unordered_set<const Element*> gone;
    while (!doomed_.empty()) {
      std::vector<Element*> parents;
      std::unordered_set<const Element*> listed;
      for (Element* part : std::exchange(doomed_, {})) {
        if (!gone.insert(part).second) continue;
        if (listed.insert(part->parent()).second) parents.push_back(part->parent());
        set_aside(*part, root_);
      }
      for (Element* parent : parents) doom_if_hollow(*parent);
    }
  }

 private:
  void doom_if_hollow(Element& element) {
    if (element.is("technique_common") && has_parent(element, "bind_material") && !element.first_child()) {
      doomed_.push_back(element.parent());
    } else if (element.is("animation") && !element.child("channel") && element.child("animation")) {
      for (Element& sampler : element.children("sampler")) doomed_.push_back(&sampler);
    } else if ((element.is("animation") && !element.child("channel")) ||
               (element.is("animation_clip") && !element.child("instance_animation")) ||
               (element.is("library_animations") && !element.child("animation")) ||
               (element.is("library_animation_clips") && !element.child("animation_clip"))) {
      doomed_.push_back(&element);
    }
  }

  static Element* dispensable_part(Element& element) {
    const bool fills_slot =
        is_one_of(element.name(), {"texture", "param"}) &&
        is_one_of(element.parent()->parent()->name(), {"constant", "lambert", "phong", "blinn"});
    if (fills_slot) return element.parent();
    if (element.is("source") && has_parent(*element.parent(), "newparam") &&
        element.parent()->is("sampler2D")) {
      return element.parent()->parent();
    }
    const bool optional =
        is_one_of(element.name(), {"instance_material", "instance_light", "instance_camera",
                                   "instance_animation", "instance_force_field", "instance_physics_material",
                                   "instance_physics_scene", "channel"}) ||
        (element.is("instance_image") && element.parent()->name().starts_with("sampler")) ||
        (element.is("bind") && has_parent(element, "instance_material")) ||
        (element.is("setparam") && has_parent(element, "instance_effect"));
    return optional ? &element : nullptr;
  }

  /// Adds what the reference lacks, and says so; empty if that cannot be done.
  std::string supply_target(Element& element) {
    if (element.is("instance_effect")) {
      element.set_attribute("url", "#" + std::string(plain_effect()));
      return "it now instances a plain effect";
    }
    if (schema_ != Schema::collada_1_4) return {};
    if (element.is("source") && has_parent(*element.parent(), "newparam")) {
      const Element* image = ids_.find(trim(element.text()));
      if (!image || !image->is("image")) return {};
      const std::string_view id = trim(image->attribute("id"));
      Element& surface = add_parameter(*element.parent()->parent(), id, "surface");
      surface.set_attribute("type", "2D");
      surface.add_child("init_from").set_text(id);
      element.set_text(surface.parent()->attribute("sid"));
      return "a <surface> for that image is added";
    }
    if (Element* surface = element.is("texture") ? surface_parameter(element) : nullptr) {
      Element& sampler = add_parameter(*surface, surface->attribute("sid"), "sampler2D");
      surface->parent()->insert(*surface, sampler.parent());
      sampler.add_child("source").set_text(surface->attribute("sid"));
      element.set_attribute("texture", sampler.parent()->attribute("sid"));
      return "a <sampler2D> for that surface is added";
    }
    return {};
  }

  /// The `<newparam>` with a surface that a texture names; null if none.
  Element* surface_parameter(const Element& texture) {
    if (!surfaces_) {
      surfaces_.emplace();
      for (Element* parameter :
           collect(root_, [](const Element& e) { return e.is("newparam") && e.child("surface"); })) {
        surfaces_->emplace(std::pair(parameter->parent(), trim(parameter->attribute("sid"))), parameter);
      }
    }
    for (const Element* scope = &texture; scope; scope = scope->parent()) {
      const auto found = surfaces_->find({scope, trim(texture.attribute("texture"))});
      if (found != surfaces_->end()) return found->second;
    }
    return nullptr;
  }

  /// A new parameter before `sibling`; returns its value.
  Element& add_parameter(Element& sibling, std::string_view stem, std::string_view type) {
    Element& parameter = sibling.parent()->add_child("newparam", &sibling);
    parameter.set_attribute("sid", sid_pool_.fresh(fmt::format("{}-{}", stem, type)));
    return parameter.add_child(type);
  }

  std::string_view plain_effect() {
    if (!plain_effect_.empty()) return plain_effect_;
    Element* library = root_.child("library_effects");
    if (!library) library = &root_.add_child("library_effects", root_.first_child()->next());
    Element& effect = library->add_child("effect", library->child("extra"));
    effect.set_attribute("id", plain_effect_ = id_pool_.fresh("plain-effect"));
    Element& technique = effect.add_child("profile_COMMON").add_child("technique");
    technique.set_attribute("sid", "common");
    technique.add_child("lambert").add_child("diffuse").add_child("color").set_text("0.8 0.8 0.8 1");
    return plain_effect_;
  }

  Element& root_;
  Schema schema_;
  Reporter& reporter_;
  IdTable<Element> ids_;
  NamePool id_pool_;
  NamePool sid_pool_;
  std::string_view plain_effect_;
  std::optional<std::map<std::pair<const Element*, std::string_view>, Element*>> surfaces_;
  std::vector<Element*> doomed_;
};

bool mend_references(xml::Tree& tree, Schema schema, const Diagnostics& findings, Reporter& reporter) {
  // An added element has its parent's line and column, so a place is told by its name as well.
  using Place = std::tuple<std::size_t, std::size_t, std::string_view>;
  std::map<Place, const Diagnostic*> dead;
  for (const Diagnostic& finding : findings) {
    if (!is_dead_reference(finding)) continue;
    std::string_view path = finding.location.element;
    if (path.ends_with(']')) path = path.substr(0, path.rfind('['));
    dead.emplace(Place{finding.location.line, finding.location.column, path.substr(path.rfind('/') + 1)},
                 &finding);
  }
  if (dead.empty()) return false;
  ReferenceMender mender(tree, schema, reporter);
  bool changed = false;
  for (Element* element : collect(*tree.root, [&](const Element& e) {
         return dead.contains({e.line, e.column, e.name()});
       })) {
    changed = mender.mend(*element, *dead[{element->line, element->column, element->name()}]) || changed;
  }
  mender.finish();
  return changed;
}

}  // namespace
}  // namespace daekit::repair

namespace daekit {

bool mend_sids(xml::Element& root, Reporter& reporter) {
  repair::NamePool pool(root, "sid");
  std::set<std::pair<const xml::Element*, std::string_view>> seen;
  bool changed = false;
  xml::for_each_element(root, [&](xml::Element& element) {
    const std::string_view sid = trim(element.attribute("sid"));
    if (sid.empty() || seen.emplace(element.parent(), sid).second) return;
    element.set_attribute("sid", pool.fresh(sid));
    reporter.add(Severity::warning, codes::duplicate_sid, element,
                 fmt::format("an earlier sibling has the sid {}; it becomes {}", quote(sid),
                             quote(element.attribute("sid"))));
    changed = true;
  });
  return changed;
}

bool mend_findings(xml::Tree& tree, Schema schema, const Diagnostics& findings, Reporter& reporter) {
  const auto found = [&](const Code& code) {
    return std::any_of(findings.begin(), findings.end(),
                       [&](const Diagnostic& one) { return one.code == code.name; });
  };
  bool changed = repair::mend_references(tree, schema, findings, reporter);
  changed = (found(codes::duplicate_sid) && mend_sids(*tree.root, reporter)) || changed;
  changed = (found(codes::index_range) && repair::mend_indices(tree, reporter)) || changed;
  if (changed) conform(tree, schema, reporter);
  return changed;
}

}  // namespace daekit
