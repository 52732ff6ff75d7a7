#include <daekit/conditioning/condition.hpp>

#include "conditioning/steps.hpp"
#include "document/fix.hpp"

namespace daekit {

Result<Conditioned> condition_file(const Input& input, const std::filesystem::path& output,
                                   const ConditionOptions& options) {
  if (!(options.simplify > 0 && options.simplify <= 1))
    throw std::invalid_argument("daekit::condition_file: simplify must be above 0 and at most 1");
  Conditioned counts;
  Result<void> written = fix_and_edit(
      input, output, options.fix, [&](xml::Tree& tree, const Context& context, Reporter& reporter) {
        counts = conditioning::condition_tree(tree, options, context, reporter);
      });
  const std::optional<Conditioned> value = written ? std::optional(counts) : std::nullopt;
  return {value, std::move(written).diagnostics()};
}

}  // namespace daekit
