#include <fmt/core.h>

#include "support/text.hpp"
#include "versions/rules.hpp"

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

/// The sid of the code that a `<sources>` holds or names; code that it holds moves to the profile.
std::string_view code_of(const Element& part, Element& profile, repair::NamePool& sids) {
  if (part.is("import")) return part.attribute("ref");
  Element* before = profile.first_child();
  while (is_one_of(before->name(), {"asset", "code", "include"})) before = before->next();
  Element& code = profile.add_child("code", before);
  code.set_attribute("sid", sids.fresh("code"));
  code.set_text(part.text());
  return code.attribute("sid");
}

void downgrade_shader(Element& shader, Element& profile, repair::NamePool& sids) {
  Element* sources = shader.child("sources");
  if (!sources || sources->first_child() != sources->last_child()) return;
  if (profile.is("profile_GLSL"))
    shader.set_attribute("stage", fmt::format("{}PROGRAM", shader.attribute("stage")));
  if (Element* compiler = shader.child("compiler");
      compiler && !compiler->first_child() &&
      compiler->attribute("platform") == profile.find_attribute("platform").value_or("PC")) {
    for (const std::string_view name : {"target", "options"}) {
      if (const auto value = compiler->find_attribute(name))
        shader.add_child(fmt::format("compiler_{}", name), sources).set_text(*value);
    }
    compiler->detach();
  }
  Element& name = shader.add_child("name", sources);
  name.set_text(sources->find_attribute("entry").value_or("main"));
  if (const Element* part = sources->first_child())
    name.set_attribute("source", code_of(*part, profile, sids));
  sources->detach();
  for (Element& binding : shader.children("bind_uniform")) binding.rename("bind");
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

void downgrade_pass(Element& pass, Element& profile, repair::NamePool& sids) {
  if (Element* program = pass.child("program"); program && program->child("shader")) {
    for (Element& binding : program->children("bind_uniform")) program->child("shader")->insert(binding);
    for (Element& shader : program->children("shader")) downgrade_shader(shader, profile, sids);
  }
  Element* const extra = pass.child("extra");
  for (const std::string_view name : {"evaluate", "states", "program"}) {
    Element* group = pass.child(name);
    if (!group) continue;
    for (Element& child : group->children()) pass.insert(child, extra);
    group->detach();
  }
}

void downgrade_gles_states(Element& profile) {
  xml::for_each_element(profile, [](Element& element) {
    rename_attribute(element, "sampler", "unit");
    if (element.is("light_linear_attenuation")) element.rename("light_linear_attenutation");
    if (!is_render_target(element) && !element.name().ends_with("_clear")) return;
    for (const std::string_view name : {"index", "mip", "slice"}) drop_default(element, name, "0");
    drop_default(element, "face", "POSITIVE_X");
  });
}

void upgrade_pipelines(Element& profile, Upgrade& upgrade) {
  xml::for_each_element(profile, [](Element& element) { rename_attribute(element, "unit", "sampler"); });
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

void downgrade_passes(Element& effect) {
  for (Element& profile : effect.children()) {
    if (!is_one_of(profile.name(), {"profile_CG", "profile_GLSL", "profile_GLES"})) continue;
    if (profile.is("profile_GLES")) downgrade_gles_states(profile);
    if (profile.is("profile_GLSL")) drop_default(profile, "platform", "PC");
    repair::NamePool sids(profile, "sid");
    for (Element& technique : profile.children("technique")) {
      for (Element& pass : technique.children("pass")) downgrade_pass(pass, profile, sids);
    }
  }
}

}  // namespace daekit::versions
