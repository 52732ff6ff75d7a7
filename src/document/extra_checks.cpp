#include "document/extra_checks.hpp"

#include <unordered_set>

#include "bindings/profile_tables.hpp"
#include "bindings/provenance.hpp"
#include "diagnostics/codes/reading.hpp"
#include "rules/profile_check.hpp"
#include "support/text.hpp"
#include "xml/parser/revalidate.hpp"

namespace daekit {
namespace {

using Written = detail::TechniqueNotes::Written;

/// The extras that one schema is to judge.
struct ExtraBatch {
  const ProfileGrammar* grammar;
  std::string_view profile;
  std::vector<std::pair<const xml::Element*, const Written*>> written = {};
};

std::vector<ExtraBatch> batches_in(std::span<const xml::Element* const> techniques) {
  std::vector<ExtraBatch> batches;
  for (const xml::Element* technique : techniques) {
    const auto* typed = dynamic_cast<const Technique*>(technique->bound);
    const detail::TechniqueNotes* notes = typed ? detail::Hidden::notes(*typed) : nullptr;
    if (!notes) continue;
    for (const Written& written : notes->written) {
      auto batch = std::find_if(batches.begin(), batches.end(), [&](const ExtraBatch& other) {
        return other.grammar == written.grammar.get() && other.profile == typed->profile();
      });
      if (batch == batches.end()) batch = batches.insert(batch, {written.grammar.get(), typed->profile()});
      for (const xml::Element& extra : technique->children(written.element))
        batch->written.emplace_back(&extra, &written);
    }
  }
  return batches;
}

/// Every value outside the `checked` elements. An IDREF may lead to an id of COLLADA or of another profile,
/// and only their schemas say which values are ids.
std::unordered_set<std::string_view> values_outside(const xml::Tree& tree, const auto& checked) {
  std::unordered_set<std::string_view> values;
  xml::walk(std::as_const(*tree.root), [&](const xml::Element& element) {
    if (checked.contains(&element)) return false;
    values.insert(trim(element.text()));
    for (const xml::Attribute& attribute : element.attributes()) values.insert(trim(attribute.value));
    return true;
  });
  return values;
}

void check_batch(const xml::Tree& tree, std::span<const xml::Element* const> techniques,
                 const ExtraBatch& batch, Reporter& reporter) {
  for (const auto& [place, message] : batch.grammar->errors())
    reporter.add(codes::bad_profile_schema, place, message);
  if (!batch.grammar->grammar()) return;
  const Grammar::Loan loan(*batch.grammar->grammar());

  std::unordered_map<const xml::Element*, std::string_view> namespaces;
  std::vector<const xml::Element*> roots;
  const auto add = [&](const xml::Element& extra, std::string_view uri) {
    roots.push_back(&extra);
    xml::walk(extra, [&](const xml::Element& element) {
      const std::string_view own = element.full_name().uri;
      namespaces[&element] = own == extra.full_name().uri ? uri : own;
      return true;
    });
  };
  for (const auto& [extra, written] : batch.written) {
    const std::string_view own = extra->full_name().uri;
    if (namespaces.contains(extra)) continue;
    if (declares(loan.pool(), written->uri, extra->name())) {
      add(*extra, declares(loan.pool(), own, extra->name()) && own != tree.root->full_name().uri
                      ? own
                      : written->uri);
    } else {
      reporter.add(codes::unknown_extra, *extra, describe_undeclared_extra(batch.profile, *extra));
    }
  }
  const auto written_elements = namespaces;
  const auto written_roots = static_cast<std::ptrdiff_t>(roots.size());

  // The profile's other extras come first, so that an id that is used twice is the fault of the new one.
  for (const xml::Element* technique : techniques) {
    if (technique->attribute("profile") != batch.profile) continue;
    for (const xml::Element& extra : technique->children()) {
      if (!namespaces.contains(&extra) && extra.full_name().uri != tree.root->full_name().uri)
        add(extra, extra.full_name().uri);
    }
  }
  std::rotate(roots.begin(), roots.begin() + written_roots, roots.end());

  std::optional<std::unordered_set<std::string_view>> other_values;
  for (const SchemaFault& fault : revalidate(
           roots, [&](const xml::Element& element) { return namespaces.at(&element); }, loan.pool())) {
    if (!written_elements.contains(fault.element)) continue;
    if (!fault.missing_id.empty() && !other_values) other_values = values_outside(tree, namespaces);
    if (fault.missing_id.empty() || !other_values->contains(fault.missing_id))
      reporter.add(codes::invalid_extra, *fault.element, describe_extra_fault(fault));
  }
}

}  // namespace

Diagnostics check_written_extras(const xml::Tree& tree) {
  if (!tree.has_name("technique", tree.root->full_name().uri)) return {};
  std::vector<const xml::Element*> techniques;
  xml::for_each_element(std::as_const(*tree.root), [&](const xml::Element& element) {
    if (element.is("technique") && xml::has_open_content(element)) techniques.push_back(&element);
  });
  Reporter reporter;
  for (const ExtraBatch& batch : batches_in(techniques)) check_batch(tree, techniques, batch, reporter);
  return reporter.take();
}

}  // namespace daekit
