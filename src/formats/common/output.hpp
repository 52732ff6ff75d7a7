#pragma once

#include <daekit/formats/options.hpp>
#include <daekit/linkage/model.hpp>

#include "diagnostics/codes/formats.hpp"
#include "formats/common/side_names.hpp"
#include "io/files.hpp"

namespace daekit {

/// The rotation that makes the linkage's up axis point as `wanted` says, or as `usual` does in its place.
[[nodiscard]] Pose output_turn(const Linkage& linkage, OutputUp wanted, OutputUp usual);

/// The files and the findings of one writer.
class Output {
 public:
  Output(std::filesystem::path path, SideNames names, const Context& call, Reporter& reporter)
      : context(call), path_(std::move(path)), names_(std::move(names)), reporter_(reporter) {}

  const Context& context;

  [[nodiscard]] std::string stem() const { return path_.stem().string(); }

  /// Adds a file beside the main one, and returns the name that SideNames gives it.
  std::string add_file(std::string_view label, std::string_view extension, std::string bytes);

  /// Keeps later files from replacing those that the linkage's images were read from.
  void spare_images_of(const Linkage& linkage);

  void report(const Code& code, std::string message, std::string hint = {});
  void note(const Code& code, std::string message, std::string hint);
  [[nodiscard]] Reporter& reporter() { return reporter_; }
  [[nodiscard]] bool failed() const { return reporter_.has_errors(); }
  /// What has been reported so far.
  [[nodiscard]] Diagnostics diagnostics() const { return Reporter(reporter_).take(); }

  /// The main file, and the added ones.
  [[nodiscard]] FileSet finish(std::string bytes) { return {std::move(bytes), std::move(side_files_)}; }

 private:
  std::filesystem::path path_;
  std::map<std::string, SideFile> side_files_;
  SideNames names_;
  Reporter& reporter_;
};

/// Gives the bytes of the main file.
using Encode = std::function<std::string(Output&)>;

/// For `write_to_disk` and `write_to_memory`. It must not outlive `path` or `context`.
[[nodiscard]] MakeFiles encoded_by(Encode encode, const std::filesystem::path& path, bool on_disk,
                                   const Context& context);

}  // namespace daekit
