#include "mapping/import/geometry/shaders.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "diagnostics/codes/rules.hpp"
#include "io/file_kinds.hpp"
#include "mapping/import/geometry/effect.hpp"
#include "mapping/import/geometry/shader_source.hpp"
#include "mapping/import/geometry/sources.hpp"
#include "semantics/elements.hpp"
#include "semantics/files.hpp"
#include "support/numbers.hpp"

namespace daekit {
namespace {

using Element = xml::Element;

std::string attribute_of(const Element& element, std::string_view name) {
  return std::string(trim(element.attribute(name)));
}

std::string text_of(const Element* element) {
  return element ? std::string(trim(element->text())) : std::string();
}

void append_values(const Element& value, std::vector<double>& numbers) {
  xml::walk(value, [&](const Element& part) {
    for (const std::string_view word : split_words(part.text())) {
      const std::optional<double> number = word == "true"    ? 1
                                           : word == "false" ? 0
                                                             : parse_number<double>(word);
      if (number) numbers.push_back(*number);
    }
    return !part.name().starts_with("sampler");
  });
}

}  // namespace

class ShaderLoader::Reader {
 public:
  Reader(ShaderLoader& loader, const Element& effect, const Element& instance)
      : loader_(loader), context_(loader.context_), effect_(effect), instance_(instance) {}

  Shaders read() && {
    for (const Element& profile : effect_.children()) {
      if (is_shader_profile(profile)) shaders_.profiles.push_back(read_profile(profile));
    }
    shaders_.collada = portable_effect(effect_, instance_,
                                       {[&](const Element& include) { return code_of(include); },
                                        [&](const Element& reference) {
                                          shaders_.images.push_back(image_of(reference));
                                          return fmt::format("#{}", shaders_.images.size() - 1);
                                        }});
    loader_.bytes_ += shaders_.collada.size();
    return std::move(shaders_);
  }

 private:
  std::string_view code_of(const Element& source) {
    const std::string* code = loader_.code_of(source);
    loader_.bytes_ += code ? code->size() : 0;
    return code && loader_.bytes_ <= most_bytes ? std::string_view(*code) : std::string_view();
  }

  /// One that has no data to read, such as a render target, has only its name.
  std::shared_ptr<const Image> image_of(const Element& reference) {
    const std::string_view url = trim(reference.attribute("url"));
    const auto* element = reference.bound ? follow_optional<collada::image_type>(
                                                context_, url, *reference.bound, "the image is left out")
                                          : nullptr;
    if (std::shared_ptr<const Image> image = element ? loader_.images_.load(*element) : nullptr) return image;
    if (element && (element->create_cube() || element->create_3d()))
      context_.leave_out("cube maps and volumes");
    return std::make_shared<const Image>(Image{std::string(url.substr(url.find('#') + 1))});
  }

  /// `holder` is a `<newparam>`, a `<setparam>` or a `<bind_uniform>`, whose last child is the value.
  void take_value(const Element& holder, ShaderParameter& parameter) {
    const Element* value = holder.last_child();
    if (!value || value->is("sampler_states")) return;
    if (value->is("sampler_image")) {
      parameter.image = image_of(*value);
      return;
    }
    parameter = {std::move(parameter.name), std::string(value->name()), std::move(parameter.semantic)};
    if (const Element* image = value->child("instance_image")) parameter.image = image_of(*image);
    if (value->is("string") || value->is("enum")) {
      parameter.text = value->text();
    } else {
      append_values(*value, parameter.numbers);
    }
  }

  void read_parameters(const Element& profile, std::vector<ShaderParameter>& parameters) {
    by_sid_.clear();
    for (const Element* owner : {&effect_, &profile}) {
      std::unordered_set<std::string_view> own;
      for (const Element& declared : owner->children("newparam")) {
        if (!own.insert(trim(declared.attribute("sid"))).second) continue;
        const auto [entry, is_new] = by_sid_.try_emplace(trim(declared.attribute("sid")), parameters.size());
        if (is_new) parameters.emplace_back();
        take_value(declared, parameters[entry->second] = {
                                 std::string(entry->first), {}, text_of(declared.child("semantic"))});
      }
    }
    for (const Element& setting : instance_.children("setparam")) {
      const auto found = by_sid_.find(parameter_in(setting.attribute("ref")));
      if (found != by_sid_.end()) take_value(setting, parameters[found->second]);
    }
    parameters_ = &parameters;
  }

  /// Without a type if the sid names none.
  ShaderParameter parameter_named(std::string_view sid) {
    const auto found = by_sid_.find(trim(sid));
    if (found == by_sid_.end()) return {};
    const ShaderParameter& parameter = (*parameters_)[found->second];
    loader_.bytes_ += sizeof(double) * parameter.numbers.size() + parameter.text.size();
    return loader_.bytes_ <= most_bytes ? parameter : ShaderParameter();
  }

  std::vector<ShaderParameter> read_uniforms(const Element& owner) {
    std::vector<ShaderParameter> uniforms;
    for (const Element& binding : owner.children("bind_uniform")) {
      const Element* reference = binding.child("param");
      ShaderParameter& uniform =
          uniforms.emplace_back(reference ? parameter_named(reference->attribute("ref")) : ShaderParameter());
      if (!reference) take_value(binding, uniform);
      uniform.name = attribute_of(binding, "symbol");
    }
    return uniforms;
  }

