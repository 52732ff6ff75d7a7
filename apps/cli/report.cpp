#include "report.hpp"

#include <algorithm>
#include <daekit/diagnostics/render.hpp>
#include <daekit/diagnostics/repairs.hpp>
#include <iomanip>
#include <iostream>
#include <map>

#include "host.hpp"

namespace daekit::cli {
namespace {

/// `fix` lists every change that it makes.
TextStyle style_for(const Arguments& arguments, Stream stream) {
  return {wants_colour(stream), !arguments.verbose && arguments.command != Command::fix, arguments.quiet,
          "--verbose lists them"};
}

/// Findings are `validate`'s result, and go to standard output. For other commands they go to standard error.
class TextReport : public Report {
 public:
  explicit TextReport(const Arguments& arguments)
      : arguments_(arguments),
        validating_(arguments.command == Command::validate),
        out_(validating_ ? std::cout : std::cerr),
        style_(style_for(arguments, validating_ ? Stream::output : Stream::error)) {}

  void add(const Job&, const Verdict& verdict) override {
    ++files_;
    const Exit status = exit_for(verdict.diagnostics);
    if (status != Exit::fine) ++(validating_ && status == Exit::trouble ? unreadable_ : failed_);
    for (const Diagnostic& diagnostic : verdict.diagnostics) {
      ++totals_[{diagnostic.severity, diagnostic.code}];
      if (diagnostic.severity == Severity::error) ++errors_;
      if (diagnostic.severity == Severity::warning) ++warnings_;
    }
    if (validating_ && status == Exit::trouble) {
      print_diagnostics(arguments_, verdict.diagnostics);
    } else {
      print(verdict.diagnostics);
    }
  }

  void finish(const Diagnostics& general) override {
    print_diagnostics(arguments_, general);
    if (files_ == 0 || arguments_.quiet) return;
    if (!validating_ && arguments_.command != Command::fix && arguments_.out_dir.empty()) return;
    if (validating_ && (files_ > 1 || errors_ + warnings_ > 3)) print_totals();
    const bool loading = arguments_.validate.loadable;
    out_ << tally(files_, "file") << ": " << files_ - failed_ - unreadable_
         << (arguments_.diff ? " can be fixed"
             : !validating_  ? " written"
             : loading       ? " loadable"
                             : " valid");
    if (failed_ != 0)
      out_ << ", " << failed_ << (!validating_ ? " failed" : loading ? " not loadable" : " invalid");
    if (unreadable_ != 0) out_ << ", " << unreadable_ << " unreadable";
    out_ << "; " << tally(errors_, "error") << ", " << tally(warnings_, "warning") << '\n';
  }

 protected:
  [[nodiscard]] std::string text_of(std::span<const Diagnostic> diagnostics) const {
    return render_text(diagnostics, style_);
  }
  void print(std::span<const Diagnostic> diagnostics) { out_ << text_of(diagnostics); }

 private:
  using Kind = std::pair<Severity, std::string>;

  /// The gravest first, and of those the most frequent.
  void print_totals() {
    std::vector<std::pair<Kind, std::size_t>> rows(totals_.begin(), totals_.end());
    std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) {
      return std::pair(a.first.first, a.second) > std::pair(b.first.first, b.second);
    });
    if (!rows.empty()) out_ << "Totals by code:\n";
    for (const auto& [kind, count] : rows)
      out_ << std::setw(7) << count << ' ' << kind.second << " (" << to_string(kind.first) << ")\n";
  }

  const Arguments& arguments_;
  bool validating_;
  std::ostream& out_;
  TextStyle style_;
  std::size_t files_ = 0;
  std::size_t failed_ = 0;
  std::size_t unreadable_ = 0;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
  std::map<Kind, std::size_t> totals_;
};

/// Holds back the warnings and the errors, so that no notes bury them.
class ConversionReport : public TextReport {
 public:
  using TextReport::TextReport;

  void add(const Job& job, const Verdict& verdict) override {
    Diagnostics rest = repairs_.take_from(verdict.diagnostics);
    const auto is_note = [](const Diagnostic& finding) { return finding.severity == Severity::note; };
    const auto warnings = std::find_if_not(rest.begin(), rest.end(), is_note);
    print(std::span(rest.begin(), warnings));
    rest.erase(rest.begin(), warnings);
    if (!rest.empty()) host::print_if_interrupted(text_of(rest));
    waiting_.emplace_back(job, Verdict{.diagnostics = std::move(rest)});
  }

  void finish(const Diagnostics& general) override {
    if (std::optional<Diagnostic> note = repairs_.note()) {
      note->message += "; --verbose lists them";
      note->hint.clear();
      print(std::span(&*note, 1));
    }
    std::stable_partition(waiting_.begin(), waiting_.end(),
                          [](const auto& file) { return !has_errors(file.second.diagnostics); });
    host::print_nothing_if_interrupted();
    for (const auto& [job, verdict] : waiting_) TextReport::add(job, verdict);
    TextReport::finish(general);
  }

 private:
  HarmlessRepairs repairs_;
  std::vector<std::pair<Job, Verdict>> waiting_;
};

class JsonReport : public Report {
 public:
  explicit JsonReport(BatchReport::Format format) : report_(format) {}

  void add(const Job& job, const Verdict& verdict) override {
    complete_ = complete_ && exit_for(verdict.diagnostics) != Exit::trouble;
    std::cout << report_.add(job, verdict);
  }

  void finish(const Diagnostics& general) override {
    std::cout << report_.finish(general, complete_) << '\n';
  }

 private:
  BatchReport report_;
  bool complete_ = true;
};

}  // namespace

std::unique_ptr<Report> make_report(const Arguments& arguments) {
  if (arguments.format == Format::json) return std::make_unique<JsonReport>(BatchReport::Format::json);
  if (arguments.format == Format::sarif) return std::make_unique<JsonReport>(BatchReport::Format::sarif);
  if (arguments.command == Command::convert && !arguments.verbose && !arguments.quiet)
    return std::make_unique<ConversionReport>(arguments);
  return std::make_unique<TextReport>(arguments);
}

void print_diagnostics(const Arguments& arguments, std::span<const Diagnostic> diagnostics) {
  if (!diagnostics.empty()) std::cerr << render_text(diagnostics, style_for(arguments, Stream::error));
}

}  // namespace daekit::cli
