#include "document/write.hpp"

#include <fmt/core.h>

#include <daekit/document/write.hpp>

#include "diagnostics/codes/repair.hpp"
#include "document/comments.hpp"
#include "document/document_state.hpp"
#include "document/extra_checks.hpp"
#include "io/replacing.hpp"
#include "schema/faults.hpp"
#include "support/parallel.hpp"
#include "versions/downgrade.hpp"

namespace daekit {
namespace {

/// The text that has them is never written, so a line is one of the file that was read.
struct Faults {
  Diagnostics of_collada;
  Diagnostics of_extras;
};

/// What to validate a text against.
struct Checks {
  std::optional<Schema> collada;
  bool extras = false;
};

Faults faults_in(std::string_view markup, const xml::Tree& tree, const Checks& checks, const Context& context,
                 unsigned threads) {
  Diagnostics of_collada;
  Reporter of_extras;
  parallel_for(2, threads, [&](std::size_t task) {
    if (task == 1 && checks.extras) {
      for (MsimExtra& extra : validate_msim_extras(tree)) of_extras.append(std::move(extra.faults));
    } else if (task == 0 && checks.collada && !is_plainly_valid(tree, *checks.collada)) {
      of_collada = schema_faults_of(tree, *checks.collada, markup, context);
    }
  });
  Faults faults{std::move(of_collada), of_extras.take()};
  for (Diagnostic& fault : faults.of_extras) fault.location = {.element = std::move(fault.location.element)};
  return faults;
}

// Writing has four steps: the light tree, the markup, its validation beside the lists, and the files.
constexpr std::size_t writing_steps = 4;

std::pair<std::string, Faults> checked_text_of(const xml::Tree& tree, const Checks& checks,
                                               const Context& context) {
  context.reach(Stage::writing, 1, writing_steps);
  const xml::Outline outline = xml::outline_of(tree);
  context.reach(Stage::writing, 2, writing_steps);
  Faults faults;
  const auto check = [&](unsigned threads) {
    faults = faults_in(outline.markup, tree, checks, context, threads);
  };
  // The threads go to the extras or to the lists, whichever is likely to be more work.
  const bool has_many_extras =
      outline.markup.size() > 1'000'000 && tree.has_name("msim_link", tree.root->full_name().uri);
  if (has_many_extras) check(context.threads);
  std::string text = xml::fill_in(outline, context, [&] {
    if (!has_many_extras) check(1);
  });
  context.reach(Stage::writing, 3, writing_steps);
  return {std::move(text), std::move(faults)};
}

/// Changes the tree for the place where it goes, just before it becomes text.
using Prepare = std::function<void(xml::Tree&, Reporter&)>;

/// The text in one version. The faults against that version's schema come beside it, and all other findings
/// go to `reporter`. Only the schema tells whether 1.4 holds a document, so that is always asked.
std::pair<std::string, Diagnostics> text_in(Schema schema, const Document& document, bool validate,
                                            const Prepare& prepare, const Context& context,
                                            Reporter& reporter) {
  const Document::State& state = state_of(document);
  const std::unique_ptr<xml::Tree> tree = mirror(document, BulkLists::borrow, reporter);
  if (reporter.has_errors()) return {};
  tree->damage.clear();  // Only loading asks for it, and the downgrade moves what holds it.
  if (state.comments) state.comments->restore(*tree);
  if (validate) reporter.append(check_written_extras(*tree));
  const bool is_old = schema == Schema::collada_1_4;
  if (is_old)
    versions::downgrade(*tree, state.source_version == "1.4.0" ? "1.4.0" : "1.4.1", state.originals.get(),
                        reporter);
  if (prepare) prepare(*tree, reporter);
  if (reporter.has_errors()) return {};
  auto [text, faults] =
      checked_text_of(*tree, {validate || is_old ? std::optional(schema) : std::nullopt, validate}, context);
  reporter.append(std::move(faults.of_extras));
  return {std::move(text), std::move(faults.of_collada)};
}

void report_obstacles(const Diagnostics& obstacles, bool is_1_4_required, Reporter& reporter) {
  for (const Diagnostic& obstacle : obstacles) {
    if (obstacle.severity != Severity::error) continue;
    reporter.add(is_1_4_required ? Severity::error : Severity::warning, codes::not_downgraded,
                 obstacle.location,
                 fmt::format("in COLLADA 1.4.1, {}{}", obstacle.message,
                             is_1_4_required ? "" : "; the document is written as 1.5"));
  }
}

std::string text_of(const Document& document, const WriteOptions& options, const Prepare& prepare,
                    const Context& context, Reporter& reporter) {
  context.reach(Stage::writing);
  const bool is_1_4_required = options.version == ColladaVersion::v1_4;
  Diagnostics obstacles;
  if (is_1_4_required ||
      (options.version == ColladaVersion::automatic && document.source_version().starts_with("1.4"))) {
    Reporter own;
    auto [text, faults] = text_in(Schema::collada_1_4, document, options.validate, prepare, context, own);
    if (!has_errors(faults)) {
      reporter.append(own.take());
      return std::move(text);
    }
    obstacles = std::move(faults);
  }
  // A document that is not valid 1.5 either has a fault, which is not that of the version.
  auto [text, faults] = text_in(Schema::collada_1_5, document, options.validate, prepare, context, reporter);
  reporter.append(std::move(faults));
  if (!reporter.has_errors()) report_obstacles(obstacles, is_1_4_required, reporter);
  return std::move(text);
}

template <class Deliver>
auto deliver_document(Deliver deliver, const Document& document, Destination destination,
                      const WriteOptions& options, const ReadOptions& read) {
  destination.is_in_place =
      !destination.in_memory && is_same_name(state_of(document).origin.name, destination.path);
  const Context context(state_of(document).options_for(read));
  return deliver(destination.path, context, [&](Reporter& reporter) {
    return files_of(document, destination, options, context, reporter);
  });
}

}  // namespace

Diagnostics schema_faults_of(const xml::Tree& tree, Schema schema, std::string_view markup,
                             const Context& context) {
  ReadOptions options = context.nested();
  options.max_depth = deepest_nesting;
  options.threads = 1;
  Reporter reporter;
  const Parsed parsed = parse_collada(markup, {tree.file}, reporter, Context(options));
  if (parsed.tree && !parsed.faults.empty()) {
    take_places(*parsed.tree, tree);
    report_schema_faults(*parsed.tree, schema, parsed.faults, reporter);
  }
  return reporter.take();
}

FileSet files_of(const Document& document, const Destination& destination, const WriteOptions& options,
                 const Context& context, Reporter& reporter, TreeCheck check) {
  Origin origin = state_of(document).origin;
  origin.files_read = context.protect.inputs;
  Companions companions;
  const auto prepare = [&](xml::Tree& tree, Reporter& found) {
    if (check) check(tree, found);
    if (destination.is_marked) tree.root->annotate().comments_before = maker_comment();
    companions = gather_companions(tree, origin, destination, context, found);
  };
  std::string text = text_of(document, options, prepare, context, reporter);
  if (destination.is_archive && !reporter.has_errors())
    return {archive_of(text, companions, origin, destination, reporter)};
  return {std::move(text), std::move(companions.files)};
}

Result<std::string> to_xml(const Document& document, const WriteOptions& options, const ReadOptions& read) {
  const Context context(state_of(document).options_for(read));
  return unless_cancelled(state_of(document).origin.name, [&] {
    Reporter reporter;
    return reporter.result(text_of(document, options, {}, context, reporter));
  });
}

Result<void> write_document(const Document& document, const std::filesystem::path& path,
                            const WriteOptions& options, const ReadOptions& read) {
  return deliver_document(write_to_disk, document, {path, false}, options, read);
}

Result<OutputFiles> write_document_to_memory(const Document& document, const std::filesystem::path& name,
                                             const WriteOptions& options, const ReadOptions& read) {
  return deliver_document(write_to_memory, document, {name, true}, options, read);
}

}  // namespace daekit
