#include "document/validating.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/findings.hpp"
#include "document/document_state.hpp"
#include "document/extension.hpp"
#include "document/load_checks.hpp"
#include "rules/profile_check.hpp"
#include "schema/faults.hpp"
#include "support/text.hpp"
#include "xml/serialise.hpp"

namespace daekit {
namespace {

Diagnostic needs_loading(Severity severity, const std::string& what) {
  return make_diagnostic(severity, codes::feature_not_built, {},
                         "the library daekit-document cannot check " + what,
                         "Link the library daekit in its place.");
}

void judge_profiles(const ParsedFile& file, const ValidateOptions& options, const Context& context,
                    Diagnostics& found) {
  Reporter reporter;
  check_profiles(*file.parsed.tree, options.profiles, reporter);
  merge(found, reporter.take());
  if (context.extension && !options.schema_only && !options.loadable)
    context.extension->judge_profiles(file, found);
}

void judge_by_rules(ParsedFile& file, const Context& context, Diagnostics& found) {
  if (!judge_content(file, context, found)) return;
  if (!load_checks()) {
    found.push_back(needs_loading(Severity::warning, "the paths, limits and loops in MSim extras"));
  } else if (const std::optional<Document> document = bind_document(file, context, nullptr)) {
    merge(found, load_checks()->judge_msim_extras(*document, context));
  }
}

void judge_by_loading(ParsedFile& file, const Context& context, Diagnostics& found) {
  if (!load_checks()) {
    found.push_back(needs_loading(Severity::error, "whether a file loads"));
  } else if (const std::optional<Document> document = bind_document(file, context, &found)) {
    merge(found, load_checks()->try_loading(*document, LoadChecks::Part::automatic, false, context));
  }
}

/// Returns whether the file is in a language that is known.
bool judge_tree(ParsedFile& file, const ValidateOptions& options, const Context& context, Verdict& verdict) {
  Diagnostics& found = verdict.diagnostics;
  if (const Extension* extension = extension_for(file, context)) {
    verdict.schema_valid = extension->judge(file, options.schema_only && !options.loadable, context, found);
    return true;
  }
  if (file.root().is("robot")) {
    if (!load_checks()) found.push_back(needs_loading(Severity::error, "URDF"));
    verdict.schema_valid = load_checks() && load_checks()->judge_robot(file, options, context, found);
    return load_checks() != nullptr;
  }
  if (Reporter reporter; !require_collada(*file.parsed.tree, reporter)) {
    merge(found, reporter.take());
    return false;
  }
  verdict.collada_version = file.root().attribute("version");
  verdict.schema_valid = file.parsed.schema_valid();
  if (!options.loadable) merge(found, judge_schema(file.parsed));
  judge_profiles(file, options, context, found);
  if (options.loadable) {
    judge_by_loading(file, context, found);
  } else if (!options.schema_only) {
    judge_by_rules(file, context, found);
  }
  return true;
}

bool is_ignored(const Diagnostic& found, const std::vector<std::string>& ignored) {
  return std::any_of(ignored.begin(), ignored.end(), [&](const std::string& code) {
    if (found.code != codes::findings_omitted.name) return found.code == code;
    return found.code == code || found.message.find(quote(code)) != std::string::npos;
  });
}

/// `found` are the findings of opening the source. If that was written from a tree, the findings are at the
/// places of that tree's elements.
Verdict verdict_on(std::unique_ptr<SourceText> source, Diagnostics found, const ValidateOptions& options,
                   const Context& context, const xml::Tree* written = nullptr) {
  Verdict verdict{.in_archive = source && source->origin().archive};
  ParsedFile file = options.loadable
                        ? parse_for_reading(std::move(source), context, found, {loadable_roots(context)})
                        : parse_exactly(std::move(source), options.pedantic, context, found);
  if (file && written) take_places(*file.parsed.tree, *written);
  verdict.diagnostics = std::move(found);
  verdict.well_formed = file && !file.parsed.mended && !file.source->encoding_fault();
  const bool is_judged = file && judge_tree(file, options, context, verdict);
  verdict.schema_valid = verdict.schema_valid && verdict.well_formed;
  if (written) {
    append_about(written->file, verdict.diagnostics, std::exchange(verdict.diagnostics, {}));
    sort_by_place(verdict.diagnostics, written->file);
  } else {
    verdict.diagnostics = in_order(std::move(verdict.diagnostics), file);
  }
  std::erase_if(verdict.diagnostics, [&](const Diagnostic& finding) {
    return (is_judged || finding.severity != Severity::error) && is_ignored(finding, options.ignore);
  });
  for (Diagnostic& finding : verdict.diagnostics) {
    if (options.werror && finding.severity == Severity::warning) finding.severity = Severity::error;
  }
  return verdict;
}

/// What `judge` says in the context of the options, or else the error `cancelled` about `name`.
template <class Judge>
Verdict judged_with(const ValidateOptions& options, const std::string& name, Judge judge) {
  try {
    return judge(Context(lenient(options.read)));
  } catch (const Cancelled&) {
    return {.diagnostics = {cancellation(name)}};
  }
}

}  // namespace

Verdict validate_text(const Origin& origin, std::string text, const Context& context) {
  return verdict_on(std::make_unique<SourceText>(origin, std::move(text)), {}, {}, context);
}

Verdict validate(const Input& input, const ValidateOptions& options) {
  return judged_with(options, input.name, [&](const Context& context) {
    Diagnostics found;
    std::unique_ptr<SourceText> source = open_text(input, context, found);
    return verdict_on(std::move(source), std::move(found), options, context);
  });
}

Verdict validate(const Document& document, const ValidateOptions& options) {
  const Origin& origin = state_of(document).origin;
  return judged_with(options, origin.name, [&](const Context& context) {
    context.reach(Stage::reading);
    Reporter reporter;
    const std::unique_ptr<xml::Tree> tree = mirror(document, BulkLists::borrow, reporter);
    auto source =
        reporter.has_errors() ? nullptr : std::make_unique<SourceText>(origin, xml::serialise(*tree));
    return verdict_on(std::move(source), reporter.take(), options, context, tree.get());
  });
}

}  // namespace daekit
