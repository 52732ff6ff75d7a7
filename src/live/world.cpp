#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "live/world_state.hpp"
#include "support/text.hpp"

namespace daekit {

World::State::State(std::unique_ptr<live::ModelFiles> model_files, Linkage linkage,
                    const WorldOptions& options)
    : files(std::move(model_files)),
      objects(std::move(linkage)),
      scripts(*this, options.load.recipe.seed),
      on_message_(options.on_message) {
  awaken(0);
}

void World::State::awaken(ObjectId top) {
  const std::vector<ObjectId> fresh = objects.subtree(top);
  for (const ObjectId object : fresh) scripts.attach(object);
  waiting_.emplace_back([this, fresh] {
    for (const ObjectId object : fresh) scripts.start(object);
    for (const ObjectId object : fresh) {
      if (handlers_.contains({EventType::world_in, object})) deliver({EventType::world_in, object});
    }
  });
}

void World::State::bid_farewell(ObjectId top) {
  std::vector<ObjectId> leaving = objects.subtree(top);
  std::reverse(leaving.begin(), leaving.end());
  for (const ObjectId object : leaving) {
    if (handlers_.contains({EventType::world_out, object})) deliver({EventType::world_out, object});
  }
}

std::vector<const behaviour::Definition*> World::State::definitions_of(ObjectId object) const {
  const LinkId link = objects.link_of(object);
  return files->definitions((link ? objects.linkage()[link].behaviours : objects.linkage().behaviours).get());
}

bool World::State::is_heard(EventType type) const {
  const auto first = handlers_.lower_bound({type, 0});
  return first != handlers_.end() && first->first.first == type;
}

std::optional<ObjectId> World::State::listener(ObjectId object, EventType type) const {
  if (!is_heard(type)) return std::nullopt;
  for (LinkId link = objects.link_of(object);; link = objects.linkage().carrier(link)) {
    if (handlers_.contains({type, objects.id_of(link)})) return objects.id_of(link);
    if (!link) return std::nullopt;
  }
}

void World::State::add_handler(ObjectId object, EventType type, Handler handler) {
  handlers_[{type, object}].push_back(std::move(handler));
  if (type == EventType::collision_in || type == EventType::collision_out) objects.disturb(object);
}

void World::State::deliver(Event event) {
  if (!event.object) {
    std::vector<ObjectId> owners;
    for (const auto& [key, list] : handlers_) {
      if (key.first == event.type) owners.push_back(key.second);
    }
    if (owners.empty()) owners.push_back(0);
    for (const ObjectId owner : owners) {
      event.object = owner;
      deliver(event);
    }
    return;
  }
  if (!objects.exists(*event.object) || !objects.exists(event.other.value_or(0))) return;
  event.time = time;
  if (event.type == EventType::world_in || event.type == EventType::world_out) event.world = files->name();
  const std::optional<ObjectId> owner = listener(*event.object, event.type);
  note({"event", owner, {}, &event});
  if (!owner) return;
  ++handled;
  for (const Handler& handler : std::vector(handlers_.at({event.type, *owner}))) handler(*owner, event);
}

void World::State::follow_motion() {
  const live::Moved moved = objects.take_moved();
  velocities_.note(moved, time);
  if (!is_heard(EventType::collision_in) && !is_heard(EventType::collision_out))
    return collisions_.lose_track();
  if (collision_engine() == nullptr)
    return scripts.report_once(
        make_diagnostic(Severity::error, codes::feature_not_built, {},
                        "this build of daekit finds no contacts, so nothing collides"));
  const auto listens = [this](ObjectId object) {
    return listener(object, EventType::collision_in) || listener(object, EventType::collision_out);
  };
  for (const Event& event : collisions_.update(objects, moved, listens))
    waiting_.emplace_back([this, event] { deliver(event); });
}

void World::State::settle() {
  if (is_settling_ || has_ended_) return;
  const std::unique_ptr<bool, void (*)(bool*)> guard(&(is_settling_ = true),
                                                     [](bool* flag) { *flag = false; });
  // Handlers of collisions may part and join objects for ever. What is left waits for the next moment.
  constexpr int most_rounds = 4;
  loads_in_a_row_ = 0;
  for (int round = 0; round == 0 || !waiting_.empty(); ++round) {
    while (!waiting_.empty() && !has_ended_) {
      const std::function<void()> work = std::move(waiting_.front());
      waiting_.pop_front();
      work();
    }
    if (has_ended_) return;
    if (round < most_rounds) follow_motion();
  }
}

void World::State::send(Event event) {
  for (const auto& object : {event.object, event.other})
    static_cast<void>(objects.link_of(object.value_or(0)));
  settle();
  if (!has_ended_) waiting_.emplace_back([this, event = std::move(event)] { deliver(event); });
  settle();
}

void World::State::advance(double until, const std::function<bool()>& pauses) {
  if (!std::isfinite(until) || is_settling_)
    live::refuse("daekit: time must be finite, and cannot pass in a handler");
  until = live::on_the_clock(until);
  settle();
  while (const std::optional<Event> timeout = has_ended_ ? std::nullopt : timers.take_due(until)) {
    files->context().check_stop();
    time = timeout->time;
    send(*timeout);
    if (pauses && pauses()) return;
  }
  time = std::max(time, until);
}

void World::State::end() {
  if (has_ended_) return;
  waiting_.emplace_back([this] {
    bid_farewell(0);
    has_ended_ = true;
  });
  settle();
}

void World::State::note(const live::Happening& happening) const {
  if (on_happening) on_happening(happening);
  if (on_message_ && happening.kind == "message") on_message_(happening.text);
}

void World::State::set_material(ObjectId object, const MaterialChange& change) {
  objects.set_material(object, change);
  note({"paint", object});
}

ObjectId World::State::load(const std::string& path, std::size_t from, ObjectId parent,
                            const Pose& parent_from_object) {
  if (++loads_in_a_row_ > 1000) live::refuse("one event may lead to 1,000 loads");
  const Linkage& part = files->load(path, from);
  if (objects.count() + part.links().size() >= files->most_links())
    live::refuse(fmt::format("the world would have more than {}", counted(files->most_links(), "link")));
  const ObjectId made =
      objects.add(part, std::filesystem::path(path).stem().string(), parent, parent_from_object);
  awaken(made);
  note({"load", made, path});
  return made;
}

void World::State::remove(ObjectId object) {
  if (!objects.link_of(object)) live::refuse("the scene itself cannot be deleted");
  if (!leaving_.insert(object).second) return;
  waiting_.emplace_back([this, object] {
    if (objects.exists(object)) {
      for (const ObjectId below : objects.subtree(object)) {
        for (const Event& event : collisions_.release(below)) deliver(event);
      }
      bid_farewell(object);
      note({"delete", object});
      for (const ObjectId below : objects.subtree(object)) {
        timers.cancel_all(below);
        scripts.forget(below);
        velocities_.forget(below);
        for (std::size_t type = 0; type < behaviour::event_names.size(); ++type)
          handlers_.erase({static_cast<EventType>(type), below});
      }
      collisions_.forget(objects, object);
      objects.remove(object);
      if (is_linkage_lent) objects.purged();
    }
    leaving_.erase(object);
  });
}

lods::Objects World::State::describe(const std::function<std::string(ObjectId)>& mesh_uri) {
  lods::Objects described =
      describer_.describe({objects.purged(), [&](LinkId link) { return objects.id_of(link); },
                           [&](LinkId link) { return mesh_uri(objects.id_of(link)); },
                           [&](LinkId link) { return velocities_.of(objects.id_of(link), time); }});
  for (auto& [object, interfaces] : described) {
    lods::Json events = lods::Json::array();
    for (std::size_t type = 0; type < behaviour::event_names.size(); ++type) {
      if (listener(object, static_cast<EventType>(type))) events.push_back(behaviour::event_names.at(type));
    }
    lods::Json state = scripts.describe_state(object);
    if (!events.empty() || !state.empty()) interfaces["scripting"]["events"] = std::move(events);
    if (!state.empty()) interfaces["scripting"]["state"] = std::move(state);
  }
  return described;
}

namespace {

/// A monitor's request to stop becomes a finding.
template <class Work>
void unless_stopped(World::State& state, Work work) {
  try {
    work();
  } catch (const Cancelled&) {
    state.scripts.report_once(cancellation({}));
  }
}

}  // namespace

Result<World> World::open(const Input& input, const WorldOptions& options) {
  return unless_cancelled(input.name, [&]() -> Result<World> {
    auto files = std::make_unique<live::ModelFiles>(options);
    Diagnostics found;
    std::optional<Linkage> linkage = files->open(input, found);
    if (!linkage) return {std::nullopt, std::move(found)};
    return {World(std::make_unique<State>(std::move(files), std::move(*linkage), options)), std::move(found)};
  });
}

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::on(ObjectId object, EventType type, Handler handler) {
  static_cast<void>(state_->objects.link_of(object));
  state_->add_handler(object, type, std::move(handler));
}

void World::send(Event event) {
  unless_stopped(*state_, [&] { state_->send(std::move(event)); });
}

void World::advance(double time) {
  unless_stopped(*state_, [&] { state_->advance(time); });
}

void World::end() {
  unless_stopped(*state_, [&] { state_->end(); });
}

Diagnostics World::take_diagnostics() { return state_->scripts.take_diagnostics(); }
double World::time() const { return state_->time; }

const Linkage& World::linkage() const {
  state_->is_linkage_lent = true;
  return state_->objects.purged();
}

LinkId World::link_of(ObjectId object) const {
  state_->objects.purged();
  return state_->objects.link_of(object);
}

std::optional<ObjectId> World::find(std::string_view name, ObjectId from) const {
  return state_->objects.find(name, from);
}

bool World::set_joint(DofId dof, double value) { return state_->objects.set_joint(dof, value); }

bool World::set_pose(ObjectId object, const Pose& parent_from_object) {
  return state_->objects.set_pose(object, parent_from_object);
}

void World::set_material(ObjectId object, const MaterialChange& change) {
  state_->set_material(object, change);
}

void World::set_timer(ObjectId object, const std::string& name, double seconds, bool repeats) {
  static_cast<void>(state_->objects.link_of(object));
  state_->timers.set(object, name, time(), seconds, repeats);
}

}  // namespace daekit
