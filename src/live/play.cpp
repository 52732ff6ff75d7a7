#include <fmt/format.h>

#include <daekit/live/play.hpp>
#include <ostream>

#include "diagnostics/codes/live.hpp"
#include "diagnostics/codes/solving.hpp"
#include "diagnostics/findings.hpp"
#include "formats/common/wording.hpp"
#include "live/events.hpp"
#include "live/recording.hpp"
#include "live/world_state.hpp"

namespace daekit {
namespace live {
namespace {

/// A line of a file of events. Its objects are looked up when its time has come.
struct Cue {
  double time;
  std::size_t line;
  std::string_view text;
};

std::vector<Cue> read_cues(std::string_view text, Reporter& reporter) {
  std::vector<Cue> cues;
  for (std::size_t line = 1; !text.empty(); ++line) {
    const std::string_view own = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(
        std::min(own.size() + (text.substr(own.size()).starts_with("\r\n") ? 2 : 1), text.size()));
    if (trim(own).empty()) continue;
    JsonFault fault;
    try {
      const std::optional<lods::Json> json = parse_json(own, fault);
      if (!json) refuse(fault.message);
      cues.push_back({on_the_clock(event_in(*json, nullptr).time), line, own});
    } catch (const std::invalid_argument& mistake) {
      reporter.add(codes::invalid_event, Location{{}, line, fault.place.column}, mistake.what());
    }
  }
  std::stable_sort(cues.begin(), cues.end(), [](const Cue& a, const Cue& b) { return a.time < b.time; });
  return cues;
}

std::string in_words(const Happening& happening, const Objects& objects) {
  const Event* event = happening.event;
  if (!event) {
    return fmt::format(
        "{}{}{}", happening.kind, happening.object ? ' ' + objects.path(*happening.object) : ":",
        happening.text.empty() ? "" : (happening.object ? " from " : " ") + std::string(happening.text));
  }
  std::string words = fmt::format("{} {}", to_string(event->type), objects.path(event->object.value_or(0)));
  if (!event->key.empty()) words += " key " + quote(event->key);
  if (!event->timer.empty()) words += " timer " + quote(event->timer);
  if (event->other) words += " with " + objects.path(*event->other);
  if (!happening.object) return words + ", unhandled";
  return happening.object == event->object ? words
                                           : words + ", handled by " + objects.path(*happening.object);
}

lods::Json as_entry(const Happening& happening, const Objects& objects, double time) {
  lods::Json entry = happening.event ? to_json(*happening.event, objects) : lods::Json::object();
  entry["time"] = time;
  entry["kind"] = happening.kind;
  if (happening.object) entry[happening.event ? "handler" : "object"] = objects.path(*happening.object);
  if (happening.kind == "message" || !happening.text.empty()) entry["text"] = happening.text;
  return entry;
}

class Player {
 public:
  Player(World& world, const PlayOptions& options, Reporter& reporter)
      : world_(world), options_(options), end_(on_the_clock(options.seconds)), reporter_(reporter) {}

  /// Nothing if the recording grew too long.
  std::optional<Scene> play(std::span<const Cue> cues) {
    for (const Cue& cue : cues) {
      if (cue.time > end_) {
        reporter_.add(Severity::warning, codes::invalid_event, Location{{}, cue.line, 1},
                      "this event, and any later one, comes after the end", "Play for longer.");
        break;
      }
      record_before(cue.time);
      world_.advance(cue.time);
      send(cue);
    }
    record_before(end_);
    world_.advance(end_);
    record(end_);
    world_.end();
    if (is_too_long_) return std::nullopt;
    return options_.records ? recording_.scene(world_.linkage()) : Scene();
  }

 private:
  void send(const Cue& cue) {
    std::optional<Event> event;
    try {
      event = event_in(lods::Json::parse(cue.text), &World::State::of(world_).objects);
    } catch (const std::invalid_argument& mistake) {
      reporter_.add(codes::invalid_event, Location{{}, cue.line, 1}, mistake.what(),
                    "'daekit tree FILE' shows the links.");
    }
    if (event) world_.send(std::move(*event));
  }

  void record(double time) {
    if (options_.records && !is_too_long_)
      is_too_long_ = !recording_.add_frame(World::State::of(world_).objects, time);
  }

  void record_before(double time) {
    for (; options_.records && !is_too_long_; ++frame_) {
      const double moment = on_the_clock(static_cast<double>(frame_) / Recording::frames_per_second);
      if (moment >= time) return;
      world_.advance(moment);
      record(moment);
    }
  }

  World& world_;
  const PlayOptions& options_;
  double end_;
  Reporter& reporter_;
  Recording recording_;
  std::uint64_t frame_ = 0;
  bool is_too_long_ = false;
};

}  // namespace
}  // namespace live

Result<Scene> play(World& world, const PlayOptions& options, std::ostream& log) {
  if (!(options.seconds >= 0 && options.seconds <= 86'400))
    live::refuse("daekit: a play takes from 0 to 86,400 seconds");
  World::State& state = World::State::of(world);
  const Context& context = state.files->context();
  Diagnostics of_events;
  const ParsedFile events{open_text(options.events.value_or(Input::memory("\n")), context, of_events)};
  Reporter faults;
  const std::vector<live::Cue> cues = live::read_cues(events.source ? events.source->text() : "", faults);

  constexpr auto lines = JsonWriter::Layout::lines;
  JsonWriter json(log);
  if (options.json) json.object(lines).field("format_version", 1).key("log").array(lines);
  state.on_happening = [&](const live::Happening& happening) {
    if (happening.event && happening.event->type == EventType::timeout && !options.logs_timeouts) return;
    if (options.json) {
      lods::write_value(json, live::as_entry(happening, state.objects, state.time));
    } else {
      log << fmt::format("{:8.3f}  {}\n", state.time, printable(live::in_words(happening, state.objects)));
    }
  };
  const std::unique_ptr<World::State, void (*)(World::State*)> guard(
      &state, [](World::State* logged) { logged->on_happening = nullptr; });
  const bool can_start = events.source && !faults.has_errors();
  std::optional<Scene> motion = can_start ? live::Player(world, options, faults).play(cues) : std::nullopt;
  const lods::Objects objects = options.json ? state.describe([&](ObjectId object) {
    return lods::mesh_uri(state.files->name(), state.objects.path(object));
  })
                                             : lods::Objects();

  Diagnostics found = options.diagnostics;
  merge(of_events, faults.take());
  for (const Diagnostics& more : {in_order(std::move(of_events), events), world.take_diagnostics()})
    found.insert(found.end(), more.begin(), more.end());
  if (can_start && !motion)
    found.push_back(
        make_diagnostic(Severity::error, codes::invalid_request, {},
                        "the motion has more than " + grouped_count(live::Recording::most_keys, "key"),
                        "Play for a shorter time."));
  if (options.json) {
    lods::write_object_list(json.end(), world.linkage().meter, world.linkage().up_axis, objects);
    json.field("diagnostics", std::span(found)).end();
    log << '\n';
  }
  return {std::move(motion), std::move(found)};
}

}  // namespace daekit
