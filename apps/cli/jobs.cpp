#include "jobs.hpp"

#include <algorithm>
#include <iostream>
#include <map>
#include <set>

namespace daekit::cli {
namespace {
namespace fs = std::filesystem;

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return path != "-" && fs::is_directory(path, ignored);
}

/// The same for every spelling of a path, whether the file exists or not.
fs::path identity_of(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : resolved;
}

std::vector<Job> gather(const Arguments& arguments) {
  std::vector<Job> jobs;
  std::set<fs::path> seen;
  bool passed_over = false;
  std::vector<std::string> include = arguments.include;
  if (arguments.command == Command::validate)
    include.insert(include.end(), {"*.entityrecipe", "*.[uU][rR][dD][fF]"});
  for (const std::string& path : arguments.paths) {
    if (!is_folder(path) && is_excluded(path, arguments.exclude)) {
      passed_over = true;
      continue;
    }
    for (Job& job : is_folder(path) ? search_folder(path, {include, arguments.out_dir, arguments.exclude})
                                    : std::vector<Job>{{path, fs::path(path).filename()}}) {
      if (seen.insert(fs::path(job.path).lexically_normal()).second) jobs.push_back(std::move(job));
    }
  }
  if (jobs.empty() && !passed_over) {
    const std::string usual = arguments.command == Command::validate ? ".dae, .zae or .urdf" : ".dae or .zae";
    throw UsageError("found no " + (arguments.include.empty() ? usual : "matching") + " file in " +
                         (arguments.paths.size() == 1 ? in_quotes(arguments.paths.front()) : "these folders"),
                     "For other extensions, add a pattern such as --include '*.xml'.");
  }
  return jobs;
}

/// The folders on the command line in which a job's file was found.
std::vector<fs::path> named_folders_of(const Arguments& arguments, const Job& job) {
  std::vector<fs::path> folders;
  for (const std::string& path : arguments.paths) {
    if (job.path != path && job.path.starts_with((fs::path(path) / "").string())) folders.emplace_back(path);
  }
  return folders;
}

/// A `.kmz` often lies beside the `.dae` that was taken out of it, which keeps the plain name.
void give_way_to_documents(std::vector<Job>& jobs) {
  std::map<fs::path, int> writers;
  for (const Job& job : jobs) ++writers[job.output];
  for (Job& job : jobs) {
    if (writers[job.output] > 1 && fs::path(job.path).extension() == ".kmz")
      job.output.replace_filename(job.output.stem().string() + "_kmz" + job.output.extension().string());
  }
}

}  // namespace

ReadOptions options_for(const Arguments& arguments, const Job& job, ReadOptions read) {
  const std::vector<fs::path> folders = named_folders_of(arguments, job);
  if (read.nearby_folders) read.search_paths.insert(read.search_paths.end(), folders.begin(), folders.end());
  const bool is_named =
      std::find(arguments.paths.begin(), arguments.paths.end(), job.path) != arguments.paths.end();
  if (!arguments.in_place) {
    read.protect.foreign_files = !arguments.force && arguments.out_dir.empty();
    if (!arguments.force) read.protect.links_within = arguments.out_dir;
  } else if (!folders.empty() && !is_named) {
    read.protect.links_within = *std::min_element(folders.begin(), folders.end());
  }
  return read;
}

Input input_for(const std::string& path) { return path == "-" ? Input(std::cin, "<stdin>") : Input(path); }

std::vector<Job> find_inputs(const Arguments& arguments) {
  std::vector<Job> jobs = gather(arguments);
  for (Job& job : jobs) job.output.clear();
  return jobs;
}

std::vector<Job> plan_outputs(const Arguments& arguments) {
  std::vector<Job> jobs;
  if (arguments.out_dir.empty()) {
    if (arguments.paths.size() != 2 || is_folder(arguments.paths[0]) || is_folder(arguments.paths[1])) {
      throw UsageError("expected two files, IN and OUT", "For folders or many files, add --out-dir DIR.");
    }
    if (arguments.paths[1].empty()) throw UsageError("the name of the output is empty");
    jobs.push_back({arguments.paths[0], arguments.paths[1]});
  } else {
    jobs = gather(arguments);
    for (Job& job : jobs) {
      if (job.path == "-")
        throw UsageError("standard input has no name to use in --out-dir", "Give '-' and OUT.");
      if (!arguments.to.empty()) job.output.replace_extension(arguments.to);
      job.output = arguments.out_dir / job.output;
    }
    give_way_to_documents(jobs);
  }
  refuse_overwriting(jobs);
  return jobs;
}

std::vector<Job> plan_in_place(const Arguments& arguments) {
  std::vector<Job> jobs;
  std::map<fs::path, std::size_t> places;
  for (Job& job : gather(arguments)) {
    if (job.path == "-") throw UsageError("standard input cannot be fixed in place", "Give '-' and OUT.");
    job.output = job.path;
    std::error_code error;
    if (const auto [place, is_new] = places.emplace(identity_of(job.path), jobs.size()); is_new) {
      jobs.push_back(std::move(job));
    } else if (!fs::is_symlink(job.path, error)) {
      jobs[place->second] = std::move(job);
    }
  }
  return jobs;
}

void refuse_overwriting(const std::vector<Job>& jobs) {
  std::map<fs::path, const Job*> readers;
  std::map<fs::path, const Job*> writers;
  for (const Job& job : jobs) readers.emplace(identity_of(job.path == "-" ? "/dev/stdin" : job.path), &job);
  for (const Job& job : jobs) {
    if (job.output == "-") throw UsageError("the output must be a file, as '-' means standard input");
    const fs::path output = identity_of(job.output);
    if (const auto reader = readers.find(output); reader != readers.end()) {
      throw UsageError("the output would overwrite the input '" + reader->second->path + "'",
                       "Write to another name or folder.");
    }
    if (const auto [writer, fresh] = writers.emplace(output, &job); !fresh) {
      throw UsageError("'" + writer->second->path + "' and '" + job.path + "' would both be written to '" +
                           job.output.string() + "'",
                       "Name a folder that holds both, or write them in separate runs.");
    }
  }
}

}  // namespace daekit::cli
