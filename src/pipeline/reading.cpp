#include "pipeline/reading.hpp"

#include <daekit/document/read.hpp>
#include <daekit/mapping/load.hpp>
#include <daekit/pipeline/load.hpp>

#include <unordered_map>
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/findings.hpp"
#include "document/document_state.hpp"
#include "pipeline/extension.hpp"
#include "pipeline/mesh_input.hpp"
#include "pipeline/urdf.hpp"
#include "repair/repair.hpp"
#include "rules/rules.hpp"
#include "schema/faults.hpp"
#include "support/text.hpp"

namespace daekit {

Reading::Reading(const Input& input, const Context& context, MeshInput meshes) : context_(context) {
  Reporter reporter;
  source_ = open_source(input, context, reporter, meshes);
  found_ = reporter.take();
}

Reading::Reading(const Origin& origin, const Context& context) : context_(context) {
  Reporter reporter;
  source_ = open_source(origin, reporter);
  found_ = reporter.take();
}

Reading::Reading(const Origin& origin, std::string text, const Context& context)
    : context_(context), source_(std::make_unique<SourceText>(origin, std::move(text))) {}

Reading::Reading(const Document& document, const Context& context) : context_(context) {
  context.reach(Stage::reading);
  Reporter reporter;
  mirror_ = mirror(document, BulkLists::borrow, reporter);
  if (!reporter.has_errors())
    source_ = std::make_unique<SourceText>(document.state().origin, xml::serialise(*mirror_));
  found_ = reporter.take();
}

void Reading::follow_mirror() {
  if (!mirror_ || !parsed_.tree) return;
  std::vector<const xml::Element*> originals;
  xml::walk(*mirror_->root, [&](const xml::Element& element) { return originals.emplace_back(&element); });
  std::unordered_map<const xml::Element*, const xml::Element*> twins;
  xml::walk(*parsed_.tree->root, [&](xml::Element& element) {
    const xml::Element* original = originals.at(twins.size());
    element.line = original->line;
    element.column = original->column;
    return twins.emplace(original, &element).second;
  });
  for (const xml::Damage& damage : mirror_->damage)
    parsed_.tree->damage.push_back({twins.at(damage.holder), damage.finding});
}

Reading::~Reading() = default;

void Reading::add(Diagnostics diagnostics) { merge(found_, std::move(diagnostics)); }

const Parsed* Reading::parse_exactly(bool pedantic) {
  if (!source_) return nullptr;
  if (source_->encoding_fault()) {
    add({*source_->encoding_fault()});
    return nullptr;
  }
  Reporter reporter;
  parsed_ = parse_collada(source_->text(), {source_->origin().name, pedantic}, reporter, context_);
  const bool may_be_excused = !parsed_.tree && !parsed_.refused && context_.extension;
  if (auto excused = may_be_excused ? context_.extension->excuse(source_->text()) : std::nullopt) {
    source_->replace_text(std::move(*excused));
    reporter = {};
    parsed_ = parse_collada(source_->text(), {source_->origin().name, pedantic}, reporter, context_);
  }
  follow_mirror();
  add(reporter.take());
  return parsed_.tree ? &parsed_ : nullptr;
}

const Parsed* Reading::parse(Accepts accepts) {
  if (!source_) return nullptr;
  Reporter reporter;
  if (!context_.strict) {
    parsed_ = parse_leniently(*source_, context_, reporter, accepts);
    follow_mirror();
  } else if (parse_exactly(false) && !accepts.is_other(*parsed_.tree) &&
             require_collada(*parsed_.tree, reporter)) {
    add(judge_schema(parsed_));
    judge_content();
  }
  add(reporter.take());
  return parsed_.tree && !has_errors(found_) ? &parsed_ : nullptr;
}

Names Reading::extension_roots() const { return context_.extension ? context_.extension->roots() : ""; }

const Extension* Reading::extension() const {
  return parsed_.tree && is_one_of(parsed_.tree->root->name(), extension_roots()) ? context_.extension.get()
                                                                                  : nullptr;
}

bool Reading::judge_content() {
  Reporter reporter;
  check_rules(Index(*parsed_.tree, source_->origin(), unbound_opener(context_)), reporter, context_);
  judged_extras_ = validate_msim_extras(*parsed_.tree);
  bool has_msim_extras = false;
  for (const MsimExtra& extra : *judged_extras_) {
    has_msim_extras = has_msim_extras || extra.declared;
    for (const Diagnostic& fault : extra.faults)
      reporter.add(fault.severity, *find_code(fault.code), fault.location, fault.message);
  }
  add(reporter.take());
  return has_msim_extras;
}

std::optional<Document> Reading::bind(Findings findings) {
  context_.reach(Stage::checking);
  constexpr std::size_t bytes_worth_discarding = std::size_t{64} << 20;
  if (source_->text().size() > bytes_worth_discarding && !parsed_.mended)
    source_->discard_between(parsed_.tags);
  auto state = std::make_unique<Document::State>(source_->origin(), context_);
  state->source_version = parsed_.tree->root->attribute("version");
  others_ = state->others;

  Reporter reporter;
  repair_tree(parsed_, {.mend = !context_.strict}, reporter);
  Diagnostics found = reporter.take();
  const bool unchanged = found.empty() && parsed_.schema_valid() && parsed_.schema != Schema::collada_1_4;
  std::vector<MsimExtra> extras =
      unchanged && judged_extras_ ? std::move(*judged_extras_) : validate_msim_extras(*parsed_.tree);
  const auto view = std::make_shared<Lookup::State>(std::move(parsed_.tree), std::move(extras), state->origin,
                                                    state->opener());
  const bool checks_rules = findings == Findings::report && !context_.strict;
  constexpr std::size_t bytes_worth_a_thread = 1'000'000;
  const unsigned threads =
      checks_rules && source_->text().size() > bytes_worth_a_thread ? context_.threads : 1;
  Reporter broken_rules;
  const auto judge = [&] {
    if (checks_rules) check_rules(view->index, broken_rules, context_, Purpose::loading);
  };
  context_.reach(Stage::binding);
  state->root = bind_and_take_lists(*view->tree, judge, threads, reporter);
  merge(found, as_warnings(broken_rules.take()));
  merge(found, reporter.take());
  if (findings == Findings::report) {
    add(std::move(found));
    add(others_->take());
  }
  if (!state->root) return std::nullopt;
  context_.reach(Stage::binding, 1, 1);
  state->damage = lasting_damage(*view->tree);
  state->view = view;
  return Document(std::move(state));
}

std::optional<Linkage> Reading::load_robot(const LoadOptions& options) {
  Reporter reporter;
  std::optional<Linkage> linkage = load_urdf(*parsed_.tree, source_->origin(), context_, options, reporter);
  add(reporter.take());
  return linkage;
}

bool Reading::take_in(const Diagnostics& findings, bool loaded) {
  if (!loaded) context_.check_stop();
  add(others_->take());
  add(findings);
  return loaded && !has_errors(found_);
}

Diagnostics Reading::take() {
  if (source_) {
    if (!mirror_) source_->annotate(found_, parsed_.tags);
    sort_by_place(found_, source_->origin().name);
  }
  return std::exchange(found_, {});
}

Result<Document> read_document(const Input& input, const ReadOptions& options) {
  return unless_cancelled(input.name, [&]() -> Result<Document> {
    const Context context(options);
    Reading reading(input, context);
    std::optional<Document> document = reading.parse() ? reading.bind() : std::nullopt;
    return {std::move(document), reading.take()};
  });
}

namespace {

template <class T>
std::optional<T> parse_and_load(Result<T> (*loader)(const Document&, const LoadOptions&), Reading& reading,
                                const LoadOptions& options) {
  if (const SourceText* source = reading.source(); source && source->mesh_kind()) {
    Reporter reporter;
    std::optional<Linkage> linkage = load_mesh_input(*source, reading.context(), options, reporter);
    reading.add(reporter.take());
    return linkage ? std::optional(T{std::move(*linkage)}) : std::nullopt;
  }
  const Parsed* parsed = reading.parse({"robot " + std::string(reading.extension_roots())});
  const Extension* extension = reading.extension();
  const Extension* offered = reading.context().extension.get();
  if (!parsed || (!extension && offered && !offered->pass_over(reading))) return std::nullopt;
  if (!parsed->tree->root->is("COLLADA")) {
    std::optional<Linkage> linkage =
        extension ? extension->load(reading, options) : reading.load_robot(options);
    return linkage ? std::optional(T{std::move(*linkage)}) : std::nullopt;
  }
  const std::optional<Document> document = reading.bind();
  return document ? reading.load(loader, *document, options) : std::nullopt;
}

template <class T>
Result<T> read_and_load(Result<T> (*loader)(const Document&, const LoadOptions&), const Input& input,
                        LoadOptions options, ReadOptions read) {
  agree(options, read);
  return unless_cancelled(input.name, [&]() -> Result<T> {
    const Context context(read);
    Reading reading(input, context, MeshInput::accept);
    std::optional<T> loaded = parse_and_load(loader, reading, options);
    return {std::move(loaded), reading.take()};
  });
}

}  // namespace

void agree(LoadOptions& load, ReadOptions& read) {
  load.strict = read.strict = load.strict || read.strict;
  load.threads = read.threads = read.threads != 0 ? read.threads : load.threads;
  load.monitor = read.monitor = read.monitor ? read.monitor : load.monitor;
}

std::optional<Linkage> load_reading(Reading& reading, const LoadOptions& options) {
  return parse_and_load(load_linkage, reading, options);
}

Result<Linkage> load_file(const Input& input, const LoadOptions& options, const ReadOptions& read) {
  return read_and_load(load_linkage, input, options, read);
}

Result<Scene> load_scene_file(const Input& input, const LoadOptions& options, const ReadOptions& read) {
  return read_and_load(load_scene, input, options, read);
}

}  // namespace daekit
