#include "console.hpp"

#include <cstdlib>
#include <new>

#include "arguments.hpp"
#include "host.hpp"

namespace daekit::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment.
  return value == nullptr ? "" : value;
}

}  // namespace

Exit exit_for(std::span<const Diagnostic> diagnostics) {
  Exit status = Exit::fine;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity != Severity::error) continue;
    for (const std::string_view code :
         {"cannot-read", "cannot-write", "would-overwrite", "output-exists", "cannot-listen", "wrong-usage",
          "unknown-format", "unknown-name", "ambiguous-name", "invalid-request"}) {
      if (diagnostic.code == code) return Exit::trouble;
    }
    status = Exit::bad_file;
  }
  return status;
}

Diagnostic error_about(std::string_view code, std::string file, std::string message, std::string hint) {
  if (hint.empty()) hint = find_code(code)->hint;
  return {std::string(code), Severity::error, std::move(message), {std::move(file)}, std::move(hint)};
}

Diagnostic current_failure(const std::string& file) {
  try {
    throw;
  } catch (const UsageError& error) {
    return error_about("wrong-usage", file, error.what(), error.hint);
  } catch (const std::bad_alloc&) {
    return error_about("out-of-memory", file, "there is not enough memory");
  } catch (const std::length_error&) {
    return error_about("out-of-memory", file, "the data is more than this build of daekit can address");
  } catch (const std::exception& error) {
    return error_about("internal-error", file, error.what());
  } catch (...) {
    return error_about("internal-error", file, "an unknown exception was thrown");
  }
}

std::string tally(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

bool is_terminal(Stream stream) {
  return host::is_terminal(static_cast<int>(stream)) && environment("TERM") != "dumb";
}

bool wants_colour(Stream stream) { return is_terminal(stream) && environment("NO_COLOR").empty(); }

}  // namespace daekit::cli
