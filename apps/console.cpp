#include "console.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <new>

#include "arguments.hpp"
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/solving.hpp"
#include "support/text.hpp"

namespace daekit::cli {
namespace {

constexpr std::size_t listed_before_folding = 3;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment.
  return value == nullptr ? "" : value;
}

class TextRenderer {
 public:
  explicit TextRenderer(bool colour) : colour_(colour) {}

  void headline(const Location& at, Severity severity, std::string_view message, const std::string& code) {
    std::string place = at.file.empty() ? "daekit" : printable(at.file);
    if (at.line != 0) place += ':' + std::to_string(at.line);
    if (at.line != 0 && at.column != 0) place += ':' + std::to_string(at.column);
    const char* shade = severity == Severity::error     ? "1;31"
                        : severity == Severity::warning ? "1;35"
                                                        : "1;36";
    text_ += paint("1", place + ':') + ' ' + paint(shade, std::string(to_string(severity)) + ':') + ' ' +
             printable(message) + " [" + code + "]\n";
  }

  void excerpt(const Diagnostic& diagnostic) {
    if (diagnostic.excerpt.empty()) return;
    std::string number = std::to_string(diagnostic.location.line);
    number.insert(0, number.size() < 5 ? 5 - number.size() : 0, ' ');
    text_ += number + " | " + printable(diagnostic.excerpt) + '\n';
    if (diagnostic.excerpt_column == 0) return;
    text_ += std::string(number.size(), ' ') + " | " + std::string(diagnostic.excerpt_column - 1, ' ') +
             paint("1;32", "^") + '\n';
  }

  void hint(std::string_view hint) { text_ += "  " + paint("1;36", "hint:") + ' ' + printable(hint) + '\n'; }

  std::string take() { return std::move(text_); }

 private:
  [[nodiscard]] std::string paint(const std::string& shade, const std::string& text) const {
    return colour_ ? "\x1b[" + shade + 'm' + text + "\x1b[0m" : text;
  }

  bool colour_;
  std::string text_;
};

}  // namespace

Exit exit_for(std::span<const Diagnostic> diagnostics) {
  Exit status = Exit::fine;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity != Severity::error) continue;
    for (const Code* code :
         {&codes::cannot_read, &codes::cannot_write, &codes::wrong_usage, &codes::unknown_format,
          &codes::unknown_name, &codes::ambiguous_name, &codes::invalid_request}) {
      if (diagnostic.code == code->name) return Exit::trouble;
    }
    status = Exit::bad_file;
  }
  return status;
}

Diagnostic make_diagnostic(const Code& code, std::string file, std::string message, std::string hint) {
  if (hint.empty()) hint = code.hint;
  return {std::string(code.name), code.severity, std::move(message), {std::move(file)}, std::move(hint)};
}

Diagnostic current_failure(const std::string& file) {
  try {
    throw;
  } catch (const UsageError& error) {
    return make_diagnostic(codes::wrong_usage, file, error.what(), error.hint);
  } catch (const std::bad_alloc&) {
    return make_diagnostic(codes::out_of_memory, file, "there is not enough memory");
  } catch (const std::exception& error) {
    return make_diagnostic(codes::internal_error, file, error.what());
  } catch (...) {
    return make_diagnostic(codes::internal_error, file, "an unknown exception was thrown");
  }
}

bool is_terminal(Stream stream) {
  return isatty(static_cast<int>(stream)) == 1 && environment("TERM") != "dumb";
}

bool wants_colour(Stream stream) { return is_terminal(stream) && environment("NO_COLOR").empty(); }

std::string render_text(std::span<const Diagnostic> diagnostics, const TextStyle& style) {
  struct Kind {
    std::size_t total = 0;
    std::size_t seen = 0;
    std::string_view last_hint;
  };
  std::map<std::pair<std::string_view, Severity>, Kind> kinds;
  for (const Diagnostic& diagnostic : diagnostics) ++kinds[{diagnostic.code, diagnostic.severity}].total;

  TextRenderer out(style.colour);
  for (const Diagnostic& diagnostic : diagnostics) {
    if (style.errors_only && diagnostic.severity != Severity::error) continue;
    Kind& kind = kinds[{diagnostic.code, diagnostic.severity}];
    const bool folds = style.fold && kind.total > listed_before_folding + 1;
    if (++kind.seen > listed_before_folding && folds) continue;
    out.headline(diagnostic.location, diagnostic.severity, diagnostic.message, diagnostic.code);
    out.excerpt(diagnostic);
    if (!diagnostic.hint.empty() && diagnostic.hint != kind.last_hint) out.hint(diagnostic.hint);
    kind.last_hint = diagnostic.hint;
    if (folds && kind.seen == listed_before_folding) {
      out.headline({diagnostic.location.file}, Severity::note,
                   counted(kind.total - kind.seen, "more " + std::string(to_string(diagnostic.severity))) +
                       " of this kind; --verbose lists them",
                   diagnostic.code);
    }
  }
  return out.take();
}

}  // namespace daekit::cli
