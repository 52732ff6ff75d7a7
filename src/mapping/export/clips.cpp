#include <fmt/format.h>

#include <daekit/bindings/order.hpp>

#include "mapping/export/extras.hpp"
#include "mapping/export/geometry.hpp"
#include "mapping/export/rig.hpp"
#include "schema/spelling.hpp"

namespace daekit::exporting {
namespace {

/// The names of a transform's numbers. None if they go by their places.
std::vector<std::string> members_of(TransformKind kind) {
  if (kind == TransformKind::rotate) return {"X", "Y", "Z", "ANGLE"};
  if (kind == TransformKind::translate || kind == TransformKind::scale) return {"X", "Y", "Z"};
  return {};
}

struct ChannelTarget {
  std::string path;
  std::vector<std::string> params;  ///< Of the sampler's output.
};

ChannelTarget target_of(const Scene& scene, const Channel& channel, const NodePlan& plan,
                        const ControllerLibrary& controllers) {
  const std::optional<std::size_t> member = channel.member;
  const std::string place = member ? fmt::format("({})", *member) : "";
  if (channel.what == Animated::weights)
    return {controllers.weights_path(channel.link, channel.item) + place,
            std::vector<std::string>(channel.curve->width, "MORPH_WEIGHT")};
  const std::string path = plan[channel.link].id + '/' + transform_sid(channel.item);
  const TransformKind kind = scene.nodes[channel.link.index].transforms[channel.item].kind;
  if (kind == TransformKind::matrix)
    return {member ? fmt::format("{}({})({})", path, *member % 4, *member / 4) : path, {"TRANSFORM"}};
  const std::vector<std::string> names = members_of(kind);
  if (names.empty()) return {path + place, std::vector<std::string>(channel.curve->width, "VALUE")};
  return member ? ChannelTarget{path + '.' + names[*member], {names[*member]}} : ChannelTarget{path, names};
}

/// The ids of its sources and its sampler start with `id`.
void add_channel(collada::animation_type& animation, const std::string& id, const Curve& curve,
                 const ChannelTarget& target, Ids& ids) {
  constexpr std::array<const char*, 3> interpolations{"STEP", "LINEAR", "BEZIER"};
  constexpr std::array<const char*, 5> behaviours{"CONSTANT", "GRADIENT", "CYCLE", "OSCILLATE",
                                                  "CYCLE_RELATIVE"};
  collada::sampler_type sampler;
  sampler.id(ids.fresh(id + "-sampler"));
  if (curve.before != Extrapolation::constant)
    sampler.pre_behavior(behaviours.at(static_cast<std::size_t>(curve.before)));
  if (curve.after != Extrapolation::constant)
    sampler.post_behavior(behaviours.at(static_cast<std::size_t>(curve.after)));
  const auto add_input = [&](const char* semantic, std::unique_ptr<collada::source_type> source) {
    sampler.input().push_back(collada::input_local_type(semantic, "#" + source->id()));
    animation.source().push_back(std::move(source));
  };
  add_input("INPUT", source_of(ids.fresh_source(id + "-times"), curve.times, 1, {"TIME"}));
  add_input("OUTPUT", source_of(ids.fresh_source(id + "-values"), curve.values, curve.width, target.params));
  std::vector<std::string> names;
  names.reserve(curve.interpolations.size());
  for (const Interpolation how : curve.interpolations)
    names.emplace_back(how == Interpolation::bezier && curve.leaving.empty()
                           ? "LINEAR"
                           : interpolations.at(static_cast<std::size_t>(how)));
  names.resize(curve.times.size(), "LINEAR");
  add_input("INTERPOLATION",
            source_of_words(ids.fresh_source(id + "-interpolations"), names, "INTERPOLATION"));
  const auto add_tangents = [&](const char* semantic, const char* suffix,
                                const std::vector<Eigen::Vector2d>& points) {
    if (points.empty()) return;
    std::vector<std::string> params;
    for (std::size_t k = 0; k < curve.width; ++k) params.insert(params.end(), {"X", "Y"});
    std::vector<double> numbers;
    for (const Eigen::Vector2d& point : points) numbers.insert(numbers.end(), point.begin(), point.end());
    add_input(semantic,
              source_of(ids.fresh_source(id + suffix), std::move(numbers), 2 * curve.width, params));
  };
  add_tangents("IN_TANGENT", "-arriving", curve.arriving);
  add_tangents("OUT_TANGENT", "-leaving", curve.leaving);
  animation.sampler().push_back(sampler);
  animation.channel().push_back(collada::channel_type("#" + *sampler.id(), target.path));
}

collada::animation_type& add_animation(ExportContext& context, const std::string& wanted_id) {
  auto& animations = only_library(context.root.library_animations()).animation();
  animations.push_back(std::make_unique<collada::animation_type>());
  animations.back().id(context.ids.fresh(wanted_id));
  return animations.back();
}

}  // namespace

std::string transform_sid(std::size_t step) { return fmt::format("transform-{}", step + 1); }

void add_transform(collada::node_type& node, const TransformStep& step, const std::string& sid) {
  const auto add = [&](auto& sequence, std::size_t member) {
    auto element = std::make_unique<typename std::remove_reference_t<decltype(sequence)>::value_type>();
    element->assign(step.numbers.begin(), step.numbers.end());
    if (!sid.empty()) element->sid(sid);
    sequence.push_back(std::move(element));
    node.content_order().emplace_back(member, sequence.size() - 1);
  };
  using Node = collada::node_type;
  switch (step.kind) {
    case TransformKind::lookat:
      return add(node.lookat(), Node::lookat_id);
    case TransformKind::matrix:
      return add(node.matrix(), Node::matrix_id);
    case TransformKind::rotate:
      return add(node.rotate(), Node::rotate_id);
    case TransformKind::scale:
      return add(node.scale(), Node::scale_id);
    case TransformKind::skew:
      return add(node.skew(), Node::skew_id);
    case TransformKind::translate:
      return add(node.translate(), Node::translate_id);
  }
}

/// In 1.5, each channel has an `<animation>`, which clips share. In 1.4.1 each clip has one, as assimp makes
/// a clip of each.
void add_clips(ExportContext& context, const Scene& scene, const NodePlan& plan,
               const ControllerLibrary& controllers) {
  std::map<std::pair<const Curve*, std::string>, std::string> shared;
  for (const Clip& clip : scene.clips) {
    if (clip.channels.empty()) continue;
    collada::animation_clip_type element;
    element.id(context.ids.claim(clip.source_element, clip.name.empty() ? "clip" : clip.name));
    const auto play = [&](const std::string& id) {
      element.instance_animation().push_back(collada::instance_with_extra_type("#" + id));
    };
    collada::animation_type* whole = nullptr;
    if (context.is_1_4) {
      whole = &add_animation(context, *element.id() + "-animation");
      whole->name(schema::legal_name(clip.name));
      play(*whole->id());
    }
    for (const Channel& channel : clip.channels) {
      const ChannelTarget target = target_of(scene, channel, plan, controllers);
      if (whole) {
        add_channel(*whole, *whole->id() + fmt::format("-{}", whole->channel().size() + 1), *channel.curve,
                    target, context.ids);
        continue;
      }
      std::string& id = shared[{channel.curve.get(), target.path}];
      if (id.empty()) {
        collada::animation_type& own = add_animation(context, fmt::format("animation-{}", shared.size()));
        id = *own.id();
        add_channel(own, id, *channel.curve, target, context.ids);
      }
      play(id);
    }
    element.name(xml_safe(clip.name));
    element.start(clip.start);
    element.end(clip.end);
    context.add_foreign_extras(clip.source_element, element.extra());
    only_library(context.root.library_animation_clips()).animation_clip().push_back(element);
  }
}

}  // namespace daekit::exporting
