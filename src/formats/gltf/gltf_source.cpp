#include "formats/gltf/gltf_source.hpp"

#include <fmt/format.h>

#include <cstring>

#include "diagnostics/codes/meshes.hpp"
#include "diagnostics/codes/reading.hpp"
#include "io/encoding.hpp"
#include "io/source_text.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace daekit::gltf {
namespace {

constexpr Names supported_extensions =
    "KHR_lights_punctual KHR_materials_pbrSpecularGlossiness KHR_materials_specular KHR_materials_unlit "
    "KHR_mesh_quantization KHR_texture_transform";

/// Four bytes of a file may be a vertex, an index and a morph of both.
constexpr double elements_for_a_byte = 4;

std::uint32_t glb_number(std::string_view bytes, std::size_t at) {
  std::uint32_t number = 0;
  std::memcpy(&number, &bytes[at], sizeof number);
  return number;
}

/// Takes the next chunk of a GLB, if it is whole and of this type.
std::optional<std::string_view> take_chunk(std::string_view& rest, std::string_view type) {
  if (rest.size() < 8 || rest.substr(4, 4) != type || glb_number(rest, 0) > rest.size() - 8)
    return std::nullopt;
  const std::string_view chunk = rest.substr(8, glb_number(rest, 0));
  rest.remove_prefix(8 + chunk.size());
  return chunk;
}

Json take_list(Json& root, const char* name) {
  Json list = root.contains(name) ? std::move(root[name]) : Json::array();
  root.erase(name);
  return list;
}

}  // namespace

void Source::report(Severity severity, const Code& code, const std::string& pointer,
                    const std::string& problem) {
  if (!reported_.insert(pointer + problem).second) return;
  reporter_.add(severity, code, Location{.file = name, .element = pointer},
                pointer.empty() ? problem : printable(pointer) + ' ' + problem,
                code.name == codes::unsupported_gltf.name || code.name == codes::invalid_gltf.name
                    ? ""
                    : "Correct the model, or export it again.");
}

void Source::fail(const std::string& pointer, const std::string& problem) {
  report(Severity::error, codes::invalid_gltf, pointer, problem);
}

void Source::fault(const std::string& pointer, const std::string& problem) {
  const Severity severity = options.policy.of_missing_data;
  report(severity, codes::invalid_gltf, pointer,
         severity == Severity::error ? problem : problem + "; what needs it is left out");
}

void Source::warn(const Code& code, const std::string& pointer, const std::string& problem) {
  report(Severity::warning, code, pointer, problem);
}

bool Source::spend(double elements, const std::string& pointer) {
  context.check_stop();
  if (allowance_ >= 0 && elements > allowance_) {
    reporter_.add(codes::too_large, Location{.file = name, .element = pointer},
                  "with " + pointer + ", the file asks for far more vertices, indices or keys than it holds",
                  "Load a part of the scene with --root.");
    allowance_ = -std::numeric_limits<double>::infinity();
  }
  allowance_ -= elements;
  return allowance_ >= 0;
}

std::optional<Json> Source::parse(std::string_view bytes) {
  const bool is_binary = bytes.starts_with("glTF");
  if (is_binary && bytes.size() >= 8 && glb_number(bytes, 4) != 2) {
    report(Severity::error, codes::unsupported_gltf, {},
           fmt::format("this is GLB {}, not 2", glb_number(bytes, 4)));
    return std::nullopt;
  }
  if (is_binary && (bytes.size() < 12 || glb_number(bytes, 8) > bytes.size())) {
    report(Severity::error, codes::truncated, {},
           fmt::format("the file ends after {}, before its header says", counted(bytes.size(), "byte")));
    return std::nullopt;
  }
  if (is_binary) {
    std::string_view rest = bytes.substr(12);
    const std::optional<std::string_view> chunk = take_chunk(rest, "JSON");
    if (!chunk) {
      fail({}, "the GLB does not start with a whole JSON chunk");
      return std::nullopt;
    }
    bytes = *chunk;
    binary_chunk_ = take_chunk(rest, {"BIN\0", 4});
  }
  const Decoded decoded = decode_text(bytes);
  JsonFault fault;
  std::optional<Json> root = parse_json(decoded.text(), fault);
  if (root) return root;
  Diagnostics found{make_diagnostic(Severity::error, codes::invalid_gltf,
                                    {name, fault.place.line, fault.place.column}, fault.message,
                                    "Correct the file, or export it again.")};
  add_excerpts(found, name, decoded.text());
  reporter_.append(std::move(found));
  return std::nullopt;
}

