#include "recipe/linkage/field.hpp"

#include <fmt/format.h>

#include "recipe/adapters.hpp"

namespace daekit::recipe {

Location locate(const Field& field) {
  const AtlasValue& place = *field.place_;
  const bool is_scripted_member = field.map_ && field.map_->column == 0;
  if (const auto line =
          is_scripted_member ? field.file_->line_of_key(field.map_->line, field.place_key_) : std::nullopt)
    return field.file_->locate_line(*line);
  return place.column == 0 ? field.file_->locate_line(place.line)
                           : field.file_->locate({place.line, place.column});
}

Field Field::child(const AtlasValue* value, std::string_view key, std::string_view step) const {
  Field field = *this;
  if (value) {
    field.map_ = key.empty() ? nullptr : value_;
    field.place_key_ = key;
  }
  field.value_ = value;
  field.place_ = value ? value : place_;
  field.key_ = key;
  field.path_.append(path_.empty() || step.starts_with('[') ? "" : ".").append(step);
  return field;
}

const AtlasValue& Field::value() const {
  if (!value_) refuse("is missing");
  return *value_;
}

std::span<const AtlasValue::Map::value_type> Field::entries() const {
  if (!value_) return {};
  if (const auto* map = std::get_if<AtlasValue::Map>(&value_->content)) return *map;
  const auto* list = std::get_if<AtlasValue::List>(&value_->content);
  if (!list || !list->empty()) refuse("must be a map, in which each value has a name");
  return {};
}

Field Field::operator[](std::string_view key) const {
  for (const auto& [name, member] : entries()) {
    if (name == key) return child(&member, name, key);
  }
  return child(nullptr, key, key);
}

std::vector<Field> Field::members() const {
  std::vector<Field> fields;
  for (const auto& [name, member] : entries()) fields.push_back(child(&member, name, name));
  return fields;
}

void Field::allow_only(Names keys) const {
  for (const auto& [name, member] : entries()) {
    if (!is_one_of(name, keys))
      child(&member, name, name)
          .refuse("is not a known key", codes::invalid_linkage,
                  fmt::format("The keys here are {}.", fmt::join(split_words(keys), ", ")));
  }
}

std::vector<Field> Field::items() const {
  if (!value_) return {};
  if (std::holds_alternative<AtlasValue::Map>(value_->content)) refuse("must be a list");
  const auto* list = std::get_if<AtlasValue::List>(&value_->content);
  if (!list) return {*this};
  std::vector<Field> fields;
  for (const AtlasValue& item : *list)
    fields.push_back(child(&item, {}, fmt::format("[{}]", fields.size() + 1)));
  return fields;
}

const std::string& Field::text() const {
  if (!std::holds_alternative<std::string>(value().content)) refuse("must be a text");
  return std::get<std::string>(value_->content);
}

double Field::number() const {
  constexpr double largest = 1e15;
  if (const auto* whole = std::get_if<std::int64_t>(&value().content)) return static_cast<double>(*whole);
  const auto* real = std::get_if<double>(&value_->content);
  if (!real) refuse("must be a number");
  if (std::abs(*real) > largest) refuse("must be between -1e15 and 1e15");
  return *real;
}

double Field::positive() const {
  constexpr double smallest = 1e-15;
  if (number() < smallest) refuse(fmt::format("must be positive, not {}", number()));
  return number();
}

std::vector<double> Field::numbers() const {
  std::vector<double> found;
  if (std::holds_alternative<std::string>(value().content)) {
    const std::optional<std::vector<double>> parsed = numbers_in(text());
    if (!parsed) refuse("must be numbers, not " + quote(text()));
    for (const double number : *parsed) {
      const AtlasValue item{number};
      Field field = *this;
      field.value_ = &item;
      found.push_back(field.number());
    }
    return found;
  }
  for (const Field& item : items()) found.push_back(item.number());
  return found;
}

std::vector<double> Field::numbers(std::size_t count) const {
  std::vector<double> found = numbers();
  if (found.size() != count)
    refuse(fmt::format("must be {}, not {}", counted(count, "number"), found.size()));
  return found;
}

Eigen::Vector3d Field::vector() const {
  const std::vector<double> found = numbers();
  if (found.size() != 2 && found.size() != 3)
    refuse(fmt::format("must be 2 or 3 numbers, not {}", found.size()));
  return {found[0], found[1], found.size() == 3 ? found[2] : 0};
}

Eigen::Vector3d Field::direction() const {
  if (is_text() && is_one_of(text(), "x y z -x -y -z"))
    return Eigen::Vector3d::Unit(text().back() - 'x') * (text().front() == '-' ? -1 : 1);
  const Eigen::Vector3d given = vector();
  if (given.norm() < 1e-15) refuse("has no direction");
  return given.normalized();
}

std::string Field::sentence(std::string_view fault) const {
  return fmt::format("{} {}", path_.empty() ? "the linkage" : quote(path_), fault);
}

void Field::refuse(std::string_view fault, const Code& code, std::string hint) const {
  throw Refusal{{make_diagnostic(Severity::error, code, locate(*this), sentence(fault), std::move(hint))}};
}

}  // namespace daekit::recipe
