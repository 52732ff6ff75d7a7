// From the URLs in a URDF file or a recipe to files.
#pragma once

#include "io/file_search.hpp"
#include "pipeline/packages.hpp"

namespace daekit {

/// A file, or why there is none.
struct Located {
  std::optional<Origin> origin;
  std::string problem{};
  std::string hint{};
  bool is_absent = false;  ///< Its folder is known, and lacks it.
  bool is_stale = false;   ///< Its path leads outside the allowed folders, and to no file.
};

/// Nothing unless the place was found.
[[nodiscard]] std::optional<Origin> origin_at(const Origin& origin, const Origin::Place& place);

/// It gives only files in the allowed folders and in packages.
class FileLocator {
 public:
  /// `origin` is of the file that holds the URLs. The context must outlive this.
  FileLocator(const Origin& origin, const Context& context);

  /// With `../meshes` among its allowed folders.
  [[nodiscard]] const Origin& origin() const { return origin_; }
  [[nodiscard]] Located locate(const std::string& url);
  /// The one file near the origin that a URL which leads to nothing may mean.
  [[nodiscard]] std::optional<Origin> search(const Located& failed, const std::string& url,
                                             Sought sought) const;

 private:
  [[nodiscard]] Origin origin_in(const std::filesystem::path& folder,
                                 const std::filesystem::path& also_allowed) const;
  [[nodiscard]] Located locate_in_package(std::string_view path);

  Origin origin_;
  const Context& context_;
  Packages packages_;
};

}  // namespace daekit
