// The links of a linkage as objects of schema/scene_vocabulary.xml.
#pragma once

#include <daekit/behaviour/event.hpp>
#include <daekit/linkage/poses.hpp>

#include "lods/json.hpp"

namespace daekit::lods {

/// The interfaces of each object.
using Objects = std::map<ObjectId, Json>;

/// The iid and the pid of `articulation.values`, with which the path of each tweaker starts.
inline constexpr std::array<int, 2> values_path{30, 1};

/// The DoF whose values are in the link's `articulation.values`. `closures` are those whose child it is.
[[nodiscard]] std::vector<DofId> articulation_of(const Linkage& linkage, LinkId link,
                                                 std::span<const JointId> closures);

/// A joint with one DoF has a tweaker even if it is locked, as that is how a file marks a drive.
[[nodiscard]] bool has_tweaker(const Linkage& linkage, DofId id);

/// Describes linkages, and measures each mesh only once.
class Describer {
 public:
  struct Subject {
    const Linkage& linkage;
    std::function<ObjectId(LinkId)> id_of;  ///< The world's is 0.
    std::function<std::string(LinkId)> mesh_uri;
    std::function<Vector6d(LinkId)> velocity{};  ///< Linear, then angular. Unset: all is at rest.
  };

  [[nodiscard]] Objects describe(const Subject& subject);

 private:
  void add_proxy(const Linkage& linkage, LinkId link, Json& interfaces);
  const Eigen::AlignedBox3d& box_of(const std::shared_ptr<const Mesh>& mesh);

  std::map<std::shared_ptr<const Mesh>, Eigen::AlignedBox3d> boxes_;
};

/// For the link with this path in a file.
[[nodiscard]] std::string mesh_uri(std::string_view file, std::string_view path);

/// `{"oid":…,"interfaces":…}`
void write_object(JsonWriter& json, ObjectId id, const Json& interfaces);

/// The members `meter`, `up_axis` and `objects` of a JSON document, with a line for each object.
void write_object_list(JsonWriter& json, double meter, UpAxis up_axis, const Objects& objects);

}  // namespace daekit::lods
