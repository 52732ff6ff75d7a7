#include "live/scripts.hpp"

#include "diagnostics/codes/scripts.hpp"
#include "live/questions.hpp"
#include "live/world_state.hpp"

namespace daekit {

namespace live {

std::string_view embedded_objects();  ///< Defined by embed.py.

namespace {

/// As `host.handle` in objects.lua takes it.
AtlasValue to_value(const Event& event) {
  AtlasValue::List modifiers;
  for (const bool is_down :
       {event.modifiers.shift, event.modifiers.control, event.modifiers.alt, event.modifiers.meta})
    modifiers.push_back({std::int64_t{is_down}});
  AtlasValue::Map map{{"type", {std::string(to_string(event.type))}},
                      {"object", {std::int64_t{event.object.value_or(0)}}},
                      {"time", {event.time}},
                      {"modifiers", {std::move(modifiers)}}};
  if (!event.key.empty()) map.push_back({"key", {event.key}});
  if (event.button != 0) map.push_back({"button", {std::int64_t{event.button}}});
  if (event.point) map.emplace_back("point", list_of({event.point->data(), 3}));
  if (event.other) map.push_back({"other", {std::int64_t{*event.other}}});
  if (!event.world.empty()) map.push_back({"world", {event.world}});
  if (event.type == EventType::timeout) map.push_back({"timer", {event.timer}});
  return {std::move(map)};
}

/// Located only if its finding is listed.
struct PrintingLine {
  const ModelFiles& files;
  script::Line line;
};

Location locate(const PrintingLine& place) { return place.files.locate(place.line); }

}  // namespace

void Scripts::attempt(ObjectId object, script::Line place,
                      const std::function<void(script::Sandbox&)>& work) {
  if (silenced_.contains(object)) return;
  budget_ = {};
  if (!sandbox_) {
    sandbox_.emplace(
        budget_, world_.files->context(), seed_, [this](script::Line line, std::string_view text) {
          reporter_.add(codes::script_output, PrintingLine{*world_.files, line}, script::printed(text));
        });
    sandbox_->extend(live::embedded_objects(), [this](std::string_view question, auto arguments) {
      return answer(world_, running_file_, question, arguments);
    });
  }
  running_file_ = place.file;
  try {
    work(*sandbox_);
  } catch (script::Failure& failure) {
    if (failure.line > 0) place = {failure.line, failure.file};
    if (failure.is_past_limit) {
      failure.message += "; the scripts of " + quote(world_.objects.path(object)) + " are switched off";
      silenced_.insert(object);
      world_.timers.cancel_all(object);
      sandbox_->recover(object);
    }
    report_once(script::describe(failure, codes::script_error, world_.files->locate(place)));
  }
}

void Scripts::attach(ObjectId object) {
  for (const behaviour::Definition* definition : world_.definitions_of(object)) {
    const std::size_t file = world_.files->index_of(definition->element->tree().file);
    for (const behaviour::Handler& handler : definition->handlers) {
      world_.add_handler(object, handler.event, [this, &handler, file](ObjectId owner, const Event& event) {
        std::vector<AtlasValue> arguments{{std::int64_t{owner}}, {handler.function}, to_value(event)};
        if (handler.user_data) arguments.push_back({*handler.user_data});
        attempt(owner, {handler.line, file},
                [&](script::Sandbox& sandbox) { sandbox.tell("handle", arguments); });
      });
    }
  }
}

void Scripts::start(ObjectId object) {
  if (!world_.objects.exists(object)) return;
  for (const behaviour::Definition* definition : world_.definitions_of(object)) {
    for (const script::Chunk& chunk : definition->scripts)
      attempt(object, {chunk.first_line, chunk.file},
              [&](script::Sandbox& sandbox) { sandbox.run(chunk, object); });
  }
}

void Scripts::check_handlers(ObjectId object) {
  for (const behaviour::Definition* definition : world_.definitions_of(object)) {
    const std::size_t file = world_.files->index_of(definition->element->tree().file);
    for (const behaviour::Handler& handler : definition->handlers) {
      const std::vector<AtlasValue> arguments{{std::int64_t{object}}, {handler.function}};
      attempt(object, {handler.line, file},
              [&](script::Sandbox& sandbox) { sandbox.tell("check_handler", arguments); });
    }
  }
}

void Scripts::forget(ObjectId object) {
  silenced_.erase(object);
  const AtlasValue id{std::int64_t{object}};
  if (sandbox_) attempt(object, {}, [&](script::Sandbox& sandbox) { sandbox.tell("forget", {&id, 1}); });
}

lods::Json Scripts::describe_state(ObjectId object) {
  lods::Json variables = lods::Json::array();
  for (const behaviour::Definition* definition : world_.definitions_of(object)) {
    for (const behaviour::Variable& variable : definition->variables) {
      std::optional<AtlasValue> found;
      attempt(object, {}, [&](script::Sandbox& sandbox) {
        found = sandbox.tell("variable", std::vector<AtlasValue>{{std::int64_t{object}}, {variable.name}});
      });
      lods::Json value;
      const auto take = [&]<class T>(const T& content) {
        if constexpr (std::is_same_v<T, AtlasValue::List>) {
          value = !content.empty();
        } else if constexpr (!std::is_same_v<T, AtlasValue::Map>) {
          value = content;
        }
      };
      if (found) std::visit(take, found->content);
      variables.push_back({{"name", variable.name}, {"value", std::move(value)}});
    }
  }
  return variables;
}

void Scripts::report_once(Diagnostic diagnostic) {
  if (reported_.emplace(diagnostic.code, diagnostic.location.file, diagnostic.location.line).second)
    reporter_.append({std::move(diagnostic)});
}

Diagnostics Scripts::take_diagnostics() {
  Diagnostics found = reporter_.take();
  if (!found.empty()) world_.files->annotate(found);
  return found;
}

}  // namespace live
}  // namespace daekit
