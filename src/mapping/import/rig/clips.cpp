#include "mapping/import/rig/clips.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_set>

#include "io/file_names.hpp"
#include "mapping/import/common/source_elements.hpp"
#include "mapping/import/rig/takes.hpp"
#include "support/text.hpp"
#include "support/unique_names.hpp"

namespace daekit::rig {
namespace {

/// A channel counts once for each clip that plays it, and for each instance of its target.
constexpr double most_channels = 1e7;

double last_key_of(const Clip& clip) {
  double last = clip.start;
  for (const Channel& channel : clip.channels) last = std::max(last, channel.curve->times.back());
  return last;
}

class ClipReader {
 public:
  ClipReader(LoadContext& context, ChannelReader& channels)
      : context_(context),
        reader_(channels),
        allowance_(context, most_channels, "channels"),
        file_name_(stem_or(xml::locate(context.lookup.element_of(context.lookup.root())).file, "clip")) {}

  std::vector<Clip> run() && {
    const collada::COLLADA& root = context_.lookup.root();
    for (const auto& library : root.library_animation_clips()) {
      for (const collada::animation_clip_type& clip : library.animation_clip()) add_clip(clip);
    }
    add_loose_animations();
    return std::move(clips_);
  }

 private:
  void add_clip(const collada::animation_clip_type& element) {
    Clip clip{{}, element.start()};
    clip.source_element = read_source_element(context_.lookup.element_of(element));
    if (element.id()) clip.name = *element.id();
    if (element.name() && !element.name()->empty()) clip.name = *element.name();
    std::vector<Take> takes;
    for (const auto& instance : element.instance_animation()) {
      if (const auto* animation = context_.follow<collada::animation_type>(instance.url(), instance))
        takes.push_back(
            joined(context_.lookup.element_of(*animation), takes_in(context_.lookup.element_of(*animation))));
    }
    for (const Take& take : takes)
      clip.channels.insert(clip.channels.end(), take.channels.begin(), take.channels.end());
    if (clip.name.empty()) clip.name = free_name({common_text(takes, &Take::name)});
    names_.reserve(clip.name);
    context_.leave_out("formulas in clips", element.instance_formula().size());
    clip.end = element.end() ? +*element.end() : last_key_of(clip);
    if (!std::isfinite(static_cast<float>(clip.end - clip.start))) {
      context_.missing(codes::not_finite, element, "the clip's start or end is not finite");
    } else if (clip.end < clip.start) {
      context_.missing(codes::reversed_limits, element, "the clip ends before it starts");
    } else if (clip.channels.empty()) {
      context_.leave_out("clips in which nothing moves");
    } else {
      keep(std::move(clip), element);
    }
  }

  void keep(Clip clip, Place place) {
    if (const std::size_t idle = count_overridden(clip.channels); idle > 0) {
      context_.warn(codes::idle_channel, place,
                    fmt::format("in the clip {}, later channels override {}", quote(clip.name),
                                counted(idle, "channel")));
    }
    clips_.push_back(std::move(clip));
  }

  /// An animation in which two others clash is taken apart.
  void add_loose_animations() {
    for (const auto& [element, channels] : channels_) in_clips_.insert(element);
    std::vector<const xml::Element*> waiting;
    const auto wait_for_children = [&](const xml::Element& owner) {
      const std::ptrdiff_t earlier = std::ssize(waiting);
      for (const xml::Element& child : owner.children("animation")) waiting.push_back(&child);
      std::reverse(waiting.begin() + earlier, waiting.end());
    };
    std::vector<Take> takes;
    for (const auto& library : context_.lookup.root().library_animations()) {
      for (wait_for_children(context_.lookup.element_of(library)); !waiting.empty();) {
        const xml::Element& animation = *waiting.back();
        waiting.pop_back();
        const std::vector<Take> parts = takes_in(animation);
        const bool is_split = clash(parts);
        if (is_split) wait_for_children(animation);
        Take take = is_split ? own_take(animation) : joined(animation, parts);
        if (!take.channels.empty()) takes.push_back(std::move(take));
      }
    }
    for (Take& take : join_takes(std::move(takes))) {
      Clip clip{.name = free_name(take), .channels = std::move(take.channels)};
      clip.end = last_key_of(clip);
      keep(std::move(clip), context_.lookup.root().library_animations().front());
    }
  }

  std::string free_name(const Take& take) {
    const std::string& own = take.name.empty() ? take.id : take.name;
    return names_.claim(own.empty() ? file_name_ : own);
  }

  /// The channels that are children of the animation.
  Take own_take(const xml::Element& animation) {
    Take take{std::string(trim(animation.attribute("name"))), std::string(trim(animation.attribute("id")))};
    for (const xml::Element& element : animation.children("channel")) {
      const auto* channel = Lookup::as<collada::channel_type>(&element);
      if (!channel || in_clips_.contains(&element)) continue;
      const auto [entry, is_new] = channels_.try_emplace(&element);
      if (is_new) entry->second = reader_.read(*channel);
      if (!allowance_.spend(0.1 + static_cast<double>(entry->second.size()), element)) break;
      take.channels.insert(take.channels.end(), entry->second.begin(), entry->second.end());
    }
    return take;
  }

  /// One for the animation and for each inside it, if it has channels.
  std::vector<Take> takes_in(const xml::Element& animation) {
    std::vector<Take> takes;
    xml::walk(animation, [&](const xml::Element& element) {
      if (!allowance_.spend(0.1, element) || !element.is("animation")) return false;
      if (Take take = own_take(element); !take.channels.empty()) takes.push_back(std::move(take));
      return true;
    });
    return takes;
  }

  /// Blender names the outer animation after the object, and those inside it after the action.
  static Take joined(const xml::Element& animation, std::span<const Take> parts) {
    Take whole{common_text(parts, &Take::name), std::string(trim(animation.attribute("id")))};
    if (whole.name.empty()) whole.name = trim(animation.attribute("name"));
    for (const Take& part : parts)
      whole.channels.insert(whole.channels.end(), part.channels.begin(), part.channels.end());
    return whole;
  }

  LoadContext& context_;
  ChannelReader& reader_;
  Allowance allowance_;
  std::unordered_map<const xml::Element*, std::vector<Channel>> channels_;
  std::unordered_set<const xml::Element*> in_clips_;  ///< Filled once the clips are read.
  std::string file_name_;
  UniqueNames names_;
  std::vector<Clip> clips_;
};

}  // namespace

std::vector<Clip> read_clips(LoadContext& context, ChannelReader& channels) {
  return ClipReader(context, channels).run();
}

}  // namespace daekit::rig
