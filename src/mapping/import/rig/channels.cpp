#include "mapping/import/rig/channels.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/mapping.hpp"
#include "mapping/import/common/source_elements.hpp"
#include "mapping/import/rig/samplers.hpp"
#include "scene/borrowed_clips.hpp"
#include "scene/curves.hpp"
#include "semantics/elements.hpp"
#include "semantics/selectors.hpp"

namespace daekit::rig {

ChannelReader::ChannelReader(LoadContext& context, const Places& places, NodeBuilder& nodes,
                             std::span<const MorphedShape> morphed, const Linkage& linkage)
    : context_(context), places_(places), nodes_(nodes), linkage_(linkage) {
  for (const NodePlace& place : places.nodes) by_element_.emplace(place.element, &place);
  for (const MorphedShape& shape : morphed) {
    for (const MorphLayer& layer : shape.data->layers)
      morphed_.emplace(layer.weights_array, std::pair(&shape, layer));
  }
}

std::shared_ptr<const Curve> ChannelReader::curve_of(const collada::sampler_type& sampler, std::size_t width,
                                                     bool is_matrix) {
  const auto [entry, is_new] = curves_.try_emplace({&sampler, width, is_matrix});
  if (is_new) entry->second = read_curve(context_, sampler, width, is_matrix);
  return entry->second;
}

std::optional<Channel> ChannelReader::fit(const Target& target, std::size_t size) {
  Channel channel;
  if (!target.selector.empty()) channel.member = selected_value(target.selector, size);
  if (!target.selector.empty() && !channel.member) {
    context_.missing(codes::target_member, target.channel,
                     fmt::format("the target has {}, and {} is none of them", counted(size, "value"),
                                 quote(target.selector)),
                     "the channel is left out");
    return std::nullopt;
  }
  const auto* sampler = context_.follow<collada::sampler_type>(target.channel.source(), target.channel);
  const std::size_t width = channel.member ? 1 : size;
  if (sampler) channel.curve = curve_of(*sampler, width, width == 16 && target.kind == "matrix");
  if (!channel.curve) return std::nullopt;
  if (channel.curve->width == width) return channel;
  // Some exporters leave out the .ANGLE.
  if (channel.curve->width == 1 && target.kind == "rotate") {
    channel.member = 3;
    return channel;
  }
  context_.missing(codes::channel_width, target.channel,
                   fmt::format("the sampler gives {} for each key, but the target takes {}",
                               counted(channel.curve->width, "value"), width),
                   "the channel is left out");
  return std::nullopt;
}

/// Nothing if the target means no axis.
std::optional<std::vector<Channel>> ChannelReader::on_axes(const Target& target) {
  if (!places_.find_axes) return std::nullopt;
  std::string_view path = trim(target.channel.target());
  path.remove_suffix(target.selector.size());
  const std::vector<AnimatedAxis> axes =
      places_.find_axes(path, target.element ? target.element->bound : nullptr);
  if (axes.empty()) return std::nullopt;
  const bool is_rotate = target.kind == "rotate";
  const std::optional<Channel> fitted =
      is_rotate ? fit(target, 4) : fit({target.channel, target.element, {}, target.kind}, 1);
  std::vector<Channel> channels;
  if (!fitted) return channels;
  for (const auto& [dof, factor] : axes) {
    if (linkage_.is_closure(dof.joint) || linkage_.coupling(dof) || (is_rotate && fitted->member != 3)) {
      context_.leave_out("channels on joints that follow others, or on more than an angle");
    } else {
      channels.push_back(
          {linkage_.child(dof.joint), Animated::joint, dof.index, {}, scaled(fitted->curve, factor)});
    }
  }
  return channels;
}

std::vector<Channel> ChannelReader::on_transform(const Target& target) {
  const auto* numbers = dynamic_cast<const std::vector<double>*>(target.element->bound);
  std::optional<Channel> fitted = numbers ? fit(target, numbers->size()) : std::nullopt;
  std::vector<Channel> channels;
  if (!fitted) return channels;
  for (auto [at, end] = by_element_.equal_range(target.element->parent()); at != end; ++at) {
    const NodePlace& place = *at->second;
    const auto step = place.is_link ? nodes_.step_of(place, *target.element->bound) : std::nullopt;
    if (step && places_.character && !places_.character->find(linkage_, place.link))
      return unmatched(target.channel, "node");
    if (step) channels.push_back({place.link, Animated::transform, *step, fitted->member, fitted->curve});
  }
  if (channels.empty())
    context_.leave_out(places_.find_axes ? "channels on nodes, which a load from the scene plays"
                                         : "channels on nodes that are no links");
  return channels;
}

std::vector<Channel> ChannelReader::unmatched(const collada::channel_type& channel,
                                              std::string_view lacking) {
  context_.warn(codes::unmatched_channel, channel,
                fmt::format("the channel {} finds no {} in the character", quote(channel.target()), lacking));
  return {};
}

/// A file that holds only a motion names nodes that it lacks. A matrix with an unknown sid is the node's
/// whole one.
std::vector<Channel> ChannelReader::on_character(const collada::channel_type& channel) {
  const std::vector<std::string_view> path = split(trim(channel.target()), '/');
  const LinkId link = path.size() < 2 ? LinkId() : places_.character->find(path[path.size() - 2]);
  if (!link) return unmatched(channel, "node");
  const std::string_view sid = path.back().substr(0, path.back().find_first_of(".("));
  Target target{channel, nullptr, path.back().substr(sid.size()), "matrix"};
  const SourceElementPtr& source = places_.character->character.linkage[link].source_element;
  const NodeSteps* own = source ? source->steps.get() : nullptr;
  const auto step = static_cast<std::size_t>(own ? std::ranges::find(own->sids, sid) - own->sids.begin() : 0);
  const bool is_known = own && step < own->steps.size();
  if (is_known) {
    const TransformKind kind = own->steps[step].kind;
    if (kind != TransformKind::matrix) target.kind = kind == TransformKind::rotate ? "rotate" : "";
  } else if (target.selector.find(")(") == std::string_view::npos) {
    const auto* sampler = context_.follow<collada::sampler_type>(channel.source(), channel);
    const std::shared_ptr<const Curve> curve = sampler ? curve_of(*sampler, 16, true) : nullptr;
    if (curve && curve->width != 16) return unmatched(channel, "such transform");
  }
  const std::optional<Channel> fitted = fit(target, is_known ? own->steps[step].numbers.size() : 16);
  if (!fitted) return {};
  return {{nodes_.stand_in_for(link, !is_known), Animated::transform, is_known ? step : 0, fitted->member,
           fitted->curve}};
}

std::vector<Channel> ChannelReader::on_weights(const Target& target, const xml::Element* array) {
  std::vector<Channel> channels;
  for (auto [at, end] = morphed_.equal_range(array); at != end; ++at) {
    const MorphedShape* shape = at->second.first;
    const MorphLayer& layer = at->second.second;
    const std::optional<Channel> fitted = fit(target, layer.count);
    if (!fitted) continue;
    const auto add = [&](std::optional<std::size_t> member, std::shared_ptr<const Curve> curve) {
      channels.push_back({shape->link, Animated::weights, shape->index, member, std::move(curve)});
    };
    if (fitted->member) {
      add(layer.first + *fitted->member, fitted->curve);
    } else if (layer.count == shape->data->weights.size()) {
      add({}, fitted->curve);
    } else {
      for (std::size_t k = 0; k < layer.count; ++k) add(layer.first + k, column_of(*fitted->curve, k));
    }
  }
  return channels;
}

std::vector<Channel> ChannelReader::read(const collada::channel_type& channel) {
  const Index& index = context_.lookup.index();
  const SidTarget found = index.find_sidref(channel.target(), context_.lookup.element_of(channel));
  const Target target{channel, found.element, found.selector, found.element ? found.element->name() : ""};
  if (!context_.intact(channel)) return {};
  if (std::optional<std::vector<Channel>> channels = on_axes(target)) return std::move(*channels);
  if (!found.element && places_.character) return on_character(channel);
  if (!found.element) {
    context_.missing(codes::unresolved_sid, channel,
                     "the target " + quote(channel.target()) + " names no element",
                     "the channel is left out");
    return {};
  }
  if (is_one_of(found.element->name(), transform_kinds)) return on_transform(target);
  if (const xml::Element* array = animated_values(index, *found.element); morphed_.contains(array))
    return on_weights(target, array);
  context_.leave_out("channels on colours, cameras and other things than nodes, morphs and joints");
  return {};
}

}  // namespace daekit::rig
