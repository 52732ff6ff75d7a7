#pragma once

#include <Eigen/Core>

#include "diagnostics/codes/scripts.hpp"
#include "recipe/recipe_file.hpp"

namespace daekit::recipe {

/// A value of an entity, or the lack of one, with its path for messages. Each function throws Refusal unless
/// the value is what it asks for. The value and the file must outlive the field.
class Field {
 public:
  Field(const AtlasValue& attributes, const RecipeFile& file)
      : value_(&attributes), place_(&attributes), file_(&file) {}

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] const RecipeFile& file() const { return *file_; }
  /// The key that it has in its map.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] const AtlasValue& value() const;
  [[nodiscard]] bool is_text() const {
    return value_ && std::holds_alternative<std::string>(value_->content);
  }

  /// What is absent, and an empty list, count as an empty map.
  [[nodiscard]] Field operator[](std::string_view key) const;
  [[nodiscard]] std::vector<Field> members() const;
  /// Refuses a map with any other key.
  void allow_only(Names keys) const;
  /// What is absent counts as an empty list, and a number or a text as a list of one.
  [[nodiscard]] std::vector<Field> items() const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] double number_or(double otherwise) const { return value_ ? number() : otherwise; }
  [[nodiscard]] double positive() const;
  /// A number, a list of them, or a text that holds them.
  [[nodiscard]] std::vector<double> numbers() const;
  [[nodiscard]] std::vector<double> numbers(std::size_t count) const;
  /// Two numbers or three.
  [[nodiscard]] Eigen::Vector3d vector() const;
  /// As `vector`, or `x`, `-x` and the like. The result has unit length.
  [[nodiscard]] Eigen::Vector3d direction() const;

  /// The path, and then `fault`.
  [[nodiscard]] std::string sentence(std::string_view fault) const;
  [[noreturn]] void refuse(std::string_view fault, const Code& code = codes::invalid_linkage,
                           std::string hint = {}) const;
  friend Location locate(const Field& field);

 private:
  [[nodiscard]] Field child(const AtlasValue* value, std::string_view key, std::string_view step) const;
  [[nodiscard]] std::span<const AtlasValue::Map::value_type> entries() const;

  const AtlasValue* value_;
  const AtlasValue* place_;          ///< The nearest that is there.
  const AtlasValue* map_ = nullptr;  ///< The one that has `place_`, if that is a member of one.
  std::string_view place_key_;
  const RecipeFile* file_;
  std::string key_;
  std::string path_;
};

}  // namespace daekit::recipe
