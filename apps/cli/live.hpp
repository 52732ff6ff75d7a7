// What the program does with behaviours and vocabularies.
#pragma once

#include "arguments.hpp"
#include "console.hpp"

namespace daekit::cli {

[[nodiscard]] Exit run_play(const Arguments& arguments);
[[nodiscard]] Exit run_serve(const Arguments& arguments);
/// `validate --vocabulary`
[[nodiscard]] Exit run_object_check(const Arguments& arguments);
/// `tree --format lods`
void print_lods(const Linkage& linkage, const std::string& path);

}  // namespace daekit::cli
