#include "document/fix.hpp"

#include <algorithm>

#include "diagnostics/codes/reading.hpp"
#include "diagnostics/findings.hpp"
#include "document/companions.hpp"
#include "document/fixer.hpp"
#include "io/encoding.hpp"
#include "support/text.hpp"
#include "support/unified_diff.hpp"
#include "xml/source.hpp"

namespace daekit {
namespace {

/// What `finish` makes of the fixed document, with the findings in order and with their excerpts.
template <class Finish>
auto with_fixed(const Input& input, const FixOptions& options, const Context& context, Reporter& reporter,
                Finish finish) {
  std::invoke_result_t<Finish, Fixer&, const Origin&> result;
  const std::unique_ptr<SourceText> source = open_source(input, context, reporter);
  if (!source) return result;
  if (Fixer fixer(*source, options, context, reporter); fixer.run()) result = finish(fixer, source->origin());
  Diagnostics diagnostics = reporter.take();
  sort_by_place(diagnostics, source->origin().name);
  source->annotate(diagnostics);
  reporter.append(std::move(diagnostics));
  return result;
}

FileSet files_for(Fixer& fixer, const Origin& origin, const Destination& destination, const Context& context,
                  Reporter& reporter) {
  const bool in_place = destination.is_in_place;
  Companions companions = gather_companions(fixer.tree(), origin, destination, context, reporter);
  if (reporter.has_errors()) return {};
  if (companions.changed_paths) fixer.render();
  std::string bytes = fixer.fixed();
  const bool unchanged = bytes == fixer.unfixed();
  if (!destination.is_archive)
    return {std::move(bytes), std::move(companions.files), in_place, in_place && unchanged};
  const Diagnostics found = Reporter(reporter).take();
  const bool lacks_manifest = std::any_of(found.begin(), found.end(), [](const Diagnostic& one) {
    return one.code == codes::archive_manifest.name;
  });
  if (origin.archive && unchanged && !lacks_manifest)
    return {std::string(origin.archive->bytes()), {}, in_place, in_place};
  return {archive_of(bytes, companions, origin, destination, reporter), {}, in_place};
}

template <class Deliver>
auto deliver_fixed(Deliver deliver, const Input& input, const Destination& wanted, const FixOptions& options,
                   const TreeEdit& edit = {}) {
  const Context context(lenient(options.read));
  return deliver(wanted.path, context, [&](Reporter& reporter) {
    return with_fixed(input, options, context, reporter, [&](Fixer& fixer, const Origin& origin) {
      if (edit) {
        edit(fixer.tree(), context, reporter);
        fixer.render();
      }
      const auto* path = std::get_if<std::filesystem::path>(&input.source);
      const bool in_place = path && !wanted.in_memory && is_same_name(*path, wanted.path);
      Destination destination = wanted;
      // Whatever its name, a file that is fixed in place stays what it is.
      if (in_place) destination.is_archive = origin.archive != nullptr;
      destination.is_in_place = in_place;
      destination.rebases_unread = true;
      destination.root = options.output_root;
      FileSet files = files_for(fixer, origin, destination, context, reporter);
      // A file that is fixed in place, or with its whole folder, stays the user's own.
      files.is_marked_by_attribute = !in_place && options.output_root.empty();
      return files;
    });
  });
}

/// Lines cannot be told apart in UTF-16 without decoding it.
std::string in_lines(const std::string& bytes) {
  return is_wide(bytes) ? decode_xml(bytes).converted.value_or(bytes) : bytes;
}

}  // namespace

Result<void> fix_file(const Input& input, const std::filesystem::path& output, const FixOptions& options) {
  return deliver_fixed(write_to_disk, input, {output, false}, options);
}

Result<OutputFiles> fix_to_memory(const Input& input, const std::filesystem::path& name,
                                  const FixOptions& options) {
  return deliver_fixed(write_to_memory, input, {name, true}, options);
}

Result<void> fix_and_edit(const Input& input, const std::filesystem::path& output, const FixOptions& options,
                          const TreeEdit& edit) {
  return deliver_fixed(write_to_disk, input, {output, false}, options, edit);
}

Result<std::string> fix_to_diff(const Input& input, const FixOptions& options) {
  return unless_cancelled(input.name, [&] {
    const Context context(lenient(options.read));
    Reporter reporter;
    std::string diff = with_fixed(input, options, context, reporter, [](Fixer& fixer, const Origin& origin) {
      return unified_diff(origin.archive ? origin.name + '/' + origin.member : origin.name,
                          in_lines(fixer.unfixed()), in_lines(fixer.fixed()));
    });
    return reporter.result(std::move(diff));
  });
}

}  // namespace daekit
