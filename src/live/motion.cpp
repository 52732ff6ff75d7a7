#include "live/motion.hpp"

namespace daekit::live {

std::vector<Event> Collisions::update(const Objects& objects, const std::function<bool(ObjectId)>& listens) {
  if (std::exchange(solids_edit_, objects.edits().solids) != solids_edit_) {
    solids_ = {};
    // A world holds many models, so the shapes of one say nothing of the others.
    search_.emplace(objects.linkage(), solids_, true);
  }
  Touching now;
  const auto matters = [&](LinkId link) { return listens(objects.id_of(link)); };
  for (const Contact& contact : search_.value().find(world_poses(objects.linkage()), matters))
    now[{objects.id_of(contact.first), objects.id_of(contact.second)}] = contact.point;
  return change_to(std::move(now));
}

std::vector<Event> Collisions::release(ObjectId object) {
  Touching now = touching_;
  std::erase_if(
      now, [&](const auto& entry) { return entry.first.first == object || entry.first.second == object; });
  return change_to(std::move(now));
}

std::vector<Event> Collisions::change_to(Touching now) {
  std::vector<Event> events;
  const auto add_difference = [&](const Touching& these, const Touching& without, EventType type) {
    for (const auto& [pair, point] : these) {
      if (without.contains(pair)) continue;
      events.push_back({.type = type, .object = pair.first, .point = point, .other = pair.second});
      events.push_back({.type = type, .object = pair.second, .point = point, .other = pair.first});
    }
  };
  add_difference(touching_, now, EventType::collision_out);
  add_difference(now, touching_, EventType::collision_in);
  touching_ = std::move(now);
  return events;
}

void Velocities::note(const Objects& objects, double time) {
  if (steps_.size() > objects.linkage().links().size())
    std::erase_if(steps_, [&](const auto& entry) { return !objects.exists(entry.first); });
  const Poses poses = world_poses(objects.linkage());
  for (const LinkId link : objects.linkage().links()) {
    const Pose& pose = poses[link];
    Step& step = steps_.try_emplace(objects.id_of(link), Step{pose, pose, time, time}).first->second;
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
