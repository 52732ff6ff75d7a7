// The bindings from daekit-bindgen that the program holds.
#pragma once

#include <daekit/bindings/profile_runtime.hpp>
#include <map>
#include <mutex>
#include <optional>

#include "xml/parser/grammar.hpp"
#include "xml/parser/schema_loader.hpp"

namespace daekit {

/// The schema that bindings carry, compiled. It may outlive them, as when a plugin is unloaded.
class ProfileGrammar {
 public:
  explicit ProfileGrammar(const xs::detail::ProfileTables& tables);

  /// Null if the schema has errors.
  [[nodiscard]] const Grammar* grammar() const { return grammar_ ? &*grammar_ : nullptr; }
  [[nodiscard]] const std::vector<SchemaError>& errors() const { return errors_; }

 private:
  std::vector<SchemaError> errors_;
  std::string serialised_;
  std::optional<Grammar> grammar_;
};

struct xs::detail::ProfileBindings::State {
  explicit State(const ProfileTables& given);

  /// Null unless the schema has it.
  [[nodiscard]] const ProfileElement* element(std::string_view uri, std::string_view name) const;
  [[nodiscard]] const ProfileClass* complex_type(std::string_view uri, std::string_view name) const;
  /// Compiled on first use.
  [[nodiscard]] std::shared_ptr<const ProfileGrammar> grammar() const;

  ProfileTables tables;

 private:
  using Key = std::pair<std::string_view, std::string_view>;
  std::map<Key, const ProfileElement*> elements_;
  std::map<Key, const ProfileClass*> classes_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const ProfileGrammar> grammar_;
};

using Bindings = xs::detail::ProfileBindings::State;

/// Both are null for a class that is no complex type of a profile.
struct KnownClass {
  const Bindings* bindings = nullptr;
  const xs::detail::ProfileClass* entry = nullptr;
};

[[nodiscard]] KnownClass find_profile_class(const std::type_info& id);

/// Whether `id` is the class `derived`, or one that the tables show to be its base.
[[nodiscard]] bool is_same_or_base(const std::type_info& id, const std::type_info& derived);

/// Gives the element of an object an `xsi:type`, if the object's class is not the declared one.
void write_xsi_type(xercesc::DOMElement& element, const std::type_info& actual,
                    const std::type_info& declared);

}  // namespace daekit
