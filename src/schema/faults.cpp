// Xerces decides which elements are at fault; the schema tables say why.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/schema.hpp"
#include "schema/faults.hpp"
#include "schema/findings.hpp"
#include "schema/traversal.hpp"

namespace daekit {
namespace {

bool is_about_dangling_id(const SchemaFault& fault) {
  return fault.message.find("is referenced but was never declared") != std::string::npos;
}

class FaultExplainer {
 public:
  FaultExplainer(Schema schema, std::span<const SchemaFault> faults) : schema_(schema), faults_(faults) {
    for (const SchemaFault& fault : faults) {
      if (is_about_dangling_id(fault)) {
        check_idrefs_ = true;
      } else if (fault.element) {
        suspects_.insert({fault.element, fault.element->parent()});
      }
    }
  }

  std::vector<schema::Finding> explain(const xml::Element& root) {
    const schema::ElementRule* rule = schema::rule_in_open_content(root, schema_);
    schema::traverse(root, rule, schema_,
                     [&](const xml::Element& element, const schema::ElementRule* own, bool open) {
                       if (own) visit(element, *own);
                       // What lies inside an element that is out of place has no rule to break, but its ids
                       // count.
                       if (!own && !open && &element != &root) {
                         xml::walk(element, [&](const xml::Element& inner) {
                           if (&inner != &element) explained_.insert(&inner);
                           if (const auto id = inner.find_attribute("id"))
                             misplaced_ids_ |= ids_.emplace(*id, &inner).second;
                           return true;
                         });
                       }
                       return own || open;
                     });
    const bool dangling_explained = report_dangling() || misplaced_ids_;
    for (const SchemaFault& fault : faults_) {
      if (is_about_dangling_id(fault) ? !dangling_explained : !explained_.contains(fault.element)) {
        add_unexplained(fault, root);
      }
    }
    if (found_.empty()) add_unexplained(faults_.front(), root);
    std::stable_sort(found_.begin(), found_.end(), [](const schema::Finding& a, const schema::Finding& b) {
      return std::pair(a.place->line, a.place->column) < std::pair(b.place->line, b.place->column);
    });
    return std::move(found_);
  }

 private:
  void visit(const xml::Element& element, const schema::ElementRule& rule) {
    const bool suspect = suspects_.contains(&element);
    if (suspect) {
      for (schema::Finding& finding : schema::inspect(element, rule, schema_)) {
        explained_.insert({&element, finding.place});
        found_.push_back(std::move(finding));
      }
    }
    if (const std::string_view id = schema::id_of(element, rule.type()); !id.empty()) {
      const auto [first, fresh] = ids_.emplace(id, &element);
      if (!fresh && suspect) add(schema::repeated_id(element, *first->second));
    }
    if (!check_idrefs_) return;
    for (const std::string_view id : schema::idrefs_of(element, rule.type()))
      idrefs_.emplace_back(&element, id);
  }

  /// One finding for each element that has any.
  bool report_dangling() {
    const xml::Element* last = nullptr;
    for (const auto& [element, id] : idrefs_) {
      if (element == last || ids_.contains(id) || !schema::is_name(id)) continue;
      found_.push_back(schema::dangling_id(*element, id));
      last = element;
    }
    return last != nullptr;
  }

  void add(schema::Finding finding) {
    explained_.insert(finding.place);
    found_.push_back(std::move(finding));
  }

  void add_unexplained(const SchemaFault& fault, const xml::Element& root) {
    add({&codes::schema_violation, fault.element ? fault.element : &root, plain_words(fault)});
  }

  Schema schema_;
  std::span<const SchemaFault> faults_;
  bool check_idrefs_ = false;
  bool misplaced_ids_ = false;  ///< Xerces may not have seen them.
  std::unordered_set<const xml::Element*> suspects_;
  std::unordered_set<const xml::Element*> explained_;
  std::unordered_map<std::string_view, const xml::Element*> ids_;
  std::vector<std::pair<const xml::Element*, std::string_view>> idrefs_;
  std::vector<schema::Finding> found_;
};

}  // namespace

void report_schema_faults(const xml::Tree& tree, Schema schema, std::span<const SchemaFault> faults,
                          Reporter& reporter) {
  if (faults.empty()) return;
  for (schema::Finding& finding : FaultExplainer(schema, faults).explain(*tree.root)) {
    reporter.add(*finding.code, *finding.place, std::move(finding.message), std::move(finding.hint));
  }
}

Diagnostics judge_schema(const Parsed& parsed) {
  Reporter reporter;
  const xml::Element& root = *parsed.tree->root;
  if (parsed.schema) {
    if (!parsed.faults.empty()) report_schema_faults(*parsed.tree, *parsed.schema, parsed.faults, reporter);
  } else if (root.full_name().uri.empty()) {
    reporter.add(codes::wrong_namespace, root, "<COLLADA> has no namespace");
  } else {
    reporter.add(codes::wrong_namespace, root,
                 quote(root.full_name().uri) + " is not a namespace of COLLADA");
  }
  return reporter.take();
}

}  // namespace daekit
