#include "mapping/import/check.hpp"

#include "diagnostics/codes/rules.hpp"
#include "mapping/import/common/extras.hpp"
#include "mapping/import/nodes/import.hpp"
#include "mapping/import/nodes/root.hpp"
#include "mapping/import/nodes/specs.hpp"

namespace daekit {
namespace {

/// The checks that need no poses, for an extra that the scene does not reach.
void check_extra_alone(LoadContext& context, const MsimExtra& extra) {
  if (!extra.declared || !extra.owner->bound || has_errors(extra.faults)) return;
  const xs::type& owner = *extra.owner->bound;
  if (extra.element->is("msim_widget")) {
    static_cast<void>(widget_spec(context, owner));
  } else if (extra.element->is("msim_linkage")) {
    Linkage unused;
    nodes::read_linkage_extra(context, extra, unused);
  }
  if (context.lookup.msim_extras(owner).front() != &extra) return;
  const nodes::RoleExtra found = nodes::find_role(context, owner);
  if (!found.extra) return;
  if (found.role == nodes::Role::skip) {
    static_cast<void>(nodes::follow_skip(context, owner, *found.extra));
  } else if (found.role == nodes::Role::link) {
    if (const auto link = unmarshal<msim::link_type>(*found.extra)) {
      static_cast<void>(nodes::link_spec(context, *link, *found.extra->element));
    }
  } else if (found.role == nodes::Role::closure) {
    if (const auto closure = unmarshal<msim::closure_type>(*found.extra)) {
      static_cast<void>(nodes::closure_spec(context, *closure, *found.extra->element));
    }
  }
}

/// The other findings of a load are judged by the rules, or are no faults of the file.
bool concerns_extras(const Diagnostic& finding) {
  return finding.code.starts_with("msim-") || finding.code == codes::open_loop.name ||
         finding.code == codes::unresolved_sid.name || finding.code == codes::instance_cycle.name;
}

}  // namespace

void check_linkage(const Document& document, const Context& call, Reporter& reporter) {
  Reporter findings;
  const LoadOptions options{.geometry = false};
  LoadContext context(document, options, call.nested(), findings);
  Linkage linkage;
  WidgetLoader widgets(context);
  std::vector<const MsimExtra*> reached = nodes::import_scene(context, widgets, linkage);
  std::sort(reached.begin(), reached.end(), std::less<>());
  for (const MsimExtra& extra : context.lookup.msim_extras()) {
    if (!std::binary_search(reached.begin(), reached.end(), &extra, std::less<>()))
      check_extra_alone(context, extra);
  }

  Diagnostics kept;
  for (Diagnostic& finding : findings.take()) {
    if (finding.code == codes::too_many_links.name) {
      finding.severity = Severity::warning;
      finding.message += "; paths and poses are not checked";
    } else if (!concerns_extras(finding) && finding.code != "findings-omitted") {
      continue;
    }
    kept.push_back(std::move(finding));
  }
  reporter.append(std::move(kept));
}

}  // namespace daekit
