// Recipes through the library. test/cli has the tests of the format, the sandbox and the vocabulary.
#include <clocale>
#include <daekit/document/validate.hpp>
#include <daekit/io/monitor.hpp>
#include <daekit/live/languages.hpp>
#include <daekit/pipeline/load.hpp>
#include <daekit/recipe/recipe.hpp>
#include <fstream>
#include <future>
#include <random>

#include "script/sandbox.hpp"
#include "test/support/catch.hpp"

namespace {

using namespace daekit;

const std::string examples = DAEKIT_SOURCE_DIR "/examples/recipes/";

std::string recipe_returning(const std::string& body) {
  return R"(<entityrecipes><entityrecipe name="r"><entity type="t"><atlas><map><string name="v">$v</string></map></atlas>
      </entity><bindings><bind name="v" func="f"/></bindings><script><![CDATA[function f() )" +
         body + " end]]></script></entityrecipe></entityrecipes>";
}

std::string text_of(const Result<Entity>& entity) {
  return std::get<std::string>(entity->attributes.at(0).second.content);
}

}  // namespace

TEST_CASE("loading and validating take recipes only when asked to") {
  const std::string file = examples + "jansen.entityrecipe";
  CHECK(load_file(file).diagnostics().at(0).code == "not-collada");
  CHECK_FALSE(validate(file).valid());
  CHECK(validate(file, {.read = with_scripts()}).valid());
  const auto leg = load_file(file, {.recipe = {.with = {{"crank", "14"}}}}, with_scripts());
  REQUIRE(leg);
  CHECK(leg->find_subframe(leg->find_link("crank"), "A")->pose.translation().x() == 14);
}

TEST_CASE("a part in another file needs external_files") {
  const std::string file = examples + "walker.entityrecipe";
  CHECK(load_file(file, {}, with_scripts()).diagnostics().at(0).code == "invalid-linkage");
  CHECK(load_file(file, {}, with_scripts({.external_files = true}))->sublinkages().size() == 6);
}

TEST_CASE("a script stops when its call is cancelled") {
  std::stop_source source;
  const Monitor monitor{.stop = source.get_token()};
  const Context context({.monitor = &monitor});
  script::Budget budget{};
  script::Sandbox sandbox(budget, context, 0, [&](script::Line, std::string_view) { source.request_stop(); });
  CHECK_THROWS_AS(sandbox.run({"print() while true do pcall(error) end"}), Cancelled);
}

TEST_CASE("processor time stops a script whose steps are huge") {
  const Context context;
  script::Budget budget{};
  budget.processor_time = std::chrono::milliseconds(100);
  script::Sandbox sandbox(budget, context, 0, {});
  try {
    sandbox.run({"local a, b = ('x'):rep(1e7), ('x'):rep(1e7)\nwhile a == b do end"});
    FAIL("the script ended");
  } catch (const script::Failure& failure) {
    CHECK_THAT(failure.message, Catch::Contains("processor time"));
  }
}

TEST_CASE("threads run recipes side by side") {
  const std::string text = recipe_returning("return tostring(math.random(1 << 40))");
  const auto run = [&] { return text_of(run_recipe(Input::memory(text), {.seed = 5})); };
  auto first = std::async(std::launch::async, run);
  auto second = std::async(std::launch::async, run);
  CHECK(first.get() == second.get());
}

TEST_CASE("a damaged recipe gives a linkage or an error") {
  std::mt19937 dice(1);
  const std::array<std::string, 8> words{"0", "-1", "1e15", "1e-14", "nil", "'O'", "{}", "'ground'"};
  int loaded = 0;
  for (const char* name : {"four-bar", "jansen", "stewart"}) {
    std::ifstream file(examples + name + ".entityrecipe");
    const std::string sound(std::istreambuf_iterator<char>(file), {});
    for (int round = 0; round < 25; ++round) {
      std::string text = sound;
      const std::size_t script = text.find("return {");
      const std::size_t at = text.find_first_of("0123456789", script + dice() % (text.size() - script));
      if (at == std::string::npos) continue;
      text.replace(at, text.find_first_not_of("0123456789.", at) - at, words[dice() % words.size()]);
      const auto linkage = load_file(Input::memory(text), {}, with_scripts());
      CHECK(static_cast<bool>(linkage) != has_errors(linkage.diagnostics()));
      loaded += linkage ? 1 : 0;
    }
  }
  CHECK(loaded > 0);
}

TEST_CASE("a script's numbers and order do not follow the locale", "[.][locale]") {
  REQUIRE(std::setlocale(LC_ALL, "de_DE.ISO-8859-1"));  // NOLINT(concurrency-mt-unsafe)
  const std::string text = recipe_returning("return 1.5 .. tostring('a' < 'B') .. tostring(tonumber('1,5'))");
  CHECK(text_of(run_recipe(Input::memory(text))) == "1.5falsenil");
}
