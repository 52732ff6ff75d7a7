#pragma once

#include <daekit/diagnostics/result.hpp>
#include <daekit/document/input.hpp>
#include <daekit/linkage/model.hpp>
#include <daekit/mapping/options.hpp>

namespace daekit {

/// `read_document` and then `load_linkage`, with one list of diagnostics. `strict` in either options holds
/// for both steps.
Result<Linkage> load_file(const Input& input, const LoadOptions& options = {}, const ReadOptions& read = {});

}  // namespace daekit
