#include <cerrno>
#include <cstdlib>
#include <iostream>
#include <system_error>

#include "commands.hpp"
#include "host.hpp"
#include "recipes.hpp"
#include "report.hpp"

namespace daekit::cli {
namespace {

Exit run(int argc, const char* const* argv) {
  Arguments arguments;
  Exit status = Exit::fine;
  try {
    parse_arguments(argc, argv, arguments);
    arguments.read.protect.inputs->add("/dev/stdin");  // It may be redirected from a file.
    arguments.read.monitor = host::monitor();
    allow_scripts(arguments);
    if (arguments.command) status = run_command(*arguments.command, arguments);
  } catch (...) {
    const Diagnostics failure{current_failure("")};
    print_failure(arguments, failure);
    status = exit_for(failure);
  }

  errno = 0;
  if (std::cout.flush()) return status;
  const std::string cause = errno == 0 ? "" : ": " + std::generic_category().message(errno);
  print_diagnostics(arguments,
                    Diagnostics{error_about("cannot-write", "", "cannot write to standard output" + cause)});
  return Exit::trouble;
}

}  // namespace
}  // namespace daekit::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only if reporting a failure fails.
  daekit::cli::host::defer_interrupts();
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);  // A worker thread may read it while another prints.
  const int status = static_cast<int>(daekit::cli::run(argc, argv));
  if (!daekit::cli::tears_down) std::_Exit(status);
  return status;
}