bool Source::is_supported(const Json& root) {
  const Json::json_pointer pointer("/asset/version");
  if (!root.contains(pointer)) {
    fail(pointer.to_string(), "is missing");
    return false;
  }
  const Json& version = root.at(pointer);
  if (const std::string text = version.is_string() ? version.get<std::string>() : version.dump();
      text != "2" && !text.starts_with("2.")) {
    report(Severity::error, codes::unsupported_gltf, {}, "this is glTF " + quote(text) + ", not 2.0");
    return false;
  }
  for (const Json& required : root.value("extensionsRequired", Json::array())) {
    if (required.is_string() && !is_one_of(required.get<std::string>(), supported_extensions)) {
      report(Severity::error, codes::unsupported_gltf, {},
             "the file requires the extension " + quote(required.get<std::string>()) +
                 ", which daekit does not read");
    }
  }
  return !failed();
}

void Source::count_passed_over(const Json& root) {
  for (std::vector<const Json*> waiting{&root}; !waiting.empty();) {
    const Json& value = *waiting.back();
    waiting.pop_back();
    for (auto item = value.begin(); item != value.end(); ++item) {
      const std::string_view key = value.is_object() ? std::string_view(item.key()) : "";
      if (key == "extras") {
        left_out.add("extras", item->size() > item->count("targetNames") ? 1 : 0);
        continue;
      }
      if (item->is_structured()) waiting.push_back(&*item);
      if (key != "extensions" || !item->is_object()) continue;
      for (const auto& extension : item->items()) {
        if (!is_one_of(extension.key(), supported_extensions))
          left_out.add("uses of " + quote(extension.key()));
      }
    }
  }
}

bool Source::open(std::string_view bytes) {
  allowance_ += elements_for_a_byte * static_cast<double>(bytes.size());
  std::optional<Json> root = parse(bytes);
  if (!root || !is_supported(*root)) return false;
  check_structure(*root,
                  [&](const std::string& pointer, const std::string& problem) { fail(pointer, problem); });
  if (failed()) return false;
  context.check_stop();
  count_passed_over(*root);
  for (Json& buffer : take_list(*root, "buffers")) buffers_.push_back({std::move(buffer)});
  images = take_list(*root, "images");
  materials = take_list(*root, "materials");
  (*root)["asset"]["version"] = "2.0";
  const std::string text = root->dump();
  std::string error;
  std::string warning;
  if (text.size() > INT32_MAX) {
    report(Severity::error, codes::too_large, {},
           "the JSON has more than 2 GiB beside its buffers and images");
  } else if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(),
                                                       static_cast<unsigned>(text.size()), "")) {
    fail({}, "TinyGLTF refuses the file: " + printable(trim(error).substr(0, 300)));
  }
  return !failed();
}

/// TinyGLTF knows few media types, and the content says which it is.
std::shared_ptr<const std::string> Source::decode_uri(const std::string& uri, const std::string& pointer) {
  const std::size_t start = uri.find(";base64,");
  std::vector<unsigned char> bytes;
  std::string type;
  if (start != std::string::npos &&
      tinygltf::DecodeDataURI(&bytes, type, "data:application/octet-stream" + uri.substr(start), 0, false))
    return std::make_shared<const std::string>(bytes.begin(), bytes.end());
  fault(pointer, "holds no bytes in base64");
  return nullptr;
}

void Source::read_buffer(std::size_t index) {
  Buffer& buffer = buffers_[index];
  const std::string pointer = fmt::format("/buffers/{}", index);
  if (buffer.description.contains("uri")) {
    const auto& uri = buffer.description["uri"].get_ref<const std::string&>();
    buffer.owner = uri.starts_with("data:") ? decode_uri(uri, pointer + "/uri") : files.buffer(uri);
    if (!buffer.owner) return;
    buffer.bytes = *buffer.owner;
    if (counted_.insert(buffer.owner).second)
      allowance_ += elements_for_a_byte * static_cast<double>(buffer.owner->size());
  } else if (index == 0 && binary_chunk_) {
    buffer.bytes = binary_chunk_;
  } else {
    return fault(pointer, "has no uri, and the file has no whole BIN chunk for it");
  }
  const auto length = buffer.description["byteLength"].get<std::uint64_t>();
  if (length <= buffer.bytes->size()) {
    buffer.bytes = buffer.bytes->substr(0, length);
  } else {
    fault(pointer,
          fmt::format("has {}, but its byteLength is {}", counted(buffer.bytes->size(), "byte"), length));
    buffer.bytes.reset();
  }
}

std::optional<std::string_view> Source::view(int index) {
  const tinygltf::BufferView& range = model.bufferViews[index];
  Buffer& buffer = buffers_[range.buffer];
  if (!std::exchange(buffer.is_read, true)) read_buffer(static_cast<std::size_t>(range.buffer));
  if (!buffer.bytes) return std::nullopt;
  const std::uint64_t end = std::uint64_t{range.byteOffset} + range.byteLength;
  if (end <= buffer.bytes->size()) return buffer.bytes->substr(range.byteOffset, range.byteLength);
  fault(fmt::format("/bufferViews/{}", index),
        fmt::format("ends at byte {}, but its buffer has {}", end, buffer.bytes->size()));
  return std::nullopt;
}

}  // namespace daekit::gltf
