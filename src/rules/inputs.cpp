#include <algorithm>
#include <array>

#include "rules/checks.hpp"
#include "rules/references.hpp"
#include "rules/sources.hpp"

namespace daekit::rules {
namespace {

const Element* find_input(const Element& holder, std::string_view semantic) {
  for (const Element& input : holder.children("input")) {
    if (trim(input.attribute("semantic")) == semantic) return &input;
  }
  return nullptr;
}

/// What the common semantics of <input> mean for their data. Other semantics are the application's.
struct Shape {
  std::string_view semantic;
  bool numeric;
  std::uint64_t least_stride;
};

constexpr std::array<Shape, 12> shapes{{{"POSITION", true, 2},
                                        {"NORMAL", true, 3},
                                        {"TEXCOORD", true, 1},
                                        {"COLOR", true, 1},
                                        {"INPUT", true, 1},
                                        {"IN_TANGENT", true, 1},
                                        {"OUT_TANGENT", true, 1},
                                        {"WEIGHT", true, 1},
                                        {"MORPH_WEIGHT", true, 1},
                                        {"INV_BIND_MATRIX", true, 16},
                                        {"JOINT", false, 1},
                                        {"MORPH_TARGET", false, 1}}};

}  // namespace

const Source* input_source(Inspection& inspection, const Element& holder, std::string_view semantic) {
  const Element* input = find_input(holder, semantic);
  const Element* source =
      input ? resolve_url(inspection, *input, input->attribute("source"), "source") : nullptr;
  return source ? &read_source(inspection, *source) : nullptr;
}

bool require_inputs(Inspection& inspection, const Element& holder, Names semantics, Severity severity) {
  std::string missing;
  for (Names rest = semantics; !rest.empty();) {
    const auto semantic = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), semantic.size() + 1));
    if (!find_input(holder, semantic)) missing.append(missing.empty() ? "" : " or ").append(semantic);
  }
  if (missing.empty()) return true;
  // The schema reports an input without a semantic, and a holder without inputs unless it is a primitive.
  const bool may_be_empty = is_one_of(holder.name(), primitive_kinds);
  if (!find_input(holder, "") && (may_be_empty || holder.child("input"))) {
    inspection.add(severity, codes::missing_input, holder,
                   fmt::format("{} has no {} input", label(holder), missing));
  }
  return false;
}

void check_source_shape(Inspection& inspection, const Element& input, const Source& source) {
  const auto semantic = trim(input.attribute("semantic"));
  const auto shape = std::find_if(shapes.begin(), shapes.end(),
                                  [&](const Shape& known) { return known.semantic == semantic; });
  if (shape == shapes.end() || source.count == 0U) return;
  const auto is_new = [&] { return inspection.first_time<Shape>(*source.element); };
  if (!source.accessor) {
    // <source>: the common technique is optional, but without it only one application can read the data.
    if (is_new() && !source.element->child("technique_common")) {
      inspection.warn(codes::source_shape, input, "{} has no accessor to read {} with",
                      label(*source.element), semantic);
    }
  } else if (source.array && source.is_numeric() != shape->numeric) {
    if (!is_new()) return;
    inspection.report(codes::source_shape, input, "{} needs {}, but {} reads {}", semantic,
                      shape->numeric ? "numbers" : "names", label(*source.element), tag(*source.array));
  } else if (source.array && source.stride < shape->least_stride && is_new()) {
    inspection.report(codes::source_shape, input, "{} needs at least {} values for each item, but {} has {}",
                      semantic, shape->least_stride, label(*source.element), source.stride);
  }
}

// <input>: set is what tells inputs of one semantic apart.
void check_inputs_differ(Inspection& inspection, const Element& holder) {
  struct Key {
    std::pair<std::string_view, std::string_view> semantic_and_set;
    std::size_t position;
    const Element* input;
  };
  auto& keys = inspection.state<std::vector<Key>>();
  keys.clear();
  for (const Element& input : holder.children("input")) {
    keys.push_back({{input.attribute("semantic"), input.attribute("set")}, keys.size(), &input});
  }
  std::sort(keys.begin(), keys.end(), [](const Key& a, const Key& b) {
    return std::tie(a.semantic_and_set, a.position) < std::tie(b.semantic_and_set, b.position);
  });
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const auto semantic = keys[i].semantic_and_set.first;
    if (keys[i].semantic_and_set != keys[i - 1].semantic_and_set || semantic.empty()) continue;
    // Inputs without an offset cannot have a set, so several texture coordinates or colours look alike.
    if (!keys[i].input->find_attribute("offset") && is_one_of(semantic, "TEXCOORD COLOR")) continue;
    inspection.report(codes::duplicate_input, *keys[i].input, "{} has a second {} input of the same set",
                      tag(holder), quote(semantic));
  }
}

void check_plain_inputs(Inspection& inspection, const Element& holder) {
  for (const Element& input : holder.children("input")) {
    const Element* source = check_local_source(inspection, input);
    if (source) check_source_shape(inspection, input, read_source(inspection, *source));
  }
  check_inputs_differ(inspection, holder);
}

bool check_same_length(Inspection& inspection, const Element& holder, std::string_view first,
                       std::string_view second) {
  const Source* a = input_source(inspection, holder, first);
  const Source* b = input_source(inspection, holder, second);
  if (!a || !b || a->count == b->count) return true;
  // A count that its own array belies, and a matrix of the wrong width, have findings of their own.
  if (a->count != a->readable || b->count != b->readable) return true;
  if (second == "INV_BIND_MATRIX" && b->stride < 16) return true;
  inspection.report(codes::source_length, holder, "{} has {}, but {} has {}", first,
                    counted(a->readable, "item"), second, b->readable);
  return false;
}

// <vertices>: one input must have the semantic POSITION.
void check_vertices(Inspection& inspection, const Element& vertices) {
  check_plain_inputs(inspection, vertices);
  require_inputs(inspection, vertices, "POSITION");
}

// <control_vertices>: POSITION is required, and a NURBS has one weight for each control vertex.
void check_control_vertices(Inspection& inspection, const Element& vertices) {
  check_vertices(inspection, vertices);
  check_same_length(inspection, vertices, "POSITION", "WEIGHT");
}

}  // namespace daekit::rules
