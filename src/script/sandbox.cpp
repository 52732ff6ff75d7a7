#include "script/sandbox.hpp"

#include <fmt/format.h>

#include <clocale>
#include <cstdlib>
#include <ctime>

#include "script/conversion.hpp"
#include "script/key_order.hpp"
#include "script/lua_api.hpp"
#include "script/pattern_cost.hpp"
#include "support/lasting.hpp"
#include "support/numbers.hpp"
#include "support/saturating.hpp"
#include "support/text.hpp"

namespace daekit::script {

/// Defined by embed.py.
std::string_view embedded_library();
std::string_view embedded_atlas();

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t most_memory = std::size_t{128} << 20;
constexpr int instructions_per_hook = 32;
constexpr std::string_view script_name = "=script";
constexpr std::string_view library_name = "=library";

std::chrono::nanoseconds thread_time() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

/// Lua spells numbers, orders strings and classes letters by the thread's locale.
class PlainLocale {
 public:
  PlainLocale() : former_(uselocale(lasting([] { return newlocale(LC_ALL_MASK, "C", locale_t{}); }))) {}
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale() { uselocale(former_); }

 private:
  locale_t former_;
};

/// The `Chunk::file` in a name such as `script` or `script2`; nothing for any other name.
std::optional<std::size_t> file_in(std::string_view name) {
  if (!name.starts_with(script_name.substr(1))) return std::nullopt;
  name.remove_prefix(script_name.size() - 1);
  return name.empty() ? 0 : parse_number<std::uint64_t>(name);
}

/// The line that the innermost function of a script is at.
Line current_line(lua_State* lua) {
  constexpr int deepest_search = 200;
  lua_Debug frame;
  for (int level = 0; level < deepest_search && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (const auto file = file_in(frame.short_src); file && frame.currentline > 0)
      return {static_cast<std::size_t>(frame.currentline), *file};
  }
  return {};
}

/// Takes the places that Lua puts before a message off it. The script's last one is the line.
Failure failure_from(std::string_view message, Line line) {
  while (true) {
    const std::vector<std::string_view> parts = split(message.substr(0, 32), ':');
    if (parts.size() < 3 || !is_digits(parts[1])) break;
    if (const auto file = file_in(parts[0])) {
      line = {saturating_size(parse_number<std::uint64_t>(parts[1]).value_or(line.number)), *file};
    } else if (parts[0] != library_name.substr(1)) {
      break;
    }
    message = trim(message.substr(parts[0].size() + parts[1].size() + 2));
  }
  constexpr std::size_t longest = 1000;
  return {printable(message.substr(0, longest)), line.number, false, line.file};
}

/// Leaves a function on the stack, or an error.
int compile(lua_State* lua, const Chunk& chunk) {
  const std::string text = std::string(chunk.first_line - 1, '\n') + chunk.text;
  const std::string name = std::string(script_name) + (chunk.file == 0 ? "" : std::to_string(chunk.file));
  return luaL_loadbufferx(lua, text.data(), text.size(), name.c_str(), "t");
}

}  // namespace

struct Sandbox::State {
  Budget& budget;
  const Context& context;
  Print print;
  Answer answer{};
  std::size_t memory = 0;
  std::size_t memory_limit = most_memory;
  std::chrono::nanoseconds started{};  ///< The thread's time when Lua was entered.
  Clock::time_point next_look{};       ///< When to read that time again, which is slow.
  std::string_view passed_limit{};     ///< Once it or `escape` is set, every hook raises an error.
  std::exception_ptr escape{};         ///< Lua catches all exceptions, so this one waits here.
  Line line{};                         ///< Of the last error.
  /// While a result may follow: the line on which the last table at each address was made.
  std::optional<TableLines> table_lines{};
  std::unique_ptr<lua_State, decltype(&lua_close)> lua{nullptr, lua_close};

  [[nodiscard]] bool is_stopped() const { return !passed_limit.empty() || escape; }

  /// Runs C++ inside Lua. Lua's own errors are of no known type, and pass.
  template <class Work>
  void guard(Work work) {
    try {
      work();
    } catch (const Failure&) {
      escape = std::current_exception();
    } catch (const Cancelled&) {
      escape = std::current_exception();
    } catch (const std::exception&) {
      escape = std::current_exception();
    }
  }

