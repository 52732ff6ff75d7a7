// Which of the animations that no clip names play together.
#pragma once

#include <daekit/scene/animation.hpp>
#include <span>

namespace daekit::rig {

/// Channels that a file keeps together.
struct Take {
  std::string name;  ///< May be empty, as may the id.
  std::string id;
  std::vector<Channel> channels;
};

/// Whether two of the takes set one number.
[[nodiscard]] bool clash(std::span<const Take> takes);

/// How many of the channels set only what a later one with another curve sets too.
[[nodiscard]] std::size_t count_overridden(std::span<const Channel> channels);

/// Joins takes that do not clash, first those of one name. Each goes into the result after the last that it
/// clashes with. A result has the name that its takes share, or else that of those which keep it apart from
/// the others. Only one of several results has an id, which it finds in the same way.
[[nodiscard]] std::vector<Take> join_takes(std::vector<Take> takes);

/// The text that all of the takes have in this member; empty if they differ.
[[nodiscard]] std::string common_text(std::span<const Take> takes, std::string Take::*member);

}  // namespace daekit::rig
