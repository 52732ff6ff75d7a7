#pragma once

#include <daekit/scene/scene.hpp>

#include "live/objects.hpp"

namespace daekit::live {

/// The motion of a world's objects, frame by frame.
class Recording {
 public:
  static constexpr double frames_per_second = 30;
  static constexpr std::size_t most_keys = 2'000'000;

  /// False if there are now more than `most_keys`.
  [[nodiscard]] bool add_frame(Objects& objects, double time);

  /// Each object that has been there, as it last looked, with one clip. An object has no size while it is
  /// away.
  [[nodiscard]] Scene scene(const Linkage& last) const;

 private:
  struct Key {
    double time;
    Pose pose;
  };
  struct Track {
    std::string name;
    ObjectId parent = 0;
    std::vector<Widget> widgets{};
    std::vector<Key> keys{};
    double last_seen = 0;
  };

  std::map<ObjectId, Track> tracks_;
  std::size_t keys_ = 0;
  double end_ = 0;
};

}  // namespace daekit::live
