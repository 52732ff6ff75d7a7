#include "live/recording.hpp"

#include "scene/nodes.hpp"

namespace daekit::live {

bool Recording::add_frame(Objects& objects, double time) {
  const Linkage& linkage = objects.purged();
  for (const LinkId link : linkage.links()) {
    const auto [entry, is_new] = tracks_.try_emplace(objects.id_of(link));
    Track& track = entry->second;
    if (is_new) track = {linkage.name(link), objects.id_of(linkage.carrier(link))};
    track.widgets.assign(linkage.widgets(link).begin(), linkage.widgets(link).end());
    const Pose pose = linkage.carrier_from_link(link);
    const std::size_t before = track.keys.size();
    if (is_new || !pose.isApprox(track.keys.back().pose)) {
      if (!is_new && track.keys.back().time < track.last_seen)
        track.keys.push_back({track.last_seen, track.keys.back().pose});
      track.keys.push_back({time, pose});
    }
    keys_ += track.keys.size() - before;
    track.last_seen = time;
  }
  end_ = time;
  return keys_ <= most_keys;
}

Scene Recording::scene(const Linkage& last) const {
  Scene scene;
  scene.linkage.meter = last.meter;
  scene.linkage.up_axis = last.up_axis;
  std::map<ObjectId, LinkId> links{{0, {}}};
  const std::function<LinkId(ObjectId)> link_of = [&](ObjectId object) {
    if (links.contains(object)) return links.at(object);
    const Track& track = tracks_.at(object);
    NewLink fresh{
        .name = track.name, .parent = link_of(track.parent), .ground_from_link = track.keys.front().pose};
    if (fresh.parent) fresh.joint.emplace().mobility_to_parent = track.keys.front().pose;
    const LinkId made = links[object] = scene.linkage.add_link(std::move(fresh));
    for (const Widget& widget : track.widgets) scene.linkage.add_widget(made, widget);
    return made;
  };
  for (const auto& [object, track] : tracks_) link_of(object);
  complete_nodes(scene);
  Clip& clip = scene.clips.emplace_back(Clip{"play", 0, end_});
  for (const auto& [object, track] : tracks_) {
    const LinkId link = links.at(object);
    const double born = track.keys.front().time;
    const bool is_ever_away = born > 0 || track.last_seen < end_;
    std::vector<TransformStep>& steps = scene.nodes[link.index].transforms;
    if (track.keys.size() > 1 || is_ever_away) steps = {matrix_step(track.keys.front().pose)};
    if (track.keys.size() > 1) {
      auto curve = std::make_shared<Curve>(Curve{16});
      for (const Key& key : track.keys) {
        curve->times.push_back(key.time);
        for (const double number : matrix_step(key.pose).numbers) curve->values.push_back(number);
      }
      clip.channels.push_back({link, Animated::transform, 0, {}, std::move(curve)});
    }
    if (!is_ever_away) continue;
    auto presence = std::make_shared<Curve>(Curve{3});
    const auto add_key = [&](double time, double size) {
      presence->times.push_back(time);
      presence->values.insert(presence->values.end(), 3, size);
      presence->interpolations.push_back(Interpolation::step);
    };
    if (born > 0) add_key(0, 0);
    add_key(born, 1);
    if (track.last_seen < end_) add_key(std::min(track.last_seen + 1 / frames_per_second, end_), 0);
    steps.push_back({TransformKind::scale, {1, 1, 1}});
    clip.channels.push_back({link, Animated::transform, 1, {}, std::move(presence)});
  }
  if (clip.channels.empty()) scene.clips.clear();
  return scene;
}

}  // namespace daekit::live
