#pragma once

#include "io/file_search.hpp"
#include "io/packages.hpp"
#include "linkage/materials.hpp"
#include "pipeline/reading.hpp"

namespace daekit {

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

 private:
  /// A file, or why there is none.
  struct Located {
    std::optional<Origin> origin;
    std::string problem{};
    std::string hint{};
    bool is_absent = false;  ///< Its folder is known, and lacks it.
    bool is_stale = false;   ///< Its path leads outside the allowed folders, and to no file.
  };
  using Content = std::optional<std::vector<Widget>>;

  [[nodiscard]] Origin origin_in(const std::filesystem::path& folder,
                                 const std::filesystem::path& also_allowed) const;
  [[nodiscard]] Located locate_in_package(std::string_view path);
  [[nodiscard]] Located locate_file(const std::string& url);
  /// The one file near the origin that a URL which leads to nothing may mean.
  [[nodiscard]] std::optional<Origin> search(const Located& failed, const std::string& url,
                                             Sought sought) const;
  Content read_mesh(const Origin& origin, std::string& problem);
  Content read_collada(const Origin& origin, std::string& problem);
  Content read_obj(const Origin& origin, std::string_view bytes, std::string& problem);
  std::shared_ptr<const Image> read_image(const Located& file, const std::string& url, const Location& place);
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
