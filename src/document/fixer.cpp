#include "document/fixer.hpp"

#include <algorithm>
#include <set>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/repair.hpp"
#include "diagnostics/codes/rules.hpp"
#include "diagnostics/findings.hpp"
#include "document/load_checks.hpp"
#include "document/validating.hpp"
#include "io/encoding.hpp"
#include "repair/repair.hpp"
#include "repair/unused.hpp"
#include "rules/rules.hpp"
#include "semantics/elements.hpp"
#include "xml/rewrite.hpp"
#include "xml/serialise.hpp"

namespace daekit {
namespace {

Diagnostics only_errors(Diagnostics diagnostics) {
  std::erase_if(diagnostics, [](const Diagnostic& found) { return found.severity != Severity::error; });
  return diagnostics;
}

Diagnostics rule_errors(const xml::Tree& tree, const Origin& origin, const Context& context) {
  Reporter findings;
  check_rules(Index(tree, origin, unbound_opener(context)), findings, context);
  return only_errors(findings.take());
}

/// Mends what the rules find, and returns the errors that remain. One mend can uncover another.
Diagnostics mend_until_settled(xml::Tree& tree, Schema schema, const Origin& origin, const Context& context,
                               Reporter& reporter) {
  constexpr int most_rounds = 16;
  Diagnostics errors = rule_errors(tree, origin, context);
  for (int round = 0; round < most_rounds && !errors.empty() && mend_findings(tree, schema, errors, reporter);
       ++round) {
    errors = rule_errors(tree, origin, context);
  }
  return errors;
}

/// What loading each of these parts of a text reports. Nothing if the text cannot be read.
std::vector<Diagnostics> load_findings(const LoadChecks& checks, const Origin& origin, std::string_view text,
                                       std::initializer_list<LoadChecks::Part> parts, bool keep_going,
                                       const Context& context) {
  const Context nested(context.nested());
  Diagnostics unheard;
  ParsedFile file =
      parse_for_reading(std::make_unique<SourceText>(origin, std::string(text)), nested, unheard);
  const std::optional<Document> document = bind_document(file, nested, nullptr);
  std::vector<Diagnostics> findings;
  for (const LoadChecks::Part part : parts) {
    if (document) findings.push_back(checks.try_loading(*document, part, keep_going, nested));
    context.check_stop();
  }
  return findings;
}

/// MSim's paths name links, so a link must keep its name when its id changes.
bool has_msim_extras(xml::Tree& tree) {
  return !collect(*tree.root, [](const xml::Element& element) {
            return element.is("technique") && element.attribute("profile") == "MSim";
          }).empty();
}

}  // namespace

bool Fixer::run() {
  parsed_ = parse_leniently(source_, context_, reporter_);
  if (!parsed_.tree || reporter_.has_errors()) return false;
  context_.reach(Stage::checking);
  xml::Original& original = original_.emplace(tree(), source_.text(), parsed_.tags);
  const RepairRequest request{.upgrade = options_.upgrade,
                              .names_from_ids = rewrites() || has_msim_extras(tree()),
                              .context = &context_};
  const Schema schema = repair_tree(parsed_, request, reporter_);
  const std::string missing = "data that the model needs is missing or ambiguous";
  if (refuse(needed_damage(), missing) ||
      refuse(set_aside_unused_damage(tree(), schema, original, reporter_), missing))
    return false;
  Diagnostics remaining = mend_until_settled(tree(), schema, source_.origin(), context_, reporter_);

  context_.reach(Stage::writing);
  render();
  judge(std::move(remaining));
  return !reporter_.has_errors();
}

void Fixer::render() {
  text_ = rewrites() ? xml::serialise(tree()) : xml::rewrite(original_.value(), tree());
}

std::string Fixer::fixed() const {
  if (rewrites()) return text_;
  const bool sound = text_ == source_.text() && !parsed_.mended && !source_.encoding_fault();
  return sound ? unfixed_ : encode_xml_like(unfixed_, text_);
}

bool Fixer::refuse(Diagnostics errors, const std::string& why) {
  if (errors.empty()) return false;
  // No change is made, so the warning that announced one gives way to the error.
  Diagnostics found = reporter_.take();
  merge(found, std::move(errors));
  reporter_.append(std::move(found));
  reporter_.add(codes::fix_failed, Location{source_.origin().name}, "nothing is written: " + why);
  return true;
}

/// Made-up data must not pass for real in a file that no longer shows the fault. Where loading cannot be
/// tried, all of it counts as needed.
Diagnostics Fixer::needed_damage() const {
  const auto place_of = [](const Diagnostic& found) {
    return std::tuple(found.code, found.location.file, found.location.line, found.location.column);
  };
  std::set<decltype(place_of({}))> met;
  const std::vector<xml::Damage>& damage = parsed_.tree->damage;
  if (damage.empty()) return {};
  if (const LoadChecks* checks = load_checks()) {
    using enum LoadChecks::Part;
    for (const Diagnostics& findings :
         load_findings(*checks, source_.origin(), source_.text(), {scene, kinematics}, true, context_)) {
      for (const Diagnostic& found : findings) met.insert(place_of(found));
    }
  }
  Diagnostics needed;
  for (const xml::Damage& one : damage) {
    Diagnostic finding = one.finding;
    if (finding.location.file.empty()) finding.location.file = source_.origin().name;
    if (!load_checks() || met.contains(place_of(finding))) needed.push_back(std::move(finding));
  }
  return needed;
}

/// Whether a fault of the result's own keeps both its visual scene and its kinematics from loading, or may.
bool Fixer::stops_loading() const {
  if (!load_checks()) return true;
  const auto is_own_fault = [](const Diagnostic& found) {
    return found.severity == Severity::error &&
           !is_one_of(found.code, {codes::no_scene.name, codes::missing_document.name,
                                   codes::outside_reference.name, codes::reference_not_followed.name});
  };
  using enum LoadChecks::Part;
  const auto ways =
      load_findings(*load_checks(), source_.origin(), text_, {scene, automatic}, false, context_);
  return std::all_of(ways.begin(), ways.end(), [&](const Diagnostics& findings) {
    return std::any_of(findings.begin(), findings.end(), is_own_fault);
  });
}

/// The result must fit its schema. It may break a rule only where nothing tells how to mend it and loading
/// does not mind. `remaining` are the rule errors, at their places in the input.
void Fixer::judge(Diagnostics remaining) {
  ReadOptions read = context_.nested();
  read.extension = nullptr;  // No repair mends its profiles.
  Verdict verdict = validate_text(source_.origin(), text_, Context(read));
  if (verdict.valid()) return;
  Diagnostics errors = only_errors(std::move(verdict.diagnostics));
  if (!verdict.schema_valid) {
    refuse(std::move(errors), "the result would break the schema");
    return;
  }
  std::set<std::string> located;
  for (const Diagnostic& error : remaining) located.insert(error.code);
  std::copy_if(errors.begin(), errors.end(), std::back_inserter(remaining),
               [&](const Diagnostic& error) { return !located.contains(error.code); });
  if (stops_loading()) {
    refuse(std::move(remaining), "the result would be invalid");
    return;
  }
  for (Diagnostic& error : remaining) {
    error.severity = Severity::warning;
    error.message += "; this has no clear repair, and stays";
  }
  reporter_.append(std::move(remaining));
}

}  // namespace daekit