  /// Empty for the default.
  std::string state_value(const Element& state) {
    const ShaderParameter named =
        parameter_named(state.is("param") ? state.text() : state.attribute("param"));
    if (!named.type.empty()) return named.text + fmt::format("{}", fmt::join(named.numbers, " "));
    return state.find_attribute("value") ? attribute_of(state, "value") : text_of(&state);
  }

  void read_states(const Element& states, Properties& values) {
    for (const Element& state : states.children()) {
      std::string name(state.name());
      if (state.find_attribute("index")) name += '[' + attribute_of(state, "index") + ']';
      if (!state.first_child()) values[name] = state_value(state);
      for (const Element& part : state.children())
        values[name + '/' + std::string(part.name())] = state_value(part);
    }
  }

  ShaderStage read_stage(const Element& shader) {
    ShaderStage stage{attribute_of(shader, "stage")};
    stage.uniforms = read_uniforms(shader);
    const Element* sources = shader.child("sources");
    if (!sources) return stage;
    stage.entry = attribute_of(*sources, "entry");
    for (const Element& source : sources->children()) {
      const auto imported = sources_.find(trim(source.attribute("ref")));
      if (source.is("import") && imported == sources_.end()) {
        context_.tolerate(codes::unresolved_sid, source,
                          quote(source.attribute("ref")) + " names no code of the profile; it is left out");
        continue;
      }
      if (!stage.code.empty() && stage.code.back() != '\n') stage.code += '\n';
      stage.code += code_of(source.is("import") ? *imported->second : source);
    }
    return stage;
  }

  ShaderPass read_pass(const Element& element) {
    ShaderPass pass{attribute_of(element, "sid")};
    if (const Element* states = element.child("states")) read_states(*states, pass.states);
    const Element* program = element.child("program");
    if (!program) return pass;
    for (const Element& shader : program->children("shader")) pass.stages.push_back(read_stage(shader));
    pass.uniforms = read_uniforms(*program);
    for (const Element& binding : program->children("bind_attribute"))
      pass.attributes[attribute_of(binding, "symbol")] = text_of(binding.child("semantic"));
    return pass;
  }

  ShaderProfile read_profile(const Element& element) {
    ShaderProfile profile{std::string(element.name().substr(element.name().find('_') + 1)),
                          attribute_of(element, element.is("profile_GLES2") ? "platforms" : "platform")};
    if (profile.platform.empty() && !element.is("profile_GLES2"))
      profile.platform = "PC";  // The schema's default.
    read_parameters(element, profile.parameters);
    sources_.clear();
    for (const Element& source : element.children()) {
      if (source.is("code") || source.is("include")) sources_.emplace(trim(source.attribute("sid")), &source);
    }
    for (const Element& technique : element.children("technique")) {
      ShaderTechnique& added =
          profile.techniques.emplace_back(ShaderTechnique{attribute_of(technique, "sid")});
      for (const Element& pass : technique.children("pass")) added.passes.push_back(read_pass(pass));
    }
    return profile;
  }

  ShaderLoader& loader_;
  LoadContext& context_;
  const Element& effect_;
  const Element& instance_;
  Shaders shaders_;
  // Of the profile that is being read.
  const std::vector<ShaderParameter>* parameters_ = nullptr;
  std::unordered_map<std::string_view, std::size_t> by_sid_;
  std::unordered_map<std::string_view, const Element*> sources_;
};

const std::string* ShaderLoader::code_of(const Element& source) {
  const auto [entry, is_new] = code_.try_emplace(&source);
  std::optional<std::string>& code = entry->second;
  if (is_new && !source.is("include")) code = source.text();
  if (is_new && source.is("include")) {
    const std::string_view url = trim(source.attribute("url"));
    const Origin& origin = context_.lookup.index().origin_of(source);
    const Origin::Place place = locate_file(origin, source.tree(), url);
    if (has_shader_name(url)) code = origin.read(place).bytes;
    if (place.access == Access::missing) {
      context_.warn(codes::missing_document, source,
                    "the shader " + quote(url) + " does not exist; its code is left out");
    } else if (!code) {
      context_.leave_out("included files that may not be read, or are not named like shaders");
    }
  }
  return code ? &*code : nullptr;
}

std::shared_ptr<const Shaders> ShaderLoader::load(const Element& effect, const Element& instance) {
  if (effect.child("profile_BRIDGE")) context_.leave_out("bridges to effects in other files");
  bool has_shaders = false;
  for (const Element& profile : effect.children()) has_shaders = has_shaders || is_shader_profile(profile);
  if (!has_shaders) return nullptr;
  Shaders shaders = bytes_ <= most_bytes ? Reader(*this, effect, instance).read() : Shaders();
  if (bytes_ <= most_bytes) return std::make_shared<const Shaders>(std::move(shaders));
  context_.leave_out("shader effects past 256 MiB of code");
  return nullptr;
}

}  // namespace daekit
