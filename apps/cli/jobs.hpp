// From the paths on the command line to a list of files to work on.
#pragma once

#include <filesystem>

#include <daekit/pipeline/batch.hpp>
#include "arguments.hpp"

namespace daekit::cli {

/// `-` is standard input.
[[nodiscard]] Input input_for(const std::string& path);

/// The files in the order of the arguments, each folder's sorted by path, and none twice. Throws UsageError
/// if there is none, unless a file that was named is excluded.
[[nodiscard]] std::vector<Job> find_inputs(const Arguments& arguments);

/// `read`, with what the command must not replace, and with the folder on the command line in which the job's
/// file was found, unless it is confined.
[[nodiscard]] ReadOptions options_for(const Arguments& arguments, const Job& job, ReadOptions read);

/// The jobs of `IN OUT` or `PATH... --out-dir DIR`. Throws UsageError if two would write one file, or if one
/// would overwrite an input.
[[nodiscard]] std::vector<Job> plan_outputs(const Arguments& arguments);

/// Each file to be fixed in place once, however many symbolic links lead to it. Throws UsageError.
[[nodiscard]] std::vector<Job> plan_in_place(const Arguments& arguments);

/// Throws UsageError if an output is standard output, another job's output, or an input.
void refuse_overwriting(const std::vector<Job>& jobs);

}  // namespace daekit::cli
