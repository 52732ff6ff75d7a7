#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace daekit {

/// Orders triangles so that a graphics card reuses their vertices, in time that is linear in their number.
class CacheOrderer {
 public:
  enum class Aim : std::uint8_t { list, strips };

  /// For triangles whose indices are below `vertices`.
  explicit CacheOrderer(std::size_t vertices) : aliases_(vertices) {}

  void reorder(std::span<std::uint32_t> triangles, Aim aim = Aim::list);

 private:
  /// What meshoptimizer knows a vertex by.
  struct Alias {
    std::uint32_t number = 0;
    std::uint32_t uses_left = 0;
  };
  std::vector<Alias> aliases_;
};

}  // namespace daekit
