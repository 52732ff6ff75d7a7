#include "mapping/import/rig/clips.hpp"

#include <cmath>

#include "mapping/import/common/source_elements.hpp"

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
      : context_(context), reader_(channels), allowance_(context, most_channels, "channels") {}

  std::vector<Clip> run() && {
    const collada::COLLADA& root = context_.lookup.root();
    for (const auto& library : root.library_animation_clips()) {
      for (const collada::animation_clip_type& clip : library.animation_clip()) add_clip(clip);
    }
    if (clips_.empty()) {
      Clip all{"animation"};
      for (const auto& library : root.library_animations()) add_channels(library, all);
      all.end = last_key_of(all);
      if (!all.channels.empty()) clips_.push_back(std::move(all));
    }
    for (const auto& library : root.library_animations()) {
      xml::for_each_element(context_.lookup.element_of(library), [&](const xml::Element& element) {
        if (element.is("channel") && !channels_.contains(&element)) context_.leave_out("channels in no clip");
      });
    }
    return std::move(clips_);
  }

 private:
  void add_clip(const collada::animation_clip_type& element) {
    Clip clip{"clip", element.start()};
    clip.source_element = read_source_element(context_.lookup.element_of(element));
    if (element.id()) clip.name = *element.id();
    if (element.name() && !element.name()->empty()) clip.name = *element.name();
    for (const auto& instance : element.instance_animation()) {
      if (const auto* animation = context_.follow<collada::animation_type>(instance.url(), instance))
        add_channels(*animation, clip);
    }
    context_.leave_out("formulas in clips", element.instance_formula().size());
    clip.end = element.end() ? +*element.end() : last_key_of(clip);
    if (!std::isfinite(static_cast<float>(clip.end - clip.start))) {
      context_.missing(codes::not_finite, element, "the clip's start or end is not finite");
    } else if (clip.end < clip.start) {
      context_.missing(codes::reversed_limits, element, "the clip ends before it starts");
    } else if (clip.channels.empty()) {
      context_.leave_out("clips in which nothing moves");
    } else {
      clips_.push_back(std::move(clip));
    }
  }

  void add_channels(const xs::type& owner, Clip& clip) {
    xml::walk(context_.lookup.element_of(owner), [&](const xml::Element& element) {
      if (!allowance_.spend(0.1, element)) return false;
      if (const auto* channel = Lookup::as<collada::channel_type>(&element)) {
        const auto [entry, is_new] = channels_.try_emplace(&element);
        if (is_new) entry->second = reader_.read(*channel);
        if (allowance_.spend(static_cast<double>(entry->second.size()), element))
          clip.channels.insert(clip.channels.end(), entry->second.begin(), entry->second.end());
      }
      return element.is("animation") || element.is("library_animations");
    });
  }

  LoadContext& context_;
  ChannelReader& reader_;
  Allowance allowance_;
  std::unordered_map<const xml::Element*, std::vector<Channel>> channels_;
  std::vector<Clip> clips_;
};

}  // namespace

std::vector<Clip> read_clips(LoadContext& context, ChannelReader& channels) {
  return ClipReader(context, channels).run();
}

}  // namespace daekit::rig
