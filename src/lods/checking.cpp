#include "lods/checking.hpp"

#include <fmt/format.h>

#include <set>

#include "diagnostics/codes/live.hpp"
#include "diagnostics/findings.hpp"
#include "document/reading.hpp"
#include "lods/json.hpp"
#include "support/numbers.hpp"

namespace daekit {
namespace lods {
namespace {

/// The key by which a value names an interface that inherits the one that its property asks for.
constexpr const char* type_key = "@type";

Json spelt(const std::string& text) { return Json::parse(text, nullptr, false); }

/// What a built-in type asks for, if the value is not that.
std::string unmet_demand(const Type& type, const Json& value) {
  if (type.name == "var") return {};
  if (type.name == "bool") return value.is_boolean() ? "" : "true or false";
  if (is_one_of(type.name, "str text uri")) return value.is_string() ? "" : "a string";
  if (is_one_of(type.name, "oid method")) return value.is_number_unsigned() ? "" : "a whole number from 0 up";
  const bool is_real = type.name == "float";
  const bool is_number = is_real ? value.is_number() : value.is_number_integer();
  if (is_number && value.get<double>() >= type.low && value.get<double>() <= type.high) return {};
  std::string noun = is_real ? "a number" : "a whole number";
  if (!is_number || std::isinf(type.low)) return noun;
  return noun + " from " + format_number(type.low) +
         (std::isinf(type.high) ? " up" : " to " + format_number(type.high));
}

class Checker {
 public:
  Checker(const Vocabulary::Model& model, Reporter& reporter) : model_(model), reporter_(reporter) {}

  void check_document(const Json& document) {
    if (!document.contains("objects")) return check_object(document, "");
    const Json& objects = document["objects"];
    if (!objects.is_array()) return refuse("/objects", "must be a list");
    for (std::size_t index = 0; index < objects.size(); ++index)
      check_object(objects[index], fmt::format("/objects/{}", index));
  }

  /// `path` is a JSON pointer. `depth` counts the type's `vec`s that have been entered.
  void check_value(const Type& type, const Json& value, const std::string& path, std::size_t depth = 0) {
    if (depth < type.counts.size()) {
      if (!value.is_array() || value.size() != type.counts[depth])
        return refuse(path, "must be a list of " + counted(type.counts[depth], "value"));
      return check_items(type, value, path, depth + 1);
    }
    if (is_built_in(type.name)) {
      if (const std::string demand = unmet_demand(type, value); !demand.empty())
        refuse(path, "must be " + demand);
      return;
    }
    const auto alias = model_.typedefs.find(type.name);
    if (alias == model_.typedefs.end()) return check_interface(type.name, value, path);
    const std::vector<Typedef::Value>& listed = alias->second.values;
    if (listed.empty()) return check_value(alias->second.type, value, path);
    if (std::none_of(listed.begin(), listed.end(), [&](const Typedef::Value& one) {
          return value == one.text || value == one.label || value == spelt(one.text);
        }))
      refuse(path, "must be one of the values or labels of " + quote(type.name));
  }

 private:
  void refuse(const std::string& path, const std::string& fault) {
    reporter_.add(codes::invalid_object, Location{.element = path},
                  (path.empty() ? "the object" : path) + ' ' + fault);
  }

  void check_items(const Type& type, const Json& list, const std::string& path, std::size_t depth) {
    for (std::size_t index = 0; index < list.size(); ++index)
      check_value(type, list[index], fmt::format("{}/{}", path, index), depth);
  }

  void check_object(const Json& object, const std::string& path) {
    if (!object.contains("oid") || !object.contains("interfaces") || !object["interfaces"].is_object())
      return refuse(path, "needs an 'oid', and a map of 'interfaces'");
    check_value({{}, "oid"}, object["oid"], path + "/oid");
    if (!oids_.insert(object["oid"]).second) refuse(path + "/oid", "is that of an earlier object");
    for (const auto& [name, value] : object["interfaces"].items())
      check_interface(name, value, fmt::format("{}/interfaces/{}", path, name));
  }

