// The command line, parsed.
#pragma once

#include <daekit/conditioning/condition.hpp>
#include <daekit/document/validate.hpp>
#include <daekit/mapping/options.hpp>
#include <daekit/pipeline/convert.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace daekit::cli {

enum class Command { validate, tree, convert, fix, condition, sweep, recipe, play, serve, explain };
enum class Format { text, json, sarif, dot, lods };

struct Arguments {
  std::optional<Command> command;  ///< None if `--help` or `--version` has been answered.
  Format format = Format::text;
  bool verbose = false;
  bool quiet = false;

  std::vector<std::string> paths;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  std::string out_dir;
  std::string to;
  bool force = false;

  ReadOptions read{.external_files = true,
                   .nearby_folders = true,
                   .search_images = true,
                   .protect = {.inputs = std::make_shared<FilesRead>()}};
  std::vector<std::string> search_paths;
  ValidateOptions validate;
  std::vector<std::string> profiles;
  LoadOptions load;
  ConvertOptions convert;
  std::vector<std::string> gains;
  ConditionOptions condition;
  std::string simplify;
  bool upgrade = false;
  bool reformat = false;
  bool in_place = false;
  bool diff = false;
  std::string baseline;
  std::string write_baseline;
  std::string vocabulary;

  std::vector<std::string> animations;
  std::vector<std::string> set;
  std::vector<std::string> reach;
  bool solve = false;
  std::vector<std::string> close;
  std::string gravity;
  int restarts = 100;
  bool settle = false;
  bool efforts = false;
  bool contacts = false;
  std::string follow;
  std::string clip;
  std::string time;
  std::string vary;
  std::vector<std::string> tracks;
  std::string plot;
  std::string animate;

  std::vector<std::string> with;
  std::string overlay;

  std::string events;
  std::string duration;
  bool skip_timeouts = false;
  std::uint16_t port = 0;

  std::string code;
  bool list = false;
};

/// Ends a command before it starts on any file, with exit status 2.
struct UsageError : std::runtime_error {
  explicit UsageError(const std::string& message, std::string advice = {})
      : std::runtime_error(message), hint(std::move(advice)) {}
  std::string hint;
};

[[nodiscard]] inline std::string in_quotes(std::string_view text) { return '\'' + std::string(text) + '\''; }

/// Throws UsageError. `command` and `format` are set even then, if they were given.
void parse_arguments(int argc, const char* const* argv, Arguments& arguments);

}  // namespace daekit::cli
