#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <daekit/io/overwriting.hpp>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace daekit {

class Extension;
struct Monitor;

/// Gives the bytes of a file that a document refers to, or `nullopt` if there is none. `path` starts at
/// the first document's folder, has forward slashes, and is never absolute and never has a `..`. It is asked
/// for each path once, on any thread but never on two at a time.
using FileSupplier = std::function<std::optional<std::string>(const std::string& path)>;

/// Where the bytes of a file come from. Their content decides which format they are in.
///
///     const auto from_path = read_document("arm.dae");
///     const auto from_stream = read_document(std::cin);
///     const auto from_bytes = read_document(Input::memory("<COLLADA/>", "empty.dae"));
struct Input {
  /// A path, in any of the forms that make a std::filesystem::path.
  template <std::convertible_to<std::filesystem::path> Path>
  Input(const Path& path) : source(std::filesystem::path(path)), name(std::filesystem::path(path).string()) {}
  /// The stream is read to its end by the call that takes this input.
  Input(std::istream& stream, std::string label = "<stream>") : source(&stream), name(std::move(label)) {}
  /// The bytes must outlive the call that takes this input, and no more.
  [[nodiscard]] static Input memory(std::string_view bytes, std::string label = "<memory>") {
    Input input("");
    input.source = bytes;
    input.name = std::move(label);
    return input;
  }

  std::variant<std::filesystem::path, std::istream*, std::string_view> source;
  std::string name;  ///< Stands for the file in diagnostics.
  /// If set, it stands in for the document's folder, whatever `ReadOptions::external_files` says. A Document
  /// keeps a copy of it, as images are read only when they are needed.
  FileSupplier files;
};

/// What holds for a whole call: its policy, limits, file access, threads and monitor. Every call that reads
/// or writes takes one, last or as the member `read` of its own options, and one value can serve all the
/// calls of a job.
///
///     const ReadOptions read{.external_files = true, .threads = 2};
///     auto robot = load_file("arm.dae", read);
///     auto written = write_linkage(*robot, "arm.glb", {}, read);
struct ReadOptions {
  /// Refuse a file that `validate` finds an error in, where the default repairs it or reads past the fault.
  /// It overrides `LoadOptions::keep_going`.
  bool strict = false;
  /// Read the other documents and the images that a file refers to, inside the allowed folders: its own, and
  /// those that `nearby_folders` and `search_paths` add. Those inside its archive are always read.
  bool external_files = false;
  std::uint64_t max_bytes = std::uint64_t{4} << 30;  ///< Of XML, after unzipping too.
  std::size_t max_depth = 1000;                      ///< Levels of XML nesting.
  /// 0 means one for each core, or for a call on a Document, as many as it was read with.
  unsigned threads = 0;
  const Monitor* monitor = nullptr;  ///< It must outlive the call.
  /// Allow `../textures`, `../materials/textures`, and the ROS package or Gazebo model that holds the file.
  /// For URDF, also `../meshes`, and the packages that it names among the folders above it.
  bool nearby_folders = false;
  std::vector<std::filesystem::path> search_paths{};  ///< More folders to allow.
  /// Where an image's path fails, look for its tail, its bare name and other letter cases in the allowed
  /// folders or the archive. A file on disk is then taken only if its content is an image. The meshes of a
  /// URDF file or a recipe are searched for likewise.
  bool search_images = false;
  /// Folders at or below which to find, and allow, the packages that a URDF file names. The program takes
  /// them from `ROS_PACKAGE_PATH` and `AMENT_PREFIX_PATH`; the library reads no environment.
  std::vector<std::filesystem::path> package_paths{};
  /// Further languages to validate and to load. `with_scripts` sets it.
  std::shared_ptr<const Extension> extension{};
  Protection protect{};  ///< Which existing files the call must not replace.
};

}  // namespace daekit