  void check_interface(const std::string& asked, const Json& value, const std::string& path) {
    if (!model_.interfaces.contains(asked)) return refuse(path, "is no interface of the vocabulary");
    if (!value.is_object()) return refuse(path, "must be a map with the properties of " + quote(asked));
    const Json named = value.value(type_key, Json(asked));
    const auto lineage = model_.lineage(named.is_string() ? named.get<std::string>() : "");
    if (std::find(lineage.begin(), lineage.end(), &model_.interfaces.at(asked)) == lineage.end())
      return refuse(path + '/' + type_key, "must name " + quote(asked) + " or an interface that inherits it");
    for (const Interface* interface : lineage) check_group(interface->rules, value, path);
    for (const auto& member : value.items()) {
      if (member.key() == type_key) continue;
      const std::string place = path + '/' + member.key();
      const auto owner = std::find_if(lineage.begin(), lineage.end(), [&](const Interface* interface) {
        return interface->properties.contains(member.key());
      });
      if (owner == lineage.end()) {
        refuse(place, "is no property of " + quote(named.get<std::string>()));
      } else if (const Property& property = (*owner)->properties.at(member.key()); !property.is_list) {
        check_value(property.type, member.value(), place);
      } else if (member.value().is_array()) {
        check_items(property.type, member.value(), place, 0);
      } else {
        refuse(place, "must be a list");
      }
    }
  }

  /// The first property of the group, at any depth, that `object` has. If that is null, simply the first.
  static const std::string* first_of(const Group& group, const Json* object) {
    for (const std::string& meaning : group.meanings) {
      if (!object || object->contains(meaning)) return &meaning;
    }
    for (const Group& inner : group.groups) {
      if (const std::string* found = first_of(inner, object)) return found;
    }
    return nullptr;
  }

  static bool may_be_empty(const Group& group) {
    if (group.kind == Group::Kind::any) return true;
    if (group.kind == Group::Kind::one)
      return std::any_of(group.groups.begin(), group.groups.end(), may_be_empty);
    return group.meanings.empty() && std::all_of(group.groups.begin(), group.groups.end(), may_be_empty);
  }

  void check_switch(const Group& cases, const Json& object, const std::string& path) {
    std::vector<std::string> offered;
    std::vector<std::string> taken;
    const Group* chosen = nullptr;
    for (const Group& one : cases.groups) {
      if (const std::string* first = first_of(one, nullptr)) offered.push_back(quote(*first));
      if (const std::string* present = first_of(one, &object)) {
        taken.push_back(quote(*present));
        chosen = &one;
      }
    }
    if (taken.size() > 1)
      return refuse(path, fmt::format("has {}, which exclude each other", fmt::join(taken, " and ")));
    if (chosen) return check_group(*chosen, object, path, ", which goes with " + taken.front());
    if (!may_be_empty(cases)) refuse(path, fmt::format("needs {}", fmt::join(offered, " or ")));
  }

  void check_group(const Group& group, const Json& object, const std::string& path,
                   const std::string& why = {}) {
    if (group.kind == Group::Kind::one) return check_switch(group, object, path);
    const bool needs_all = group.kind == Group::Kind::all;
    for (const std::string& meaning : group.meanings) {
      if (needs_all && !object.contains(meaning)) refuse(path, "lacks " + quote(meaning) + why);
    }
    for (const Group& inner : group.groups) {
      if (needs_all) {
        check_group(inner, object, path, why);
      } else if (const std::string* present = first_of(inner, &object)) {
        check_group(inner, object, path, ", which goes with " + quote(*present));
      }
    }
  }

  const Vocabulary::Model& model_;
  Reporter& reporter_;
  std::set<Json> oids_;
};

}  // namespace

bool spells_value(const Vocabulary::Model& model, const Type& type, const std::string& text) {
  JsonFault fault;
  const auto fits = [&](const Json& value) {
    Reporter reporter;
    Checker(model, reporter).check_value(type, value, "");
    return !reporter.has_errors();
  };
  return fits(text) || fits(parse_json(text, fault).value_or(text));
}

}  // namespace lods

Result<void> check_objects(const Input& json, const Vocabulary& vocabulary, const ReadOptions& options) {
  return unless_cancelled(json.name, [&] {
    const Context context(options);
    Diagnostics found;
    const ParsedFile file{open_text(json, context, found)};
    if (!file.source) return Result<void>(std::move(found));
    Reporter reporter;
    if (JsonFault fault; const auto document = parse_json(file.source->text(), fault)) {
      lods::Checker(Vocabulary::Model::of(vocabulary), reporter).check_document(*document);
    } else {
      reporter.add(codes::invalid_object, Location{{}, fault.place.line, fault.place.column}, fault.message);
    }
    merge(found, reporter.take());
    return Result<void>(in_order(std::move(found), file));
  });
}

}  // namespace daekit
