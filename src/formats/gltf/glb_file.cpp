#include "formats/gltf/glb_file.hpp"

#include "formats/common/wording.hpp"
#include "support/string_stream.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// A linear map as a rotation after a scaling, which is all that a glTF node may hold.
struct TurnAndScale {
  Eigen::Matrix3d turn;
  Eigen::Vector3d scale;
};

std::optional<TurnAndScale> split_linear(const Eigen::Matrix3d& linear) {
  Eigen::Vector3d scale = linear.colwise().norm();
  if (linear.determinant() < 0) scale = -scale;
  const Eigen::Matrix3d turn = linear * scale.cwiseInverse().asDiagonal();
  if (!turn.allFinite() || !turn.isUnitary(1e-7) || !scale.cast<float>().allFinite()) return {};
  return TurnAndScale{turn, scale};
}

}  // namespace

GlbFile::GlbFile(double unit, Output& target)
    : meter(unit), output(target), baker(output), materials(model, output), assets(model, materials) {
  model.asset.version = "2.0";
  model.asset.generator = "daekit";
  model.scenes.emplace_back().name = printable(output.stem());
  model.defaultScene = 0;
}

int GlbFile::add_node(int parent, const std::string& name, const Pose& pose, const Eigen::Vector3d& scale) {
  const int index = static_cast<int>(model.nodes.size());
  (parent == no_node ? model.scenes[0].nodes : model.nodes[parent].children).push_back(index);
  tinygltf::Node& node = model.nodes.emplace_back();
  node.name = name.empty() ? "node" : printable(name);
  const Eigen::Vector3d shift = pose.translation() * meter;
  in_range_ = in_range_ && shift.cast<float>().allFinite() && pose.linear().allFinite() &&
              scale.cast<float>().allFinite();
  if (!shift.isZero(0)) node.translation.assign(shift.begin(), shift.end());
  if (!pose.linear().isIdentity(1e-14)) {
    const auto numbers = pose_numbers(pose);
    for (const int i : {4, 5, 6, 3}) node.rotation.push_back(std::clamp(numbers[i], -1.0, 1.0));
  }
  if (!scale.isOnes(1e-12)) node.scale.assign(scale.begin(), scale.end());
  return index;
}

void GlbFile::add_widget(int parent, const Widget& widget, bool only) {
  output.context.check_stop();
  const auto split = split_linear(widget.link_from_mesh.linear());
  const int mesh =
      mesh_index(widget, split ? Eigen::Matrix3d::Identity().eval() : widget.link_from_mesh.linear());
  if (mesh < 0) return;
  Pose pose = Pose::Identity();
  pose.translation() = widget.link_from_mesh.translation();
  if (split) pose.linear() = split->turn;
  const Eigen::Vector3d scale = split ? split->scale : Eigen::Vector3d::Ones();
  const bool is_in_place = only && scale.isOnes(1e-12) && pose.matrix().isIdentity(1e-14);
  const int node = is_in_place ? parent : add_node(parent, widget.name, pose, scale);
  model.nodes[node].mesh = mesh;
}

int GlbFile::mesh_index(const Widget& widget, const Eigen::Matrix3d& baked) {
  const auto [geometry, fresh_geometry] = geometries_.try_emplace(mesh_variant(*widget.mesh, baked));
  if (fresh_geometry) {
    const Eigen::Affine3d transform(Eigen::Matrix3d(baked * meter));
    geometry->second = assets.add_geometry(baker.bake(*widget.mesh, transform));
  }
  const auto [mesh, fresh_mesh] = meshes_.try_emplace({&geometry->second, materials_of(widget)});
  if (fresh_mesh) mesh->second = assets.add_mesh(geometry->second, mesh->first.second);
  return mesh->second;
}

std::string GlbFile::bytes() {
  if (model.nodes.empty()) add_node(no_node, "world");
  if (!in_range_)
    output.report(codes::output_too_large, "a link's position is not finite in single precision");
  materials.report_ambient_colours();
  StringStream out;
  if (!output.failed()) tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, out, false, true);
  if (out.view().size() > 0xFFFF'FFFFU)
    output.report(codes::output_too_large, "a GLB file cannot pass 4 GiB");
  return std::move(out).str();
}

}  // namespace daekit
