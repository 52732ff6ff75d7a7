// Unique names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace daekit::linkage {

/// Names that are unique within numbered scopes, each with the index of its owner.
class Names {
 public:
  /// Takes the sanitised `wanted`, or `fallback` if it is empty, with the first suffix that makes it free.
  /// Costs amortised constant time, however often one name is asked for.
  std::string claim(std::uint32_t scope, std::string_view wanted, std::string_view fallback,
                    std::uint32_t owner);
  void release(std::uint32_t scope, const std::string& name);
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint32_t scope, std::string_view name) const;
  /// The name must be taken.
  void reassign(std::uint32_t scope, const std::string& name, std::uint32_t owner);

 private:
  using Key = std::pair<std::uint32_t, std::string>;
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };
  struct Entry {
    std::uint32_t owner = 0;
    std::uint32_t next_suffix = 2;  ///< All lower ones are taken.
  };
  std::unordered_map<Key, Entry, Hash> entries_;
};

}  // namespace daekit::linkage
