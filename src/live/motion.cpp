#include "live/motion.hpp"

namespace daekit::live {

bool Collisions::catch_up(const Objects& objects) {
  if (search_ && (layout_ != objects.edits().layout || !search_->extend(objects.linkage()))) lose_track();
  return search_.has_value();
}

std::vector<Event> Collisions::update(Objects& objects, const Moved& moved,
                                      const std::function<bool(ObjectId)>& listens) {
  Moved all;
  if (!catch_up(objects)) {
    solids_ = {};
    boxes_ = {};
    // A world holds many models, so the shapes of one say nothing of the others.
    search_.emplace(objects.purged(), solids_, true);
    layout_ = objects.edits().layout;
    objects.disturb(0);
    all = objects.take_moved();
  }
  const Moved& placed = all.empty() ? moved : all;
  Touching before;
  std::vector<Eigen::AlignedBox3d> boxes;
  for (const auto& [object, pose] : placed) {
    boxes_.put(object, boxes.emplace_back(search_.value().place(objects.link_of(object), pose)));
    add_pairs_of(object, before);
  }
  std::set<LinkId> near;
  for (const Eigen::AlignedBox3d& box : boxes) {
    for (const std::uint64_t object : boxes_.meeting(box))
      near.insert(objects.link_of(static_cast<ObjectId>(object)));
  }
  const auto matter = [&](LinkId one, LinkId other) {
    const std::array pair{objects.id_of(one), objects.id_of(other)};
    return (placed.contains(pair[0]) || placed.contains(pair[1])) && (listens(pair[0]) || listens(pair[1]));
  };
  Touching now;
  for (const Contact& contact : search_.value().find_among(std::vector(near.begin(), near.end()), matter))
    now[{objects.id_of(contact.first), objects.id_of(contact.second)}] = contact.point;
  return replace(before, now);
}

std::vector<Event> Collisions::release(ObjectId object) {
  Touching before;
  add_pairs_of(object, before);
  return replace(before, {});
}

void Collisions::forget(const Objects& objects, ObjectId top) {
  if (!catch_up(objects)) return;
  std::vector<LinkId> links;
  for (const ObjectId object : objects.subtree(top)) {
    links.push_back(objects.link_of(object));
    boxes_.put(object, {});
  }
  if (!search_.value().drop(links)) lose_track();
}

void Collisions::add_pairs_of(ObjectId object, Touching& pairs) const {
  for (auto entry = touching_.lower_bound({object, 0});
       entry != touching_.end() && entry->first.first == object; ++entry)
    pairs.emplace(std::minmax({object, entry->first.second}), entry->second);
}

std::vector<Event> Collisions::replace(const Touching& before, const Touching& now) {
  std::vector<Event> events;
  for (const auto& [pair, point] : before) {
    if (now.contains(pair)) continue;
    for (const auto& [one, other] : {pair, std::pair(pair.second, pair.first)}) {
      events.push_back({.type = EventType::collision_out, .object = one, .point = point, .other = other});
      touching_.erase({one, other});
    }
  }
  for (const auto& [pair, point] : now) {
    for (const auto& [one, other] : {pair, std::pair(pair.second, pair.first)}) {
      if (touching_.insert_or_assign({one, other}, point).second)
        events.push_back({.type = EventType::collision_in, .object = one, .point = point, .other = other});
    }
  }
  return events;
}

void Velocities::note(const Moved& moved, double time) {
  for (const auto& [object, pose] : moved) {
    Step& step = steps_.try_emplace(object, Step{pose, pose, time, time}).first->second;
    if (pose.isApprox(step.to)) continue;
    if (time > step.end) step = {step.to, pose, std::max(step.end, time - longest_step), time};
    step.to = pose;
  }
}

Vector6d Velocities::of(ObjectId object, double time) const {
  const auto found = steps_.find(object);
  if (found == steps_.end()) return Vector6d::Zero();
  const Step& step = found->second;
  if (step.end == step.start || time > step.end + longest_step) return Vector6d::Zero();
  Vector6d change = to_components(step.to * step.from.inverse());
  change.head<3>() = step.to.translation() - step.from.translation();
  return change / (step.end - step.start);
}

}  // namespace daekit::live
