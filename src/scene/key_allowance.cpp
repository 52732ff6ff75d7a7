#include "scene/key_allowance.hpp"

#include <unordered_set>

namespace daekit {
namespace {

// A fuzzer must reach the limit in seconds, to tell it from a hang.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr std::int64_t spare_keys = 10'000;
#else
constexpr std::int64_t spare_keys = 10'000'000;
#endif
constexpr std::int64_t keys_for_a_number = 4;

}  // namespace

KeyAllowance::KeyAllowance(std::span<const Clip> clips) : left_(spare_keys) {
  std::unordered_set<const Curve*> granted;
  for (const Clip& clip : clips) {
    for (const Channel& channel : clip.channels) {
      if (granted.insert(channel.curve.get()).second) grant_for(*channel.curve);
    }
  }
}

void KeyAllowance::grant_for(const Curve& curve) {
  left_ += keys_for_a_number * (std::ssize(curve.times) + std::ssize(curve.values));
}

}  // namespace daekit
