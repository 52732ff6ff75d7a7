#include "diagnostics/codes/formats.hpp"
#include "formats/urdf/urdf_reader.hpp"

namespace daekit {

Linkage read_urdf(const UrdfSource& source, Reporter& reporter) {
  reporter.add(codes::feature_not_built, source.robot, "this build of daekit cannot read URDF");
  return {};
}

}  // namespace daekit