  /// Raises an error in `thread` if the script must stop.
  void spend(lua_State* thread, std::int64_t steps) {
    budget.steps -= std::clamp<std::int64_t>(steps, 0, std::max<std::int64_t>(budget.steps + 1, 0));
    if (budget.steps < 0 && !is_stopped()) passed_limit = "takes more than 100 million steps";
    if (const Clock::time_point now = Clock::now(); now > next_look && !is_stopped()) {
      next_look = now + std::chrono::milliseconds(20);
      if (thread_time() - started > budget.processor_time)
        passed_limit = "takes more than 10 seconds of processor time";
      guard([&] { context.check_stop(); });
    }
    if (!is_stopped()) return;
    if (line.number == 0) line = current_line(thread);
    lua_sethook(thread, lua_gethook(thread), lua_gethookmask(thread), 1);
    lua_pushboolean(thread, 0);
    lua_error(thread);
  }

  void enter(const std::function<void(lua_State*)>& work);
};

namespace {

using State = Sandbox::State;

State& state_of(lua_State* lua) {
  void* state = nullptr;
  lua_getallocf(lua, &state);
  return *static_cast<State*>(state);
}

/// A request that only just passes the limit is met, so that the next hook can tell the line.
void* allocate(void* owner, void* block, std::size_t old_size, std::size_t size) {
  State& state = *static_cast<State*>(owner);
  const bool is_table = block == nullptr && old_size == LUA_TTABLE;
  if (block == nullptr) old_size = 0;
  if (size == 0) {
    state.memory -= old_size;
    std::free(block);
    return nullptr;
  }
  if (size > old_size) {
    constexpr std::size_t bytes_per_step = 32;
    const std::size_t after = state.memory + std::min(size - old_size, 4 * most_memory);
    if (after > state.memory_limit && !state.is_stopped())
      state.passed_limit = "needs more than 128 MiB of memory";
    if (after > state.memory_limit + most_memory) return nullptr;
    state.budget.steps -= static_cast<std::int64_t>((size - old_size) / bytes_per_step);
  }
  void* moved = std::realloc(block, size);
  if (moved != nullptr) state.memory += size - old_size;
  if (moved != nullptr && is_table && state.table_lines) {
    // Reading the stack allocates nothing, and the hook keeps its lines up to date.
    state.guard([&] { (*state.table_lines)[moved] = current_line(state.lua.get()).number; });
  }
  return moved;
}

/// Calls are counted too, as a function of C may loop over calls to others.
void hook(lua_State* lua, lua_Debug* event) {
  state_of(lua).spend(lua, event->event == LUA_HOOKCOUNT ? instructions_per_hook : 4);
}

int note_line(lua_State* lua) {
  State& state = state_of(lua);
  if (!state.is_stopped() || state.line.number == 0) state.line = current_line(lua);
  return 1;
}

std::string_view text_argument(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

int ask(lua_State* lua) {
  constexpr std::int64_t steps_per_question = 1000;
  State& state = state_of(lua);
  state.spend(lua, steps_per_question);
  const std::string question(text_argument(lua, 1));
  while (lua_isnil(lua, -1)) lua_pop(lua, 1);
  std::optional<AtlasValue> answer;
  std::string refusal;
  state.guard([&] {
    try {
      Budget own;
      std::vector<AtlasValue> arguments(static_cast<std::size_t>(lua_gettop(lua) - 1));
      std::generate(arguments.rbegin(), arguments.rend(),
                    [&] { return take_value(lua, "an argument", own); });
      answer = state.answer(question, arguments);
    } catch (const Failure& failure) {
      refusal = failure.message;
    } catch (const std::logic_error& mistake) {
      refusal = mistake.what();
    }
  });
  state.spend(lua, 0);
  if (!refusal.empty()) return luaL_error(lua, "%s: %s", question.c_str(), refusal.c_str());
  if (answer) push_value(lua, *answer);
  return answer ? 1 : 0;
}

// What library.lua gets as `host`.
constexpr luaL_Reg host_functions[] = {
    {"ask", ask},
    {"spend",
     [](lua_State* lua) {
       state_of(lua).spend(lua, luaL_checkinteger(lua, 1));
       return 0;
     }},
    {"spend_on_pattern",
     [](lua_State* lua) {
       State& state = state_of(lua);
       const Search search{text_argument(lua, 1), text_argument(lua, 2),
                           static_cast<std::size_t>(luaL_checkinteger(lua, 3)), luaL_checkinteger(lua, 4),
                           lua_toboolean(lua, 5) != 0};
       state.spend(lua, rehearse(search, state.budget.steps).steps);
       return 0;
     }},
    {"sorted_keys",
     [](lua_State* lua) {
       constexpr std::int64_t steps_per_key = 10;
       State& state = state_of(lua);
       std::size_t keys = 0;
       state.guard([&] { keys = push_sorted_keys(lua, 1); });
       state.spend(lua, steps_per_key * static_cast<std::int64_t>(keys));
       return 1;
     }},
    {"set_metatable_of_numbers",
     [](lua_State* lua) {
       lua_pushnumber(lua, 0);
       lua_pushvalue(lua, 1);
       lua_setmetatable(lua, -2);
       return 0;
     }},
    {"is_stopped",
     [](lua_State* lua) {
       lua_pushboolean(lua, static_cast<int>(state_of(lua).is_stopped()));
       return 1;
     }},
    {"print",
     [](lua_State* lua) {
       State& state = state_of(lua);
       const std::string_view text = text_argument(lua, 1);
       state.guard([&] { state.print(current_line(lua), text); });
       return 0;
     }},
    // A tail call to a function of C keeps the caller's frame, and so its line.
    {"as_c_function",
     [](lua_State* lua) {
       lua_settop(lua, 1);
       const auto forward = [](lua_State* inner) {
         lua_pushvalue(inner, lua_upvalueindex(1));
         lua_insert(inner, 1);
         lua_call(inner, lua_gettop(inner) - 1, LUA_MULTRET);
         return lua_gettop(inner);
       };
       lua_pushcclosure(lua, forward, 1);
       return 1;
     }},
    {nullptr, nullptr}};

constexpr luaL_Reg harmless_libraries[] = {
    {LUA_GNAME, luaopen_base},        {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
    {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8}};

/// Pushes a function that the Lua sources have added to `host`.
void push_from_host(lua_State* lua, const char* name) {
  lua_getfield(lua, LUA_REGISTRYINDEX, "host");
  lua_getfield(lua, -1, name);
  lua_remove(lua, -2);
}

void run_trusted(lua_State* lua, std::string_view source) {
  if (luaL_loadbufferx(lua, source.data(), source.size(), library_name.data(), "t") != LUA_OK) lua_error(lua);
  lua_getfield(lua, LUA_REGISTRYINDEX, "host");
  lua_call(lua, 1, 0);
}

void set_hook(lua_State* lua) { lua_sethook(lua, hook, LUA_MASKCOUNT | LUA_MASKCALL, instructions_per_hook); }

}  // namespace

/// Does `work` where Lua may raise errors, and turns those into exceptions.
void Sandbox::State::enter(const std::function<void(lua_State*)>& work) {
  const PlainLocale locale;
  lua_State* const main = lua.get();
  line = {};
  started = thread_time();
  lua_settop(main, 0);
  lua_pushcfunction(main, note_line);
  lua_pushcfunction(main, [](lua_State* inner) {
    const auto& given = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(inner, 1));
    state_of(inner).guard([&] { given(inner); });
    return 0;
  });
  lua_pushlightuserdata(main, const_cast<std::function<void(lua_State*)>*>(&work));
  const int status = lua_pcall(main, 1, 0, 1);
  budget.processor_time -= thread_time() - started;
  if (!passed_limit.empty())
    throw Failure{fmt::format("the script {}", passed_limit), line.number, true, line.file};
  if (escape) std::rethrow_exception(std::exchange(escape, nullptr));
  if (status == LUA_ERRMEM) throw std::bad_alloc();
  if (status == LUA_OK) return;
  if (lua_type(main, -1) == LUA_TSTRING) throw failure_from(text_argument(main, -1), line);
  throw Failure{fmt::format("the script raises an error that is a {}", luaL_typename(main, -1)), line.number,
                false, line.file};
}

void Budget::count_value(std::size_t depth, std::size_t text_bytes) {
  if (depth > 64) throw Failure{"the result has more than 64 levels of nesting", 0, true};
  if (++values_ > 1'000'000) throw Failure{"the result has more than a million values", 0, true};
  count_text(text_bytes);
}

void Budget::count_text(std::size_t bytes) {
  text_bytes_ += bytes;
  if (text_bytes_ > std::size_t{16} << 20) throw Failure{"the result has more than 16 MiB of text", 0, true};
}

std::optional<Failure> check_syntax(const Chunk& chunk) {
  constexpr std::size_t longest_script = std::size_t{1} << 20;
  if (chunk.text.size() > longest_script) return Failure{"the script has more than 1 MiB of text", 0, true};
  const PlainLocale locale;
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  const int status = lua ? compile(lua.get(), chunk) : LUA_ERRMEM;
  if (status == LUA_ERRMEM) throw std::bad_alloc();
  return status == LUA_OK ? std::nullopt : std::optional(failure_from(text_argument(lua.get(), -1), {}));
}

Sandbox::Sandbox(Budget& budget, const Context& context, std::uint64_t seed, Print print)
    : state_(new State{budget, context, std::move(print)}) {
  state_->lua.reset(lua_newstate(allocate, state_.get()));
  if (!state_->lua) throw std::bad_alloc();
  set_hook(state_->lua.get());
  state_->enter([&](lua_State* lua) {
    for (const luaL_Reg& library : harmless_libraries) luaL_requiref(lua, library.name, library.func, 1);
    lua_newtable(lua);
    luaL_setfuncs(lua, host_functions, 0);
    lua_pushinteger(lua, static_cast<lua_Integer>(seed));
    lua_setfield(lua, -2, "seed");
    lua_setfield(lua, LUA_REGISTRYINDEX, "host");
    run_trusted(lua, embedded_library());
    run_trusted(lua, embedded_atlas());
  });
}

Sandbox::~Sandbox() = default;

void Sandbox::run(const Chunk& chunk) {
  state_->table_lines.emplace();
  state_->enter([&](lua_State* lua) {
    if (compile(lua, chunk) != LUA_OK) lua_error(lua);
    lua_call(lua, 0, 0);
  });
}

AtlasValue Sandbox::call(const std::string& function, std::span<const AtlasValue> arguments) {
  AtlasValue result;
  state_->enter([&](lua_State* lua) {
    push_from_host(lua, "find_function");
    lua_pushlstring(lua, function.data(), function.size());
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) throw Failure{"the script defines no function " + quote(function)};
    lua_Debug definition;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &definition);
    for (const AtlasValue& argument : arguments) {
      luaL_checkstack(lua, 4, "too many arguments");
      push_from_host(lua, "argument_of");
      push_value(lua, argument);
      lua_call(lua, 1, 1);
    }
    lua_call(lua, static_cast<int>(arguments.size()), 1);
    result =
        take_value(lua, "the result of " + quote(function), state_->budget, &state_->table_lines.value());
    if (result.line == 0 && file_in(definition.short_src))
      result.line = static_cast<std::uint32_t>(definition.linedefined);
  });
  return result;
}

