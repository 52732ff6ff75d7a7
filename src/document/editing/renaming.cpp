#include <fmt/core.h>

#include <daekit/bindings/collada.hpp>
#include <daekit/document/editing.hpp>

#include "bindings/members.hpp"
#include "diagnostics/codes/rules.hpp"
#include "diagnostics/codes/schema.hpp"
#include "document/editing/mirrored.hpp"
#include "schema/spelling.hpp"
#include "semantics/behaviours.hpp"
#include "semantics/link_paths.hpp"
#include "semantics/mentions.hpp"

namespace daekit {
namespace editing {
namespace {

using NewIds = std::unordered_map<const xml::Element*, std::string_view>;

/// The elements whose ids change. Reports each id that is missing, illegal or taken.
NewIds plan_ids(const Index& index, const std::map<std::string, std::string>& wanted, Reporter& reporter) {
  NewIds new_ids;
  std::unordered_map<std::string_view, const xml::Element*> claims;
  for (const auto& [from, to] : wanted) {
    const xml::Element* element = index.find_id(from, index.root());
    if (!element) {
      reporter.add(codes::unresolved_reference, Location{index.root().tree().file},
                   "no element has the id " + quote(from),
                   "Give the id without a '#'. Ids are case-sensitive.");
      continue;
    }
    const xml::Element* rival = wanted.contains(to) ? nullptr : index.find_id(to, index.root());
    if (const auto [claim, is_first] = claims.try_emplace(to, element); !is_first) rival = claim->second;
    if (!schema::is_name(to)) {
      reporter.add(codes::illegal_name, *element,
                   fmt::format("the id {} cannot become {}, as {}", quote(from), quote(to),
                               schema::name_flaw(to, schema::NameKind::nc_name)));
    } else if (rival) {
      reporter.add(codes::duplicate_id, *element,
                   fmt::format("the id {} cannot become {}, which is taken by a <{}>", quote(from), quote(to),
                               rival->name()),
                   "Choose another id, or give both new ones with rename_ids.");
    } else if (from != to) {
      new_ids.emplace(element, to);
    }
  }
  return new_ids;
}

/// A node without a name gives its id to its link, by which closures, couplings and scripts may know that.
void keep_link_names(xml::Element& root, const NewIds& new_ids) {
  const std::unordered_set<std::string> used = names_in_link_paths(root);
  const bool has_scripts = !collect(root, is_behaviour_technique).empty();
  for (const auto& [element, id] : new_ids) {
    const std::string former(element->attribute("id"));
    if (!element->attribute("name").empty() || !(has_scripts || used.contains(former))) continue;
    if (auto* node = object_of<collada::node_type>(*element)) node->name(former);
    if (auto* scene = object_of<collada::visual_scene_type>(*element)) scene->name(former);
  }
}

xs::id& id_of(const xml::Element& element) {
  return dynamic_cast<xs::id&>(const_cast<xs::type&>(*attribute_of(*element.bound, "id")));
}

}  // namespace
}  // namespace editing

Result<void> rename_id(Document& document, const std::string& from, const std::string& to) {
  return rename_ids(document, {{from, to}});
}

Result<void> rename_ids(Document& document, const std::map<std::string, std::string>& new_ids) {
  Reporter reporter;
  const std::unique_ptr<xml::Tree> tree = mirror(document, BulkLists::leave_empty, reporter);
  if (reporter.has_errors()) return Result<void>(reporter.take());
  const Index index(*tree, state_of(document).origin);
  const editing::NewIds planned = editing::plan_ids(index, new_ids, reporter);
  MentionFinder finder(index);
  const std::vector<Mention> mentions = finder.within(*tree->root);
  const std::vector<Reference> changed =
      respell(mentions, [&](const Mention& mention) -> std::optional<std::string> {
        const auto found = planned.find(mention.named);
        if (found == planned.end()) return std::nullopt;
        if (finder.is_sid_there(mention, found->second) && mention.named->attribute("sid") != found->second) {
          reporter.add(codes::duplicate_id, *mention.reference.holder,
                       fmt::format("the id {} cannot become {}, which this <{}> would take for a sid",
                                   quote(mention.id), quote(found->second), mention.reference.holder->name()),
                       "Choose another id.");
        }
        return mention.with_id(found->second);
      });
  if (reporter.has_errors()) return Result<void>(reporter.take());

  static_cast<void>(document.edit());
  editing::keep_link_names(*tree->root, planned);
  editing::write_back(changed);
  for (const auto& [element, id] : planned) editing::id_of(*element) = "";  // So that ids can be swapped.
  for (const auto& [element, id] : planned) editing::id_of(*element) = std::string(id);
  return Result<void>();
}

}  // namespace daekit
