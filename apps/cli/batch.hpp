#pragma once

#include <functional>

#include "report.hpp"

namespace daekit::cli {

/// The work on one file. It is called on several threads at once.
using Work = std::function<Verdict(const Job&, const ReadOptions&)>;

/// Works on the files in parallel, reports them in their own order, and gives the worst status. A terminal
/// shows a progress line meanwhile. `general` are findings that belong to no input file.
[[nodiscard]] Exit run_jobs(const Arguments& arguments, const std::vector<Job>& jobs, const Work& work,
                            const Diagnostics& general = {},
                            const std::function<void(const Job&)>& reported = {});

/// For a batch that is about to write. One job's output may be a file that another has yet to read, so if an
/// output exists, `read_all` first reads what each job will, and thereby records it.
void record_inputs(const Arguments& arguments, const std::vector<Job>& jobs,
                   const std::function<void(const Job&, const ReadOptions&)>& read_all);

/// Creates the job's folder below `--out-dir`. A lone OUT must be in a folder that exists.
bool prepare_folder(const Arguments& arguments, const Job& job, Diagnostics& diagnostics);

}  // namespace daekit::cli
