#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/linkage/mesh.hpp>
#include <unordered_map>

#include "linkage/internal/materials.hpp"
#include "mapping/import/common/context.hpp"

namespace daekit {

/// Reads the images of one load. Those with the same bytes become one Image, with the names of the first.
class ImageLoader {
 public:
  explicit ImageLoader(LoadContext& context) : context_(context) {}

  /// The image with its bytes, if they are embedded or in a file that may be read. A file that is missing
  /// gets a warning. Null if the image has no data at all, like a render target.
  [[nodiscard]] std::shared_ptr<const Image> load(const collada::image_type& image);

 private:
  using Shared = std::shared_ptr<const Image>;

  Shared read(const collada::image_type& element);
  Shared read_file(const xs::uri& url, Image image);
  Shared share(Image image);

  LoadContext& context_;
  std::unordered_map<const collada::image_type*, Shared> by_element_;
  std::map<std::pair<const Archive*, std::string>, Shared> by_file_;
  SharedImages shared_;
};

}  // namespace daekit
