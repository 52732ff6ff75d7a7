#pragma once

#include <fmt/core.h>

#include <map>
#include <string>

namespace daekit {

/// Counts things by kind, for one message.
class Tally {
 public:
  void add(std::string_view kind, std::size_t count = 1) {
    if (count > 0) counts_[std::string(kind)] += count;
  }

  /// Such as "cameras (2), points (30)"; empty if nothing was counted.
  [[nodiscard]] std::string list() const {
    std::string text;
    for (const auto& [kind, count] : counts_)
      text += fmt::format("{}{} ({})", text.empty() ? "" : ", ", kind, count);
    return text;
  }

 private:
  std::map<std::string, std::size_t> counts_;
};

}  // namespace daekit
