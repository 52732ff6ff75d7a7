#include "mapping/import/common/context.hpp"

#include <fmt/format.h>

#include <daekit/bindings/collada.hpp>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "document/document_state.hpp"

namespace daekit {

LoadContext::LoadContext(const Document& document, const LoadOptions& load_options, const ReadOptions& read,
                         Reporter& findings)
    : call(state_of(document).options_for(read)),
      lookup(document),
      options(load_options),
      reporter(findings),
      whole(conventions.of_document(lookup.index().root().tree())) {
  call.reach(Stage::mapping);
}

void LoadContext::report(Severity severity, const Code& code, Place place, std::string message,
                         std::string hint) {
  const xml::Element& element = place.element ? *place.element : lookup.element_of(*place.object);
  if (reported_.insert({&element, code.name}).second)
    reporter.add(severity, code, element, std::move(message), std::move(hint));
}

void LoadContext::warn(const Code& code, Place place, std::string message) {
  report(Severity::warning, code, place, std::move(message));
}

void LoadContext::tolerate(const Code& code, Place place, std::string message) {
  report(call.strict ? Severity::error : Severity::warning, code, place, std::move(message));
}

void LoadContext::missing(const Code& code, Place place, std::string message, std::string_view consequence) {
  if (keeps_going()) {
    warn(code, place, fmt::format("{}; {}", message, consequence));
  } else {
    fail(code, place, std::move(message));
  }
}

void LoadContext::fail(const Code& code, Place place, std::string message) {
  report(Severity::error, code, place, std::move(message));
}

bool LoadContext::intact(const xs::type& element) {
  const std::span<const Diagnostic> damage = lookup.damage(element);
  adopt(damage, "loading goes on without that data");
  return damage.empty();
}

void LoadContext::adopt(std::span<const Diagnostic> findings, std::string_view consequence) {
  for (const Diagnostic& finding : findings) {
    const Code* code = find_code(finding.code);
    if (!code || !reported_.insert({&finding, code->name}).second) continue;
    const bool lowered = finding.severity == Severity::error && keeps_going();
    reporter.add(lowered ? Severity::warning : finding.severity, *code, finding.location,
                 lowered ? fmt::format("{}; {}", finding.message, consequence) : finding.message,
                 finding.hint);
  }
}

const Code& reference_fault(const Lookup& lookup, std::string_view url, const xs::type& from) {
  const UrlTarget found = lookup.index().follow(url, lookup.element_of(from));
  return code_for(found.problem);
}

void LoadContext::report_unresolved(std::string_view url, const xs::type& from, std::string problem) {
  missing(reference_fault(lookup, url, from), from, std::move(problem));
}

void LoadContext::trace(LinkId link, const xs::type& element) {
  call.check_stop();
  if (link.index >= link_elements.size()) link_elements.resize(link.index + std::size_t{1});
  link_elements[link.index] = &element;
}

void LoadContext::leave_out(std::string_view kind, std::size_t count) { omissions_.add(kind, count); }

void LoadContext::note_omissions() {
  if (const std::string list = omissions_.list(); !list.empty())
    report(Severity::note, codes::left_out, lookup.root(),
           fmt::format("left out of the {}: {}", places && places->for_scene ? "scene" : "linkage", list));
}

}  // namespace daekit
