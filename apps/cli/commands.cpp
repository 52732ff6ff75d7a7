#include "commands.hpp"

#include <CLI/StringTools.hpp>
#include <daekit/diagnostics/render.hpp>
#include <daekit/formats/reports.hpp>
#include <daekit/pipeline/baseline.hpp>
#include <iostream>
#include <mutex>

#include "batch.hpp"
#include "fixing.hpp"
#include "live.hpp"
#include "loading.hpp"
#include "recipes.hpp"
#include "values.hpp"
#include "write_guard.hpp"

namespace daekit::cli {
namespace {

const Code& known_code(std::string_view name) {
  if (name.starts_with('[') && name.ends_with(']')) name = name.substr(1, name.size() - 2);
  if (const Code* code = find_code(name)) return *code;
  std::string similar;
  int offered = 0;
  const std::string wanted = CLI::detail::to_lower(std::string(name));
  for (const Code& code : catalogue()) {
    const bool alike = code.name.find(wanted) != std::string_view::npos ||
                       code.name.starts_with(wanted.substr(0, wanted.find_first_of("-_")));
    if (alike && ++offered <= 5) similar += (offered == 1 ? "Did you mean " : ", ") + std::string(code.name);
  }
  throw UsageError("there is no code " + in_quotes(name),
                   similar + (similar.empty() ? "" : "? ") + "'daekit explain --list' shows them all.");
}

Exit run_validate(const Arguments& arguments) {
  ValidateOptions options = arguments.validate;
  options.ignore.clear();
  for (const std::string& list : arguments.validate.ignore) {
    for (const std::string& name : items_in(list, ',')) options.ignore.emplace_back(known_code(name).name);
  }
  const std::vector<Job> jobs = find_inputs(arguments);
  Diagnostics general;
  if (!arguments.profiles.empty()) {
    const Result<Profiles> profiles = load_profiles(parse_profiles(arguments), arguments.read);
    general = profiles.diagnostics();
    if (!profiles) {
      print_failure(arguments, general);
      return Exit::trouble;
    }
    options.profiles = *profiles;
  }
  const bool accepts_all = !arguments.write_baseline.empty();
  Result<void> usable;
  Baseline baseline(arguments.write_baseline);
  if (accepts_all) {
    for (const Job& job : jobs) refuse_overwriting({{job.path, arguments.write_baseline}});
    usable = check_output_name(arguments.write_baseline, std::vector<std::string>{".json"});
  } else if (!arguments.baseline.empty()) {
    Result<Baseline> read = Baseline::read(arguments.baseline);
    if (read) baseline = std::move(*read);
    usable = Result<void>(std::move(read).diagnostics());
  }
  if (!usable) {
    print_failure(arguments, usable.diagnostics());
    return Exit::trouble;
  }
  std::mutex mutex;
  std::size_t excused = 0;
  const BatchFiles files(jobs);
  const auto judge = [&](const Job& job, const ReadOptions& read) {
    ValidateOptions own = options;
    own.read = read;
    Verdict verdict = validate(input_for(job.path), own);
    files.leave_to_others(job, verdict, own);
    if (!accepts_all && arguments.baseline.empty()) return verdict;
    const std::scoped_lock lock(mutex);
    if (accepts_all) baseline.add(verdict);
    excused += baseline.excuse(verdict);
    return verdict;
  };
  const Exit status = run_jobs(arguments, jobs, judge, general);
  Diagnostics written;
  if (accepts_all && status != Exit::trouble) {
    WriteGuard guard;
    written = baseline.write(guard.watching(options_for(arguments, {}, arguments.read))).diagnostics();
    print_diagnostics(arguments, written);
  }
  if (excused > 0 && !arguments.quiet && !has_errors(written))
    std::cerr << "The baseline accepts " << tally(excused, "finding") << ".\n";
  return std::max(status, exit_for(written));
}

Exit run_explain(const Arguments& arguments) {
  if (!arguments.list && arguments.code.empty()) {
    throw UsageError("CODE is required", "'daekit explain --list' shows them all.");
  }
  const std::span<const Code> chosen =
      arguments.list ? catalogue() : std::span(&known_code(arguments.code), 1);
  if (arguments.format == Format::json) {
    std::cout << render_codes_json(chosen) << '\n';
    return Exit::fine;
  }
  for (const Code& code : chosen) {
    if (&code != chosen.data()) std::cout << '\n';
    std::cout << code.name << " (" << to_string(code.severity) << ")\n  " << code.summary << '\n';
    if (!code.hint.empty()) std::cout << "  hint: " << code.hint << '\n';
  }
  return Exit::fine;
}

}  // namespace

Exit run_command(Command command, const Arguments& arguments) {
  switch (command) {
    case Command::validate:
      return arguments.vocabulary.empty() ? run_validate(arguments) : run_object_check(arguments);
    case Command::tree:
      return run_tree(arguments);
    case Command::convert:
      return run_convert(arguments);
    case Command::fix:
      return run_fix(arguments);
    case Command::condition:
      return run_condition(arguments);
    case Command::sweep:
      return run_sweep(arguments);
    case Command::recipe:
      return run_recipe_command(arguments);
    case Command::play:
      return run_play(arguments);
    case Command::serve:
      return run_serve(arguments);
    case Command::explain:
      return run_explain(arguments);
  }
  throw std::logic_error("unknown command");
}

void print_failure(const Arguments& arguments, const Diagnostics& diagnostics) {
  if (arguments.command == Command::tree && arguments.format == Format::json) {
    std::cout << render_json_failure(diagnostics);
  } else {
    make_report(arguments)->finish(diagnostics);
  }
}

}  // namespace daekit::cli
