#pragma once

#include "io/file_search.hpp"
#include "linkage/materials.hpp"
#include "pipeline/packages.hpp"
#include "pipeline/reading.hpp"

namespace daekit {

struct MtlFile;

/// The name of an OBJ or STL file without its extension; `mesh` for a stream.
[[nodiscard]] std::string mesh_name(const Origin& origin);

/// Reads the meshes and images that one URDF file or recipe names, each once.
class MeshFiles {
 public:
  /// All must outlive it. A mesh that cannot be read is reported with the severity `of_missing`.
  /// One that is absent from its folder is only a warning, as an image is, unless the options are strict.
  /// COLLADA is scaled to a unit of `meter` metres, which STL and OBJ are taken to be in.
  MeshFiles(const Origin& origin, const Context& context, const LoadOptions& options, Severity of_missing,
            Reporter& reporter, double meter = 1);

  /// Null if it cannot be read, which is reported at `place`. The widgets stay while this does.
  const std::vector<Widget>* mesh(const std::string& url, const std::function<Location()>& place);
  std::shared_ptr<const Image> image(const std::string& url, const Location& place);

  /// Nothing if the file has a fault that is reported as an error.
  using Content = std::optional<std::vector<Widget>>;
  /// For a file that has been found and read, with the libraries and images that it names.
  Content read_obj_or_stl(const Origin& origin, const FileKind& kind, std::string_view bytes,
                          Reporter& reporter);

 private:
  /// A file, or why there is none.
  struct Located {
    std::optional<Origin> origin;
    std::string problem{};
    std::string hint{};
    bool is_absent = false;  ///< Its folder is known, and lacks it.
    bool is_stale = false;   ///< Its path leads outside the allowed folders, and to no file.
  };

  [[nodiscard]] Origin origin_in(const std::filesystem::path& folder,
                                 const std::filesystem::path& also_allowed) const;
  [[nodiscard]] Located locate_in_package(std::string_view path);
  [[nodiscard]] Located locate_file(const std::string& url);
  /// The one file near the origin that a URL which leads to nothing may mean.
  [[nodiscard]] std::optional<Origin> search(const Located& failed, const std::string& url,
                                             Sought sought) const;
  /// Reports the file's own faults in it, and at `place` only that it is left out.
  Content read_found(const Origin& origin, const std::function<Location()>& place);
  Content read_mesh(const Origin& origin, Reporter& reporter);
  Content read_collada(const Origin& origin, Reporter& reporter);
  /// `mesh` must outlive the result.
  std::optional<MtlFile> read_library(const Origin& mesh, const std::string& path, Reporter& reporter);
  std::shared_ptr<const Image> read_map_image(const Origin& library, const Origin& mesh,
                                              const std::string& path, Reporter& reporter);
  std::shared_ptr<const Image> read_image(const Located& file, const std::string& url, const Location& place,
                                          Reporter& reporter);
  /// Gives the widgets the images of earlier files, where those have the same bytes.
  void share_images(std::vector<Widget>& widgets);

  Origin origin_;
  const Context& context_;
  const LoadOptions& options_;
  Severity of_missing_;
  Reporter& reporter_;
  double meter_;
  Packages packages_;
  std::map<std::string, Content> meshes_;                       ///< By URL.
  std::map<std::string, std::shared_ptr<const Image>> images_;  ///< By the file's name.
  SharedImages shared_images_;
};

}  // namespace daekit
