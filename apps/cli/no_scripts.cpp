// Stands in for recipes.cpp and live.cpp in a build without Lua.
#include "commands.hpp"
#include "live.hpp"
#include "recipes.hpp"

namespace daekit::cli {
namespace {

[[noreturn]] void refuse_option(const std::string& what) {
  throw UsageError("this build of daekit cannot " + what, std::string(find_code("feature-not-built")->hint));
}

Exit refuse_command(const Arguments& arguments, const std::string& what) {
  const Diagnostics failure{error_about("feature-not-built", "", "this build of daekit cannot " + what)};
  print_failure(arguments, failure);
  return exit_for(failure);
}

}  // namespace

void allow_scripts(Arguments& arguments) {
  const bool asks =
      !arguments.load.recipe.name.empty() || !arguments.with.empty() || !arguments.overlay.empty();
  if (asks && arguments.command != Command::recipe) refuse_option("run recipes");
}

Exit run_recipe_command(const Arguments& arguments) { return refuse_command(arguments, "run recipes"); }
Exit run_play(const Arguments& arguments) { return refuse_command(arguments, "run behaviours"); }
Exit run_serve(const Arguments& arguments) { return refuse_command(arguments, "run behaviours"); }
Exit run_object_check(const Arguments& arguments) { return refuse_command(arguments, "read LODS"); }
void print_lods(const Linkage&, const std::string&) { refuse_option("write LODS"); }

}  // namespace daekit::cli
