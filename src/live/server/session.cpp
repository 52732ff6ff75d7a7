#include "live/server/session.hpp"

#include <fmt/format.h>

#include <daekit/diagnostics/render.hpp>

#include "linkage/internal/dofs.hpp"
#include "live/events.hpp"

namespace daekit::live {
namespace {

constexpr std::size_t most_kept = 200;  ///< Of messages, and of diagnostics.

DofId tweaker_in(const lods::Json& request, const Objects& objects) {
  const Linkage& linkage = objects.linkage();
  const lods::Json label = request.value("label", lods::Json());
  const lods::Json path = request.value("path", lods::Json());
  DofId dof;
  if (label.is_string()) {
    dof = objects.find_dof(label.get<std::string>(), 0);
  } else if (!request.contains("oid") || !path.is_array()) {
    refuse("a tweaker is named by its 'label', or by an 'oid' and a 'path'");
  } else if (const LinkId link = objects.link_of(object_in(request["oid"], objects))) {
    const std::vector<DofId> dofs = lods::articulation_of(linkage, link, {});
    for (std::size_t place = 0; place < dofs.size(); ++place) {
      if (path == lods::Json{lods::values_path[0], lods::values_path[1], place}) dof = dofs[place];
    }
  }
  if (!dof.joint || !lods::has_tweaker(linkage, dof))
    refuse("there is no such tweaker; root.interactions lists them");
  return dof;
}

}  // namespace

Session::Session(std::filesystem::path file, const ServeOptions& options)
    : file_(std::move(file)), options_(options) {}

Diagnostics Session::reopen() {
  const std::scoped_lock opening(opening_);
  WorldOptions options = options_.world;
  if (model_.form) options.load.recipe = still_offered(file_, options.read, model_.form->choice);
  Result<ServedModel> opened = open_served(file_, options);
  const std::scoped_lock lock(mutex_);
  if (opened) {
    tweaks_.clear();
    begin(std::move(*opened), opened.diagnostics());
  } else if (model_.world) {
    file_faults_ = opened.diagnostics();
    next_.diagnostics = nullptr;
    tell(file_faults_);
  }
  return std::move(opened).diagnostics();
}

Diagnostics Session::rebuild(const lods::Json& request) {
  const std::scoped_lock opening(opening_);
  if (!model_.form) refuse("the file holds no recipe");
  WorldOptions options = options_.world;
  options.load.recipe = amended(model_.form->choice, request);
  Result<ServedModel> opened = open_served(file_, options);
  if (!opened) return std::move(opened).diagnostics();
  const std::scoped_lock lock(mutex_);
  std::erase_if(tweaks_, [&](const auto& tweak) {
    try {
      Objects& objects = opened->world->objects;
      objects.set_joint(objects.find_dof(tweak.first, 0), tweak.second);
      return false;
    } catch (const std::invalid_argument&) {
      return true;
    }
  });
  begin(std::move(*opened), opened.diagnostics());
  return std::move(opened).diagnostics();
}

void Session::begin(ServedModel model, const Diagnostics& found) {
  if (model_.world) {
    model_.world->end();
    collect_diagnostics();
  }
  model_ = std::move(model);
  World::State& world = *model_.world;
  const Linkage& linkage = world.objects.linkage();
  next_ = {.world = next_.world + 1,
           .revision = next_.revision,
           .meter = linkage.meter,
           .up_axis = linkage.up_axis,
           .form = model_.form};
  seen_changes_ = seen_solids_ = 0;
  file_faults_.clear();
  findings_ = found;
  tell(found);
  world.on_happening = [this, &world](const Happening& happening) {
    if (happening.kind != "message") return;
    if (next_.last_messages.size() == most_kept) next_.last_messages.pop_front();
    next_.last_messages.push_back(
        std::make_shared<const std::string>(lods::to_text({{"time", world.time}, {"text", happening.text}})));
    ++next_.message_count;
  };
  world.settle();
}

void Session::tell(std::span<const Diagnostic> diagnostics) const {
  if (options_.on_diagnostics && !diagnostics.empty()) options_.on_diagnostics(diagnostics);
}

void Session::report(std::span<const Diagnostic> diagnostics) {
  const std::scoped_lock lock(mutex_);
  tell(diagnostics);
}

void Session::collect_diagnostics() {
  const Diagnostics found = model_.world->scripts.take_diagnostics();
  if (found.empty()) return;
  tell(found);
  findings_.insert(findings_.end(), found.begin(), found.end());
  // What scripts print makes room for later findings.
  for (auto old = findings_.begin(); old != findings_.end() && findings_.size() > most_kept;)
    old = old->severity == Severity::note ? findings_.erase(old) : old + 1;
  next_.diagnostics = nullptr;
}

void Session::refresh() {
  World::State& world = *model_.world;
  collect_diagnostics();
  const std::uint64_t changes = world.objects.edits().any + world.handled;
  const bool has_changed = std::exchange(seen_changes_, changes) != changes;
  const bool comes_to_rest = latest_ && latest_->time <= rest_time_ && world.time > rest_time_;
  if (!has_changed && !comes_to_rest && next_.diagnostics) return;
  if (has_changed) rest_time_ = world.time + Velocities::longest_step;
  if (std::exchange(seen_solids_, world.objects.edits().solids) != seen_solids_) ++next_.revision;
  if (!next_.diagnostics) {
    Diagnostics all = file_faults_;
    all.insert(all.end(), findings_.begin(), findings_.end());
    std::stable_partition(all.begin(), all.end(),
                          [](const Diagnostic& one) { return one.severity == Severity::error; });
    all.resize(std::min(all.size(), most_kept));
    next_.diagnostics =
        std::make_shared<const std::string>(lods::to_text(lods::Json::parse(render_json(all))));
  }
  next_.time = world.time;
  auto made = std::make_shared<Snapshot>(next_);
  made->objects = world.describe([](ObjectId object) { return fmt::format("meshes/{}.glb", object); });
  latest_ = std::move(made);
  changed_.notify_all();
}

void Session::tick(double seconds) {
  const std::scoped_lock lock(mutex_);
  model_.world->advance(model_.world->time + seconds);
  collect_diagnostics();
  if (awaiting_ > 0) refresh();
}

void Session::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

void Session::end() {
  const std::scoped_lock lock(mutex_);
  model_.world->end();
  collect_diagnostics();
}

lods::Json Session::tweak(const lods::Json& request) {
  allow_only(request, "label oid path value");
  if (!request.value("value", lods::Json()).is_number()) refuse("'value' must be a number");
  const std::scoped_lock lock(mutex_);
  Objects& objects = model_.world->objects;
  const DofId dof = tweaker_in(request, objects);
  const bool has_arrived = objects.set_joint(dof, request["value"].get<double>());
  const double value = objects.linkage()[dof].value;
  const std::string label = dof_name(objects.linkage(), dof, objects.linkage().path(dof.joint));
  std::erase_if(tweaks_, [&](const auto& tweak) { return tweak.first == label; });
  tweaks_.emplace_back(label, value);
  model_.world->settle();
  return {{"label", label}, {"value", value}, {"arrived", has_arrived}};
}

lods::Json Session::send(const lods::Json& request) {
  const std::scoped_lock lock(mutex_);
  World::State& world = *model_.world;
  const std::uint64_t before = world.handled;
  world.send(event_in(request, &world.objects));
  return {{"handled", world.handled > before}};
}

std::shared_ptr<const Snapshot> Session::snapshot() {
  const std::scoped_lock lock(mutex_);
  refresh();
  return latest_;
}

std::shared_ptr<const Snapshot> Session::after(const Snapshot* seen) {
  std::unique_lock lock(mutex_);
  if (seen == nullptr) refresh();
  ++awaiting_;
  changed_.wait_for(lock, std::chrono::seconds(1), [&] { return is_closed_ || latest_.get() != seen; });
  --awaiting_;
  return is_closed_ ? nullptr : latest_;
}

Portrait Session::portrait() {
  const std::scoped_lock lock(mutex_);
  refresh();
  const Objects& objects = model_.world->objects;
  Portrait made{objects.linkage(), {}, latest_};
  for (const LinkId link : made.linkage.links()) made.ids.push_back(objects.id_of(link));
  return made;
}

}  // namespace daekit::live
