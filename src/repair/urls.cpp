#include <fmt/core.h>

#include "diagnostics/codes/rules.hpp"
#include "repair/steps.hpp"
#include "schema/spelling.hpp"
#include "semantics/references.hpp"
#include "support/text.hpp"

namespace daekit::repair {

void repair_urls(xml::Tree& tree, const Survey& survey, Reporter& reporter) {
  std::optional<IdTable<Element>> ids;
  const auto resolves = [&](std::string_view url) {
    if (!ids) ids.emplace(*tree.root);
    return ids->follow(url) != nullptr;
  };
  for (const Reference& reference : survey.references) {
    if (reference.form != Form::url && reference.form != Form::sidref) continue;
    const std::string_view value = reference.value();
    const auto change = [&](const Code& code, std::string_view flaw, std::string_view mended) {
      reporter.add(Severity::warning, code, *reference.holder,
                   fmt::format("the reference {} {}; it becomes {}", quote(value), flaw, quote(mended)));
      reference.set(mended);
    };
    const std::size_t hash = value.find('#');
    if (reference.holder->is("channel") && reference.form == Form::sidref && hash == 0) {
      if (resolves(value.substr(0, value.find('/'))))
        change(codes::unresolved_sid, "is a path, and takes no '#'", value.substr(1));
    } else if (reference.form != Form::url || value.empty()) {
      continue;
    } else if (hash == std::string_view::npos) {
      if (const std::string url = '#' + std::string(value); resolves(url))
        change(codes::url_without_hash, "has no '#'", url);
    } else if (hash + 1 < value.size() && !schema::is_name(value.substr(hash + 1))) {
      // The exporter made the id legal but not this reference, or the id is in a document that is repaired
      // apart.
      const std::string id = percent_decode(value.substr(hash + 1));
      const std::string url = std::string(value.substr(0, hash + 1)) + schema::legal_name(id);
      if (!schema::is_name(id) && (hash > 0 ? !id.starts_with("xpointer(") : resolves(url))) {
        change(codes::unresolved_reference, "names an id that is not legal", url);
      }
    }
  }
}

}  // namespace daekit::repair
