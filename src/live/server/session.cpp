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

void add_message(Snapshot& snapshot, const Happening& happening, double time) {
  if (happening.kind != "message") return;
  if (snapshot.last_messages.size() == most_kept) snapshot.last_messages.pop_front();
  snapshot.last_messages.push_back(
      std::make_shared<const std::string>(lods::to_text({{"time", time}, {"text", happening.text}})));
  ++snapshot.message_count;
}

}  // namespace

Session::Session(std::filesystem::path file, const ServeOptions& options)
    : file_(std::move(file)), options_(options) {}

std::vector<std::filesystem::path> Session::watched() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::filesystem::path> files = faulty_files_;
  files.push_back(file_);
  if (!model_.world) return files;
  const std::vector<std::filesystem::path> read = model_.world->files->context().protect.inputs->paths();
  files.insert(files.end(), read.begin(), read.end());
  return files;
}

Result<ServedModel> Session::open(WorldOptions& options) const {
  options.read.protect.inputs = std::make_shared<FilesRead>();
  Result<ServedModel> opened = open_served(file_, options);
  if (const std::shared_ptr<FilesRead>& shared = options_.world.read.protect.inputs) {
    for (const std::filesystem::path& read : options.read.protect.inputs->paths()) shared->add(read);
  }
  return opened;
}

Diagnostics Session::reopen() {
  const std::scoped_lock opening(opening_);
  WorldOptions options = options_.world;
  if (model_.form) options.load.recipe = still_offered(file_, options.read, model_.form->choice);
  Result<ServedModel> opened = open(options);
  Diagnostics found = opened.diagnostics();
  const std::scoped_lock lock(mutex_);
  if (opened && begin(std::move(*opened), found)) {
    tweaks_.clear();
    return std::move(opened).diagnostics();
  }
  if (!model_.world) return found;
  faulty_files_.clear();
  // A folder changes when a file that was missing comes.
  for (const std::filesystem::path& read : options.read.protect.inputs->paths())
    faulty_files_.insert(faulty_files_.end(), {read, read.parent_path()});
  file_faults_ = found;
  next_.diagnostics = nullptr;
  tell(found);
  return found;
}

Diagnostics Session::rebuild(const lods::Json& request) {
  const std::scoped_lock opening(opening_);
  if (!model_.form) refuse("the file holds no recipe");
  WorldOptions options = options_.world;
  options.load.recipe = amended(model_.form->choice, request);
  Result<ServedModel> opened = open(options);
  if (!opened) return std::move(opened).diagnostics();
  const std::scoped_lock lock(mutex_);
  auto tweaks = tweaks_;
  std::erase_if(tweaks, [&](const auto& tweak) {
    try {
      Objects& objects = opened->world->objects;
      objects.set_joint(objects.find_dof(tweak.first, 0), tweak.second);
      return false;
    } catch (const std::invalid_argument&) {
      return true;
    }
  });
  if (Diagnostics found = opened.diagnostics(); !begin(std::move(*opened), found)) return found;
  tweaks_ = std::move(tweaks);
  return std::move(opened).diagnostics();
}

bool Session::begin(ServedModel model, Diagnostics& found) {
  World::State& world = *model.world;
  Snapshot first{.world = next_.world + 1,
                 .revision = next_.revision,
                 .meter = world.objects.linkage().meter,
                 .up_axis = world.objects.linkage().up_axis,
                 .form = model.form};
  world.on_happening = [&](const Happening& happening) { add_message(first, happening, world.time); };
  world.settle();
  for (const ObjectId object : world.objects.subtree(0)) world.scripts.check_handlers(object);
  const Diagnostics of_start = world.scripts.take_diagnostics();
  found.insert(found.end(), of_start.begin(), of_start.end());
  if (has_errors(of_start) && has_started_well_) return false;

  if (model_.world) {
    model_.world->end();
    collect_diagnostics();
  }
  model_ = std::move(model);
  next_ = std::move(first);
  world.on_happening = [this, &world](const Happening& happening) {
    add_message(next_, happening, world.time);
  };
  has_started_well_ = !has_errors(of_start);
  seen_changes_ = seen_solids_ = 0;
  faulty_files_.clear();
  file_faults_.clear();
  findings_ = found;
  tell(found);
  return true;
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
  const std::scoped_lock lock(latest_mutex_);
  latest_ = std::move(made);
}

void Session::tick(double seconds) {
  const std::scoped_lock lock(mutex_);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
  model_.world->advance(model_.world->time + seconds,
                        [&] { return std::chrono::steady_clock::now() > deadline; });
  collect_diagnostics();
  if (subscribers_ > 0) refresh();
}

void Session::end() {
  const std::scoped_lock lock(mutex_);
  model_.world->end();
  refresh();
}

lods::Json Session::tweak(const lods::Json& request) {
  allow_only(request, "label oid path value");
  if (!request.value("value", lods::Json()).is_number()) refuse("'value' must be a number");
  const std::scoped_lock lock(mutex_);
  Objects& objects = model_.world->objects;
  objects.purged();
  const DofId dof = tweaker_in(request, objects);
  const MoveOutcome outcome = objects.move_joint(dof, request["value"].get<double>());
  const double value = objects.linkage()[dof].value;
  const std::string label = dof_name(objects.linkage(), dof, objects.linkage().path(dof.joint));
  std::erase_if(tweaks_, [&](const auto& tweak) { return tweak.first == label; });
  tweaks_.emplace_back(label, value);
  model_.world->settle();
  lods::Json answer{{"label", label}, {"value", value}, {"arrived", outcome == MoveOutcome::arrived}};
  if (outcome != MoveOutcome::arrived)
    answer["stop"] = std::array{"", "blocked", "singular", "far"}.at(static_cast<std::size_t>(outcome));
  return answer;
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

std::shared_ptr<const Snapshot> Session::latest() {
  const std::scoped_lock lock(latest_mutex_);
  return latest_;
}

std::shared_ptr<void> Session::subscribe(int most) {
  const std::shared_ptr<void> seat(&subscribers_, [](std::atomic<int>* count) { --*count; });
  return ++subscribers_ > most ? nullptr : seat;
}

Portrait Session::portrait() {
  const std::scoped_lock lock(mutex_);
  refresh();
  Objects& objects = model_.world->objects;
  Portrait made{objects.purged(), {}, latest_};
  for (const LinkId link : made.linkage.links()) made.ids.push_back(objects.id_of(link));
  return made;
}

}  // namespace daekit::live
