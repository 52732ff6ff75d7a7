// The rehearsal of a search must take the way that Lua takes, or its count of steps would mean nothing.
#include <memory>
#include <random>

#include "script/lua_api.hpp"
#include "script/pattern_cost.hpp"
#include "test/support/catch.hpp"

namespace {

using daekit::script::rehearse;

/// Where Lua's last match ends: -1 if there is none, and -2 if it refuses the pattern.
long long end_in_lua(lua_State* lua, const char* function, const std::string& text,
                     const std::string& pattern) {
  lua_settop(lua, 0);
  lua_getglobal(lua, function);
  lua_pushlstring(lua, text.data(), text.size());
  lua_pushlstring(lua, pattern.data(), pattern.size());
  return lua_pcall(lua, 2, 1, 0) == LUA_OK ? lua_tointeger(lua, -1) : -2;
}

}  // namespace

TEST_CASE("a rehearsed search ends where Lua's does") {
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  luaL_openlibs(lua.get());
  REQUIRE(luaL_dostring(lua.get(), R"(
      function first(text, pattern) return select(2, text:find(pattern)) or -1 end
      function plain(text, pattern) return select(2, text:find(pattern, 1, true)) or -1 end
      function last(text, pattern)
        local stop = -1
        text:gsub(pattern .. '()', function(...) stop = select(-1, ...) - 1 end)
        return stop
      end)") == LUA_OK);
  const std::vector<std::string> pieces{
      "a", "b", ".",  "*",    "+",    "-",     "?",      "(",    ")",    "()",   "%1",   "%2",
      "^", "$", "%a", "%D",   "%z",   "%.",    "[ab]",   "[^a]", "[a-]", "[]a]", "[%d]", "[0-a]",
      "[", "]", "%",  "%b()", "%baa", "%f[a]", "%f[%W]", "(a*)", "(.-)", "1",    "%s",   "[^%]]"};
  const std::string letters("aab1 ()].-\0", 11);
  std::mt19937 dice(1);
  int matches = 0;
  for (int round = 0; round < 40'000; ++round) {
    std::string pattern;
    std::string text;
    for (auto count = dice() % 6; count > 0; --count) pattern += pieces[dice() % pieces.size()];
    for (auto count = dice() % 9; count > 0; --count) text += letters[dice() % letters.size()];
    const bool has_specials = pattern.find_first_of("^$*+?.([%-") != std::string::npos;
    for (const std::string function : {"first", "plain", "last"}) {
      const long long expected = end_in_lua(lua.get(), function.c_str(), text, pattern);
      const bool repeats = function == "last";
      const std::string rehearsed = repeats ? pattern + "()" : pattern;
      if (expected == -2 || (repeats && (pattern.find("%b") != std::string::npos || pattern.ends_with('%'))))
        continue;
      const auto end = rehearse({text, rehearsed, 0, repeats ? 100 : 1,
                                 function == "plain" || (!repeats && !has_specials)},
                                1'000'000)
                           .end;
      matches += end ? 1 : 0;
      if ((end ? static_cast<long long>(*end) : -1) != expected)
        FAIL(function << ": '" << pattern << "' in '" << text << "'");
    }
  }
  CHECK(matches > 10'000);
}

TEST_CASE("a search pays for its backtracking, and stops when it cannot") {
  const std::string text(2000, 'a');
  CHECK(rehearse({text, "^a*b"}, 1'000'000).steps < 20'000);
  for (const char* pattern : {"a*a*a*b", "a-a-a-b", "(a*)(a*)%1b"}) {
    const auto steps = rehearse({text, pattern}, 1'000'000).steps;
    CHECK(steps > 1'000'000);
    CHECK(steps < 1'010'000);
  }
}