void Sandbox::extend(std::string_view source, Answer answer) {
  state_->answer = std::move(answer);
  state_->enter([&](lua_State* lua) { run_trusted(lua, source); });
}

std::optional<AtlasValue> Sandbox::tell(const char* function, std::span<const AtlasValue> arguments) {
  std::optional<AtlasValue> result;
  state_->enter([&](lua_State* lua) {
    push_from_host(lua, function);
    for (const AtlasValue& argument : arguments) push_value(lua, argument);
    lua_call(lua, static_cast<int>(arguments.size()), 1);
    if (!lua_isnil(lua, -1)) result = take_value(lua, "the result", state_->budget);
  });
  return result;
}

void Sandbox::run(const Chunk& chunk, std::int64_t owner) {
  state_->enter([&](lua_State* lua) {
    if (compile(lua, chunk) != LUA_OK) lua_error(lua);
    push_from_host(lua, "globals_of");
    lua_pushinteger(lua, owner);
    lua_call(lua, 1, 1);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 0);
  });
}

void Sandbox::recover(std::int64_t owner) {
  const auto renew = [&] {
    lua_settop(state_->lua.get(), 0);
    lua_gc(state_->lua.get(), LUA_GCCOLLECT);
    state_->budget = {};
    state_->passed_limit = {};
    set_hook(state_->lua.get());
  };
  renew();
  // The memory may still be full, so the limit waits until the owner's share is gone.
  state_->memory_limit += most_memory;
  const AtlasValue argument{owner};
  tell("drop", {&argument, 1});
  state_->memory_limit = most_memory;
  renew();
}

std::size_t Sandbox::draw(std::size_t count) {
  lua_Integer drawn = 0;
  state_->enter([&](lua_State* lua) {
    push_from_host(lua, "random");
    lua_pushinteger(lua, static_cast<lua_Integer>(count));
    lua_call(lua, 1, 1);
    drawn = lua_tointeger(lua, -1);
  });
  return static_cast<std::size_t>(drawn - 1);
}

}  // namespace daekit::script
