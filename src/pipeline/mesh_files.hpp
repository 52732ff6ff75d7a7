#pragma once

#include "diagnostics/fault_policy.hpp"
#include "linkage/internal/materials.hpp"
#include "pipeline/file_locator.hpp"
#include "pipeline/loading.hpp"

namespace daekit {

struct MtlFile;

/// The name of an OBJ or STL file without its extension; `mesh` for a stream.
[[nodiscard]] std::string mesh_name(const Origin& origin);

/// That of the model which names the meshes. A file that states its own unit or colour space is converted,
/// and any other is taken to fit. Only glTF is turned to the up axis, as in RViz and Drake.
struct MeshSetting {
  double meter = 1;
  UpAxis up_axis = UpAxis::z;
  ColourSpace colours = ColourSpace::unspecified;
};

/// Reads the meshes and images that one URDF file or recipe names, each once.
class MeshFiles {
 public:
  /// All but the origin must outlive it. `policy` judges the URLs and the OBJ, MTL and STL files, and
  /// `options` load COLLADA and glTF. A mesh that is absent from its folder is a fault of clear intent.
  MeshFiles(const Origin& origin, const Context& context, const LoadOptions& options, FaultPolicy policy,
            Reporter& reporter, MeshSetting setting = {});

  /// Null if it cannot be read, which is reported at `place`. The widgets stay while this does.
  const std::vector<Widget>* mesh(const std::string& url, const std::function<Location()>& place);
  std::shared_ptr<const Image> image(const std::string& url, const Location& place);

  /// Nothing if the file has a fault that is reported as an error.
  using Content = std::optional<std::vector<Widget>>;
  /// For a file that has been found and read, with the libraries and images that it names.
  Content read_obj_or_stl(const Origin& origin, const FileKind& kind, std::string_view bytes,
                          Reporter& reporter);
  /// Likewise. It is loaded with these options, and not with those for meshes.
  std::optional<Scene> read_gltf_file(const Origin& origin, std::string_view bytes,
                                      const LoadOptions& options, const Context& context, Reporter& reporter);

 private:
  [[nodiscard]] std::optional<Origin> search(const Located& failed, const std::string& url,
                                             Sought sought) const;
  /// A note, or a warning where no fault is excused, as other programs may not find the image.
  void report_substitute(std::string message, const Location& place, Reporter& reporter) const;
  /// Reports the file's own faults in it, and at `place` only that it is left out.
  Content read_found(const Origin& origin, const std::function<Location()>& place);
  Content read_mesh(const Origin& origin, Reporter& reporter);
  [[nodiscard]] LoadOptions options_for_meshes() const;
  [[nodiscard]] std::vector<Widget> posed_widgets(const Linkage& linkage, const Eigen::Matrix3d& turn);
  Content read_collada(const Origin& origin, Reporter& reporter);
  /// `mesh` must outlive the result.
  std::optional<MtlFile> read_library(const Origin& mesh, const std::string& path, Reporter& reporter);
  std::shared_ptr<const Image> read_map_image(const Origin& library, const Origin& mesh,
                                              const std::string& path, Reporter& reporter);
  std::shared_ptr<const Image> read_image(const Located& file, const std::string& url, const Location& place,
                                          Reporter& reporter);
  /// Gives the widgets the images of earlier files, where those have the same bytes.
  void share_images(std::vector<Widget>& widgets);

  FileLocator locator_;
  const Context& context_;
  const LoadOptions& options_;
  FaultPolicy policy_;
  Reporter& reporter_;
  MeshSetting setting_;
  std::map<std::string, Content> meshes_;                       ///< By URL.
  std::map<std::string, std::shared_ptr<const Image>> images_;  ///< By the file's name.
  SharedImages shared_images_;
};

}  // namespace daekit
