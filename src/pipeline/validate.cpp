#include <algorithm>
#include <daekit/document/validate.hpp>
#include <daekit/mapping/load.hpp>

#include "diagnostics/codes/reading.hpp"
#include "document/document_state.hpp"
#include "mapping/import/check.hpp"
#include "pipeline/extension.hpp"
#include "pipeline/reading.hpp"
#include "pipeline/urdf.hpp"
#include "rules/profile_check.hpp"
#include "schema/faults.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

void judge_profiles(Reading& reading, const xml::Tree& tree, const ValidateOptions& options) {
  Reporter reporter;
  check_profiles(tree, options.profiles, reporter);
  reading.add(reporter.take());
  if (const auto& extension = reading.context().extension;
      extension && !options.schema_only && !options.loadable)
    extension->judge_profiles(reading);
}

/// Returns whether the file could be parsed, and is in a language that is known.
bool judge(Reading& reading, const ValidateOptions& options, Verdict& verdict) {
  const Parsed* parsed = reading.parse_exactly(options.pedantic);
  verdict.well_formed = parsed != nullptr;
  if (const Extension* extension = reading.extension()) {
    verdict.schema_valid = extension->judge(reading, options.schema_only);
    return true;
  }
  if (parsed && parsed->tree->root->is("robot")) {
    verdict.schema_valid = judge_urdf(reading, options.schema_only);
    return true;
  }
  Reporter reporter;
  if (!parsed || !require_collada(*parsed->tree, reporter)) {
    reading.add(reporter.take());
    return false;
  }
  verdict.collada_version = parsed->tree->root->attribute("version");
  verdict.schema_valid = parsed->schema_valid();
  reading.add(judge_schema(*parsed));
  judge_profiles(reading, *parsed->tree, options);
  if (options.schema_only) return true;

  const bool has_msim_extras = reading.judge_content();
  if (const auto document = has_msim_extras ? reading.bind(Reading::Findings::discard) : std::nullopt) {
    check_linkage(*document, reading.context(), reporter);
    reading.add(reporter.take());
  }
  return true;
}

/// As `judge`, by loading.
bool try_loading(Reading& reading, const ValidateOptions& options, Verdict& verdict) {
  const Parsed* parsed = reading.parse({"robot " + std::string(reading.extension_roots())});
  if (!parsed) return false;
  verdict.well_formed = !parsed->mended && !reading.source()->encoding_fault();
  if (const Extension* extension = reading.extension()) {
    verdict.schema_valid = extension->judge(reading, false) && verdict.well_formed;
    return true;
  }
  if (parsed->tree->root->is("robot")) {
    verdict.schema_valid = verdict.well_formed && fits_urdf_grammar(*parsed->tree);
    reading.load_robot({.monitor = reading.context().monitor});
    return true;
  }
  verdict.collada_version = parsed->tree->root->attribute("version");
  verdict.schema_valid = verdict.well_formed && parsed->schema_valid();
  judge_profiles(reading, *parsed->tree, options);
  if (const auto document = reading.bind())
    reading.load(load_linkage, *document, {.monitor = reading.context().monitor});
  return true;
}

bool is_ignored(const Diagnostic& found, const std::vector<std::string>& ignored) {
  return std::any_of(ignored.begin(), ignored.end(), [&](const std::string& code) {
    if (found.code != codes::findings_omitted.name) return found.code == code;
    return found.code == code || found.message.find(quote(code)) != std::string::npos;
  });
}

template <class Subject>
Verdict verdict_on(const Subject& subject, const std::string& name, const ValidateOptions& options) {
  ReadOptions read = options.read;
  read.strict = false;
  try {
    const Context context(read);
    Reading reading(subject, context);
    return judge_reading(reading, options);
  } catch (const Cancelled&) {
    return {.diagnostics = {cancellation(name)}};
  }
}

}  // namespace

Verdict judge_reading(Reading& reading, const ValidateOptions& options) {
  Verdict verdict{.in_archive = reading.source() && reading.source()->origin().archive};
  const bool parsed = (options.loadable ? try_loading : judge)(reading, options, verdict);
  verdict.diagnostics = reading.take();
  std::erase_if(verdict.diagnostics, [&](const Diagnostic& found) {
    return (parsed || found.severity != Severity::error) && is_ignored(found, options.ignore);
  });
  for (Diagnostic& found : verdict.diagnostics) {
    if (options.werror && found.severity == Severity::warning) found.severity = Severity::error;
  }
  return verdict;
}

Verdict validate(const Input& input, const ValidateOptions& options) {
  return verdict_on(input, input.name, options);
}

Verdict validate(const Document& document, const ValidateOptions& options) {
  return verdict_on(document, document.state().origin.name, options);
}

}  // namespace daekit
