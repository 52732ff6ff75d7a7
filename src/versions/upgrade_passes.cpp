#include <fmt/core.h>

#include "support/text.hpp"
#include "versions/upgrade_parts.hpp"

namespace daekit::versions {
namespace {

/// The GLES texture pipelines that parameters hold, by their scope and sid.
using Pipelines = std::map<std::pair<const Element*, std::string_view>, Element*>;

void upgrade_shader(Element& shader, Element& program, bool cg, Upgrade& upgrade) {
  const std::string_view stage = shader.attribute("stage");
  if (stage.ends_with("PROGRAM")) shader.set_attribute("stage", stage.substr(0, stage.find("PROGRAM")));
  Element& sources = shader.add_child("sources", shader.first_child());
  Element* compiler = nullptr;
  for (Element& child : shader.children()) {
    const std::string_view text = trim(child.text());
    if (child.is("name")) {
      if (const auto source = child.find_attribute("source"))
        sources.add_child("import").set_attribute("ref", *source);
      if (cg) sources.set_attribute("entry", text);
      if (cg || text == "main") {
        repair::remove(child);
      } else {
        upgrade.retire(child, fmt::format("the entry point {} of a GLSL shader", quote(text)));
      }
    } else if (cg && is_one_of(child.name(), {"compiler_target", "compiler_options"})) {
      if (!compiler) compiler = &shader.add_child("compiler", sources.next());
      const Element& profile = *program.parent()->parent()->parent();
      compiler->set_attribute("platform", profile.find_attribute("platform").value_or("PC"));
      compiler->set_attribute(child.is("compiler_target") ? "target" : "options", text);
      repair::remove(child);
    } else if (child.is("bind")) {
      child.rename("bind_uniform");
      if (!cg) program.insert(child);
    } else if (&child != &sources) {
      upgrade.retire(child, fmt::format("the <{}> of this shader", child.name()), Severity::note);
    }
  }
}

/// A state named a pipeline that a parameter held, and now holds it itself.
void inline_pipeline(Element& state, const Pipelines& pipelines, std::unordered_set<const Element*>& inlined,
                     Upgrade& upgrade) {
  const std::string_view name = trim(state.attribute("param"));
  state.remove_attribute("param");
  for (const Element* scope = &state; scope && !name.empty(); scope = scope->parent()) {
    const auto found = pipelines.find({scope, name});
    if (found == pipelines.end()) continue;
    if (!upgrade.may_repeat(*found->second)) return;
    if (Element* own = state.child("value")) repair::remove(*own);
    Element& value = state.tree().copy(*found->second);
    value.rename("value");
    state.insert(value);
    inlined.insert(found->second);
    return;
  }
}

/// Sorts the children of a pass into `<states>`, `<program>` and `<evaluate>`.
void upgrade_pass(Element& pass, bool cg, Upgrade& upgrade) {
  if (pass.child("states") || pass.child("program") || pass.child("evaluate")) return;
  std::vector<Element*> children;
  for (Element& child : pass.children()) children.push_back(&child);
  Element* const extra = pass.child("extra");
  Element& states = pass.add_child("states", extra);
  Element& program = pass.add_child("program", extra);
  Element& evaluate = pass.add_child("evaluate", extra);
  Element* first_binding = nullptr;
  for (Element* child : children) {
    const std::string_view name = child->name();
    if (is_one_of(name, {"annotate", "extra"})) continue;
    if (name.ends_with("_target") || name.ends_with("_clear") || name == "draw") {
      evaluate.insert(*child);
    } else if (name == "shader") {
      program.insert(*child, first_binding);
      upgrade_shader(*child, program, cg, upgrade);
      if (!first_binding) first_binding = child->next();
    } else if (name.starts_with("clear_") ||
               is_one_of(name, {"auto_normal_enable", "texture_pipeline_enable"})) {
      upgrade.retire(*child, fmt::format("the render state <{}>", name));
    } else {
      if (name == "light_linear_attenutation") child->rename("light_linear_attenuation");
      states.insert(*child);
    }
  }
  for (Element* group : {&states, &program, &evaluate}) {
    if (!group->first_child()) group->detach();
  }
}

void upgrade_pipelines(Element& profile, Upgrade& upgrade) {
  for (Element* user :
       collect(profile, [](const Element& element) { return element.find_attribute("unit").has_value(); })) {
    user->set_attribute("sampler", user->attribute("unit"));
    user->remove_attribute("unit");
  }
  const std::vector<Element*> all =
      collect(profile, [](const Element& element) { return element.is("texture_pipeline"); });
  Pipelines pipelines;
  std::vector<Element*> held;
  for (Element* pipeline : all) {
    const Element& parameter = *pipeline->parent();
    if (!parameter.is("newparam") && !parameter.is("setparam")) continue;
    pipelines[{parameter.parent(), trim(parameter.attribute(parameter.is("newparam") ? "sid" : "ref"))}] =
        pipeline;
    held.push_back(pipeline);
  }
  std::unordered_set<const Element*> inlined;
  for (Element* state : all) {
    if (has_parent(*state, "pass")) inline_pipeline(*state, pipelines, inlined, upgrade);
  }
  for (Element* pipeline : held) {
    if (!pipeline->parent()->parent()) continue;
    if (inlined.contains(pipeline)) {
      repair::remove(*pipeline->parent());
    } else {
      upgrade.retire(*pipeline->parent(), "a parameter with a <texture_pipeline> that no pass uses");
    }
  }
}

}  // namespace

void upgrade_passes(Element& effect, Upgrade& upgrade) {
  for (Element& profile : effect.children()) {
    if (!is_one_of(profile.name(), {"profile_CG", "profile_GLSL", "profile_GLES"})) continue;
    if (profile.is("profile_GLES")) upgrade_pipelines(profile, upgrade);
    for (Element& technique : profile.children("technique")) {
      for (Element& pass : technique.children("pass")) upgrade_pass(pass, profile.is("profile_CG"), upgrade);
    }
  }
}

}  // namespace daekit::versions
