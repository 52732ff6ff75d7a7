#pragma once

#include <tiny_gltf.h>

#include <set>

#include "diagnostics/tally.hpp"
#include "formats/gltf/gltf_reader.hpp"
#include "formats/gltf/gltf_structure.hpp"

namespace daekit::gltf {

/// A glTF file that is being read: its objects, its bytes, and the findings so far.
///
/// TinyGLTF gets the JSON only after `check_structure`, and without the buffers and images. So it opens no
/// file, and touches no range of bytes.
class Source {
 public:
  /// All must outlive the source.
  Source(const std::string& file_name, const GltfFiles& other_files, const GltfOptions& load,
         const Context& call, Reporter& reporter)
      : name(file_name), files(other_files), options(load), context(call), reporter_(reporter) {}

  const std::string& name;
  const GltfFiles& files;
  const GltfOptions& options;
  const Context& context;
  tinygltf::Model model;  ///< Without buffers, images and materials.
  Json images;
  Json materials;
  Tally left_out;

  /// False after an error. The bytes must outlive the source.
  [[nodiscard]] bool open(std::string_view bytes);

  /// Nothing, and reported, if its buffer cannot be read or does not hold it.
  [[nodiscard]] std::optional<std::string_view> view(int index);
  /// Null, and reported, unless the URI holds bytes in base64.
  [[nodiscard]] std::shared_ptr<const std::string> decode_uri(const std::string& uri,
                                                              const std::string& pointer);

  /// Nothing can be loaded. The message is the pointer and the problem.
  void fail(const std::string& pointer, const std::string& problem);
  /// Data is faulty, and the caller leaves out what needs it: an error, unless the load keeps going.
  void fault(const std::string& pointer, const std::string& problem);
  void warn(const Code& code, const std::string& pointer, const std::string& problem);
  [[nodiscard]] bool failed() const { return reporter_.has_errors(); }

  /// Counts vertices, indices or keys that are about to be made. False, with an error, once there are far
  /// more than the file's bytes can account for.
  [[nodiscard]] bool spend(double elements, const std::string& pointer);

 private:
  struct Buffer {
    Json description;
    bool is_read = false;
    std::shared_ptr<const std::string> owner{};
    std::optional<std::string_view> bytes{};
  };

  [[nodiscard]] std::optional<Json> parse(std::string_view bytes);
  [[nodiscard]] bool is_supported(const Json& root);
  void count_passed_over(const Json& root);
  void read_buffer(std::size_t index);
  void report(Severity severity, const Code& code, const std::string& pointer, const std::string& problem);

  Reporter& reporter_;
  std::optional<std::string_view> binary_chunk_;
  std::vector<Buffer> buffers_;
  std::set<std::string> reported_;
  std::set<std::shared_ptr<const std::string>> counted_;
  double allowance_ = 5e7;
};

}  // namespace daekit::gltf
