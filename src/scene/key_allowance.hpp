#pragma once

#include <atomic>
#include <cstdint>
#include <daekit/scene/animation.hpp>
#include <span>

namespace daekit {

/// The keys that sampling may make for one load or one output. It is a fixed number and some for each number
/// that the curves hold, so that repeats, instances and clips cannot make a small file cost much.
class KeyAllowance {
 public:
  /// A curve that several channels share counts once.
  explicit KeyAllowance(std::span<const Clip> clips = {});

  void grant_for(const Curve& curve);

  /// False if that was more than is left. Any thread may call it.
  [[nodiscard]] bool spend(std::size_t keys) { return (left_ -= static_cast<std::int64_t>(keys)) >= 0; }
  [[nodiscard]] bool is_exceeded() const { return left_ < 0; }

 private:
  std::atomic<std::int64_t> left_;
};

}  // namespace daekit
