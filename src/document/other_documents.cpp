#include "document/other_documents.hpp"

#include "diagnostics/findings.hpp"
#include "repair/lenient_parse.hpp"
#include "repair/repair.hpp"
#include "schema/faults.hpp"

namespace daekit {
namespace {

struct BoundDocument : ParsedDocument {
  TypedRoot root;
};

std::shared_ptr<const ParsedDocument> read_other(SourceText& source, const Context& context,
                                                 Reporter& reporter) {
  Parsed parsed = parse_leniently(source, context, reporter);
  if (!parsed.tree) return nullptr;
  if (context.strict && (parsed.mended || !parsed.schema_valid())) {
    reporter.append(judge_schema(parsed));
    return nullptr;
  }
  repair_tree(parsed, {.mend = !context.strict}, reporter);
  auto other = std::make_shared<BoundDocument>();
  other->root = bind_collada(*parsed.tree, reporter);  // The rules still need its lists.
  other->tree = std::move(parsed.tree);
  other->origin = source.origin();
  return other->root ? other : nullptr;
}

}  // namespace

std::shared_ptr<const ParsedDocument> OtherDocuments::open(const Origin& origin) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = documents_.find(origin.name); known != documents_.end()) return known->second;
  Reporter reporter;
  const auto source = open_source(origin, reporter);
  std::shared_ptr<const ParsedDocument> other =
      source ? read_other(*source, Context(options_), reporter) : nullptr;
  Diagnostics found = as_warnings(reporter.take());  // A reference to it is the error, where it matters.
  if (source) source->annotate(found);
  merge(found_, std::move(found));
  return documents_[origin.name] = std::move(other);
}

std::optional<std::string> OtherDocuments::name_of(const xs::type& root) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, other] : documents_) {
    if (other && other->tree->root->bound == &root) return name;
  }
  return std::nullopt;
}

std::vector<Origin> OtherDocuments::origins() {
  const std::scoped_lock lock(mutex_);
  std::vector<Origin> found;
  for (const auto& [name, other] : documents_) {
    if (other) found.push_back(other->origin);
  }
  return found;
}

Diagnostics OtherDocuments::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(found_, {});
}

}  // namespace daekit
