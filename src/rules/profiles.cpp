#include <fmt/core.h>

#include <set>
#include <unordered_map>

#include "diagnostics/codes/reading.hpp"
#include "rules/profile_check.hpp"
#include "schema/describe.hpp"
#include "schema/faults.hpp"
#include "support/text.hpp"
#include "xml/parser/grammar.hpp"
#include "xml/parser/revalidate.hpp"
#include "xml/parser/schema_loader.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit {

using ProfileNamespaces = std::map<std::string, std::set<std::string, std::less<>>, std::less<>>;

struct Profiles::State {
  State(std::string compiled, ProfileNamespaces by_profile)
      : serialised(std::move(compiled)), namespaces(std::move(by_profile)) {}

  [[nodiscard]] static const State* of(const Profiles& profiles) { return profiles.state_.get(); }
  [[nodiscard]] static Profiles share(std::string compiled, ProfileNamespaces by_profile) {
    Profiles profiles;
    profiles.state_ = std::make_shared<State>(std::move(compiled), std::move(by_profile));
    return profiles;
  }

  std::string serialised;
  Grammar grammar{serialised};
  ProfileNamespaces namespaces;
};

namespace {

/// Elements that declare no namespace of their own inherit COLLADA's. For a schema without a target
/// namespace they count as being in none.
std::string_view namespace_in_profile(const xml::Element& element,
                                      const std::set<std::string, std::less<>>& wanted) {
  const std::string_view uri = element.full_name().uri;
  return uri == element.tree().root->full_name().uri && wanted.contains("") ? "" : uri;
}

void report_undeclared(const xml::Element& element, const std::set<std::string, std::less<>>& wanted,
                       xercesc::XMLGrammarPool& pool, Reporter& reporter) {
  const std::string_view uri = namespace_in_profile(element, wanted);
  if (wanted.contains(uri) && declares(pool, uri, element.name())) return;
  std::string hint;
  for (const std::string& other : wanted) {
    if (declares(pool, other, element.name())) hint = "Put the element in the namespace " + other + ".";
  }
  reporter.add(codes::unknown_extra, element,
               describe_undeclared_extra(element.parent()->attribute("profile"), element) +
                   (hint.empty() ? "" : " in this namespace"),
               hint);
}

Profiles compile_profiles(const std::vector<ProfileSchema>& schemas, FilesRead* files_read,
                          Reporter& reporter) {
  const std::unique_ptr<xercesc::XMLGrammarPool> pool = read_grammars(xml::collada_both_bytes());
  prepare_built_in_types();
  ProfileNamespaces namespaces;
  std::vector<SchemaError> errors;
  for (const auto& [name, xsd] : schemas) {
    std::error_code cause;
    if (!std::filesystem::exists(xsd, cause)) {
      reporter.add(codes::cannot_read, Location{xsd.string()},
                   "the schema for " + quote(name) + " does not exist");
    } else if (const auto uri = load_schema(*pool, xsd, files_read, errors)) {
      namespaces[name].insert(*uri);
    }
  }
  for (const auto& [place, message] : errors) reporter.add(codes::bad_profile_schema, place, message);
  if (reporter.has_errors()) return {};
  return Profiles::State::share(serialise_grammars(*pool), std::move(namespaces));
}

}  // namespace

std::string describe_extra_fault(const SchemaFault& fault) {
  return fmt::format("in <{}>: {}", fault.element->name(), plain_words(fault));
}

std::string describe_undeclared_extra(std::string_view profile, const xml::Element& extra) {
  return fmt::format("the schema of the profile {} declares no <{}>", quote(profile), extra.name());
}

Result<Profiles> load_profiles(const std::vector<ProfileSchema>& schemas, const ReadOptions& read) {
  Reporter reporter;
  if (schemas.empty()) return reporter.result(Profiles{});
  return reporter.result(
      with_bad_alloc([&] { return compile_profiles(schemas, read.protect.inputs.get(), reporter); }));
}

SchemaDescription describe_profile(const Profiles& profiles, std::string_view name) {
  const Profiles::State* state = Profiles::State::of(profiles);
  if (!state || !state->namespaces.contains(name))
    throw std::invalid_argument("daekit: there is no profile " + quote(name));
  const auto& uris = state->namespaces.find(name)->second;
  return schema::describe({std::make_shared<Profiles>(profiles), &state->grammar},
                          {uris.begin(), uris.end()});
}

void check_profiles(const xml::Tree& tree, const Profiles& profiles, Reporter& reporter) {
  if (!Profiles::State::of(profiles)) return;
  const Profiles::State& state = *Profiles::State::of(profiles);
  const Grammar::Loan loan(state.grammar);
  std::unordered_map<const xml::Element*, std::string_view> checked;  // Each with its namespace.
  xml::for_each_element(std::as_const(*tree.root), [&](const xml::Element& technique) {
    const auto profile = state.namespaces.find(technique.attribute("profile"));
    if (!technique.is("technique") || profile == state.namespaces.end()) return;
    for (const xml::Element& child : technique.children()) {
      report_undeclared(child, profile->second, loan.pool(), reporter);
      xml::walk(child, [&](const xml::Element& element) {
        return checked.emplace(&element, namespace_in_profile(element, profile->second)).second;
      });
    }
  });
  if (checked.empty()) return;

  // The whole document is validated, as IDREFs cross techniques and lead to COLLADA's elements.
  const xml::Element* root = tree.root;
  const auto namespace_of = [&](const xml::Element& element) {
    const auto found = checked.find(&element);
    return found == checked.end() ? element.full_name().uri : found->second;
  };
  for (const SchemaFault& fault : revalidate({&root, 1}, namespace_of, loan.pool())) {
    if (!checked.contains(fault.element)) continue;
    reporter.add(codes::invalid_extra, *fault.element, describe_extra_fault(fault));
  }
}

}  // namespace daekit
