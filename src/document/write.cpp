#include "document/write.hpp"

#include <daekit/document/write.hpp>

#include "document/document_state.hpp"
#include "io/replacing.hpp"
#include "schema/faults.hpp"
#include "support/parallel.hpp"

namespace daekit {
namespace {

/// The findings have element paths, but no lines: the text that has the fault is never written.
Diagnostics faults_in(std::string_view markup, const xml::Tree& tree, const Context& context,
                      unsigned threads) {
  ReadOptions options = context.nested();
  options.max_depth = deepest_nesting;
  options.threads = 1;
  Reporter reporter;
  std::vector<MsimExtra> extras;
  parallel_for(2, threads, [&](std::size_t task) {
    if (task == 1) {
      extras = validate_msim_extras(tree);
    } else if (const Parsed parsed = parse_collada(markup, {}, reporter, Context(options)); parsed.tree) {
      report_schema_faults(*parsed.tree, Schema::collada_1_5, parsed.faults, reporter);
    }
  });
  for (MsimExtra& extra : extras) reporter.append(std::move(extra.faults));
  Diagnostics faults = reporter.take();
  for (Diagnostic& fault : faults) fault.location = {.element = std::move(fault.location.element)};
  return faults;
}

// Writing has four steps: the light tree, the markup, its validation beside the lists, and the files.
constexpr std::size_t writing_steps = 4;

std::string text_of(const xml::Tree& tree, bool validate, const Context& context, Reporter& reporter) {
  context.reach(Stage::writing, 1, writing_steps);
  const xml::Outline outline = xml::outline_of(tree);
  context.reach(Stage::writing, 2, writing_steps);
  const auto check = [&](unsigned threads) {
    if (validate && !reporter.has_errors())
      reporter.append(faults_in(outline.markup, tree, context, threads));
  };
  // The threads go to the extras or to the lists, whichever is likely to be more work.
  const bool has_many_extras =
      outline.markup.size() > 1'000'000 && tree.has_name("msim_link", collada_1_5_namespace);
  if (has_many_extras) check(context.threads);
  std::string text = xml::fill_in(outline, context.threads, [&] {
    if (!has_many_extras) check(1);
  });
  context.reach(Stage::writing, 3, writing_steps);
  return text;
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

FileSet files_of(const Document& document, const Destination& destination, const WriteOptions& options,
                 const Context& context, Reporter& reporter) {
  context.reach(Stage::writing);
  std::unique_ptr<xml::Tree> tree = mirror(document, BulkLists::borrow, reporter);
  Origin origin = state_of(document).origin;
  origin.files_read = context.protect.inputs;
  if (destination.is_marked)
    tree->root->annotate().comments_before = "<!-- " + std::string(maker_mark) + ". -->";
  Companions companions = gather_companions(*tree, origin, destination, context, reporter);
  std::string text = text_of(*tree, options.validate, context, reporter);
  tree.reset();
  if (destination.is_archive && !reporter.has_errors())
    return {archive_of(text, companions, origin, destination, reporter)};
  return {std::move(text), std::move(companions.files)};
}

Result<std::string> to_xml(const Document& document, const WriteOptions& options, const ReadOptions& read) {
  const Context context(state_of(document).options_for(read));
  return unless_cancelled(state_of(document).origin.name, [&] {
    context.reach(Stage::writing);
    Reporter reporter;
    return reporter.result(
        text_of(*mirror(document, BulkLists::borrow, reporter), options.validate, context, reporter));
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
