#include "formats/common/shaders_json.hpp"

namespace daekit {
namespace {

void write_parameters(JsonWriter& json, std::string_view key,
                      const std::vector<ShaderParameter>& parameters) {
  json.key(key).array();
  for (const ShaderParameter& parameter : parameters) {
    json.object().field("name", parameter.name).field("type", parameter.type);
    if (!parameter.semantic.empty()) json.field("semantic", parameter.semantic);
    if (!parameter.numbers.empty()) json.field("value", parameter.numbers);
    if (!parameter.text.empty()) json.field("text", parameter.text);
    if (parameter.image) json.field("image", parameter.image->name).field("url", parameter.image->url);
    json.end();
  }
  json.end();
}

void write_texts(JsonWriter& json, std::string_view key, const Properties& texts) {
  json.key(key).object();
  for (const auto& [name, text] : texts) json.field(name, text);
  json.end();
}

void write_pass(JsonWriter& json, const ShaderPass& pass) {
  json.object().field("name", pass.name);
  write_texts(json, "states", pass.states);
  write_texts(json, "attributes", pass.attributes);
  write_parameters(json, "uniforms", pass.uniforms);
  json.key("stages").array();
  for (const ShaderStage& stage : pass.stages) {
    json.object().field("stage", stage.stage).field("entry", stage.entry).field("code", stage.code);
    write_parameters(json, "uniforms", stage.uniforms);
    json.end();
  }
  json.end().end();
}

}  // namespace

void write_shaders(JsonWriter& json, const Shaders& shaders) {
  json.array();
  for (const ShaderProfile& profile : shaders.profiles) {
    json.object().field("language", profile.language).field("platform", profile.platform);
    write_parameters(json, "parameters", profile.parameters);
    json.key("techniques").array();
    for (const ShaderTechnique& technique : profile.techniques) {
      json.object().field("name", technique.name).key("passes").array();
      for (const ShaderPass& pass : technique.passes) write_pass(json, pass);
      json.end().end();
    }
    json.end().end();
  }
  json.end();
}

}  // namespace daekit
