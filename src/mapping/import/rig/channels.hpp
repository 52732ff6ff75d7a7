#pragma once

#include "mapping/import/rig/shapes.hpp"
#include "mapping/import/rig/tables.hpp"

namespace daekit::rig {

/// Finds what the `<channel>`s of one load set.
class ChannelReader {
 public:
  /// All must outlive the reader.
  ChannelReader(LoadContext& context, const Places& places, NodeBuilder& nodes,
                std::span<const MorphedShape> morphed, const Linkage& linkage);

  /// One channel for each instance of the target. A fault is reported, and what a scene cannot hold is
  /// counted.
  [[nodiscard]] std::vector<Channel> read(const collada::channel_type& channel);

 private:
  /// What a channel's target names.
  struct Target {
    const collada::channel_type& channel;
    const xml::Element* element;
    std::string_view selector;
    std::string_view kind;  ///< `matrix` and `rotate` are read in ways of their own.
  };

  [[nodiscard]] std::optional<std::vector<Channel>> on_axes(const Target& target);
  [[nodiscard]] std::vector<Channel> on_transform(const Target& target);
  [[nodiscard]] std::vector<Channel> on_weights(const Target& target, const xml::Element* array);
  [[nodiscard]] std::vector<Channel> on_character(const collada::channel_type& channel);
  /// Warns, and gives none.
  [[nodiscard]] std::vector<Channel> unmatched(const collada::channel_type& channel,
                                               std::string_view lacking);
  /// A channel with only its member and its curve, for something of `size` numbers.
  [[nodiscard]] std::optional<Channel> fit(const Target& target, std::size_t size);
  [[nodiscard]] std::shared_ptr<const Curve> curve_of(const collada::sampler_type& sampler, std::size_t width,
                                                      bool is_matrix);

  LoadContext& context_;
  const Places& places_;
  NodeBuilder& nodes_;
  const Linkage& linkage_;
  std::multimap<const xml::Element*, const NodePlace*> by_element_;
  std::multimap<const xml::Element*, std::pair<const MorphedShape*, MorphLayer>>
      morphed_;  ///< By the weights' array.
  std::map<std::tuple<const collada::sampler_type*, std::size_t, bool>, std::shared_ptr<const Curve>> curves_;
};

}  // namespace daekit::rig
