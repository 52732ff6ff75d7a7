#include "document/reading.hpp"

#include <daekit/document/read.hpp>

#include "diagnostics/findings.hpp"
#include "document/comments.hpp"
#include "document/document_state.hpp"
#include "document/extension.hpp"
#include "repair/repair.hpp"
#include "rules/rules.hpp"
#include "schema/faults.hpp"
#include "support/text.hpp"
#include "versions/originals.hpp"

namespace daekit {

std::unique_ptr<SourceText> open_text(const Input& input, const Context& context, Diagnostics& found,
                                      MeshInput meshes) {
  Reporter reporter;
  std::unique_ptr<SourceText> source = open_source(input, context, reporter, meshes);
  merge(found, reporter.take());
  return source;
}

std::unique_ptr<SourceText> open_text(const Origin& origin, Diagnostics& found) {
  Reporter reporter;
  std::unique_ptr<SourceText> source = open_source(origin, reporter);
  merge(found, reporter.take());
  return source;
}

ParsedFile parse_exactly(std::unique_ptr<SourceText> source, bool pedantic, const Context& context,
                         Diagnostics& found) {
  if (!source) return {};
  if (source->encoding_fault()) {
    merge(found, {*source->encoding_fault()});
    return {std::move(source)};
  }
  Reporter reporter;
  Parsed parsed = parse_collada(source->text(), {source->origin().name, pedantic}, reporter, context);
  const bool may_be_excused = !parsed.tree && !parsed.refused && context.extension;
  if (auto excused = may_be_excused ? context.extension->excuse(source->text()) : std::nullopt) {
    source->replace_text(std::move(*excused));
    reporter = {};
    parsed = parse_collada(source->text(), {source->origin().name, pedantic}, reporter, context);
  }
  merge(found, reporter.take());
  return {std::move(source), std::move(parsed)};
}

ParsedFile parse_for_reading(std::unique_ptr<SourceText> source, const Context& context, Diagnostics& found,
                             Accepts accepts) {
  if (!source) return {};
  Reporter reporter;
  ParsedFile file;
  if (context.strict) {
    file = parse_exactly(std::move(source), false, context, found);
    if (file && !accepts.is_other(*file.parsed.tree) && require_collada(*file.parsed.tree, reporter)) {
      merge(found, judge_schema(file.parsed));
      judge_content(file, context, found);
    }
  } else {
    file.parsed = parse_leniently(*source, context, reporter, accepts);
    file.source = std::move(source);
  }
  merge(found, reporter.take());
  if (has_errors(found)) file.parsed.tree.reset();
  return file;
}

bool judge_content(ParsedFile& file, const Context& context, Diagnostics& found) {
  Reporter reporter;
  check_rules(Index(*file.parsed.tree, file.source->origin(), unbound_opener(context)), reporter, context);
  bool has_msim_extras = false;
  for (const MsimExtra& extra : file.judged_extras.emplace(validate_msim_extras(*file.parsed.tree))) {
    has_msim_extras = has_msim_extras || extra.declared;
    for (const Diagnostic& fault : extra.faults)
      reporter.add(fault.severity, *find_code(fault.code), fault.location, fault.message);
  }
  merge(found, reporter.take());
  return has_msim_extras;
}

std::optional<Document> bind_document(ParsedFile& file, const Context& context, Diagnostics* found,
                                      DocumentUse use) {
  if (!file) return std::nullopt;
  SourceText& source = *file.source;
  Parsed& parsed = file.parsed;
  context.reach(Stage::checking);
  constexpr std::size_t bytes_worth_discarding = std::size_t{64} << 20;
  if (source.text().size() > bytes_worth_discarding && !parsed.mended) source.discard_between(parsed.tags);
  auto state = std::make_unique<Document::State>(source.origin(), context);
  const bool says_1_4_0 = trim(file.root().attribute("version")) == "1.4.0";

  Reporter reporter;
  const auto originals = use == DocumentUse::writing ? std::make_shared<versions::Originals>() : nullptr;
  repair_tree(parsed, {.mend = !context.strict, .originals = originals.get(), .context = &context}, reporter);
  if (parsed.schema == Schema::collada_1_4) {
    state->source_version = says_1_4_0 ? "1.4.0" : "1.4.1";
    state->originals = originals;
  }
  Diagnostics own = reporter.take();
  const bool unchanged = own.empty() && parsed.schema_valid() && parsed.schema != Schema::collada_1_4;
  std::vector<MsimExtra> extras =
      unchanged && file.judged_extras ? std::move(*file.judged_extras) : validate_msim_extras(*parsed.tree);
  const auto view = std::make_shared<Lookup::State>(std::move(parsed.tree), std::move(extras), state->origin,
                                                    state->opener());
  const bool checks_rules = found && !context.strict;
  constexpr std::size_t bytes_worth_a_thread = 1'000'000;
  constexpr std::size_t elements_worth_a_thread = 500;
  const bool is_large =
      source.text().size() > bytes_worth_a_thread || parsed.tags.size() > elements_worth_a_thread;
  const unsigned threads = checks_rules && is_large ? context.threads : 1;
  Reporter broken_rules;
  const auto judge = [&] {
    if (checks_rules) check_rules(view->index, broken_rules, context, Purpose::loading);
  };
  context.reach(Stage::binding);
  state->root = bind_and_take_lists(*view->tree, judge, threads, context, reporter);
  merge(own, as_warnings(broken_rules.take()));
  merge(own, reporter.take());
  if (found) {
    merge(*found, std::move(own));
    merge(*found, state->others->take());
  }
  if (!state->root) return std::nullopt;
  context.reach(Stage::binding, 1, 1);
  state->damage = lasting_damage(*view->tree);
  if (use == DocumentUse::writing) state->comments = std::make_shared<const Comments>(*view->tree);
  state->view = view;
  return Document::State::wrap(std::move(state));
}

Diagnostics in_order(Diagnostics found, const ParsedFile& file) {
  if (!file.source) return found;
  file.source->annotate(found, file.parsed.tags);
  sort_by_place(found, file.source->origin().name);
  return found;
}

Result<Document> read_document(const Input& input, const ReadOptions& options) {
  return unless_cancelled(input.name, [&]() -> Result<Document> {
    const Context context(options);
    Diagnostics found;
    ParsedFile file = parse_for_reading(open_text(input, context, found), context, found);
    std::optional<Document> document = bind_document(file, context, &found, DocumentUse::writing);
    return {std::move(document), in_order(std::move(found), file)};
  });
}

}  // namespace daekit
