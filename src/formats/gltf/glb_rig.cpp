#include "formats/gltf/glb_rig.hpp"

#include "formats/common/wording.hpp"
#include "formats/gltf/glb_animations.hpp"
#include "formats/gltf/glb_deformers.hpp"
#include "scene/deform.hpp"
#include "scene/nodes.hpp"
#include "scene/rigid_split.hpp"
#include "support/parallel.hpp"

namespace daekit {
namespace {

class RigWriter {
 public:
  RigWriter(GlbFile& file, const Scene& scene, const Pose& turn)
      : file_(file),
        scene_(scene),
        linkage_(scene.linkage),
        allowance_(scene.clips),
        sampler_(scene, allowance_),
        animations_(file, scene.clips),
        world_(file.add_node(GlbFile::no_node, "world", turn)),
        nodes_{std::vector<int>(linkage_.links().size()), true},
        deformers_(file, scene, nodes_, world_) {}

  LinkNodes write() && {
    const std::vector<LinkId> order = linkage_.depth_first();
    constexpr std::size_t batch = 256;  // Bounds the keys that wait to be written.
    for (std::size_t first = 0; first < order.size(); first += batch)
      add_links(std::span(order).subspan(first, std::min(batch, order.size() - first)));
    for (const LinkId link : order) add_shapes(link);
    animations_.finish();
    report();
    return std::move(nodes_);
  }

 private:
  void add_links(std::span<const LinkId> links) {
    const Context& context = file_.output.context;
    std::vector<GlbMotion> motions(links.size());
    parallel_for(links.size(), scene_.clips.empty() ? 1 : context.threads, [&](std::size_t at) {
      context.check_stop();
      motions[at] = sampler_.motion_of(links[at]);
    });
    for (std::size_t at = 0; at < links.size(); ++at) add_link(links[at], motions[at]);
  }

  /// A glTF node cannot shear. One that does becomes three: the second turns to the axes of its scale, and
  /// the third, which has the name, turns back.
  void add_link(LinkId link, const GlbMotion& motion) {
    failures_ += motion.failures;
    const GlbTransform& stored = motion.stored;
    const std::string& name = linkage_.name(link);
    const LinkId carrier = linkage_.carrier(link);
    const int parent = carrier ? nodes_.by_link[carrier.index] : world_;
    const Pose pose = Eigen::Translation3d(stored.translation) * stored.rotation;
    const int placing = motion.shears ? file_.add_node(parent, name + "_place", pose)
                                      : file_.add_node(parent, name, pose, stored.scale);
    const int scaling = motion.shears
                            ? file_.add_node(placing, name + "_shear", Pose(stored.scale_axes), stored.scale)
                            : placing;
    const int node =
        motion.shears ? file_.add_node(scaling, name, Pose(stored.scale_axes.conjugate())) : placing;
    shearing_ += motion.shears ? 1 : 0;
    for (const GlbTrack& track : motion.tracks)
      animations_.add(track, track.path < GlbPath::scale ? placing : scaling);
    for (const Subframe& subframe : linkage_.subframes(link))
      file_.add_node(node, subframe.name, aim_of(in_node(scene_, link, subframe.pose)));
    nodes_.by_link[link.index] = node;
  }

  void add_shapes(LinkId link) {
    const auto widgets = linkage_.widgets(link);
    for (std::size_t index = 0; index < widgets.size(); ++index) {
      Widget widget = widgets[index];
      const Shape* shape = scene_.nodes.empty() ? nullptr : &scene_.nodes[link.index].shapes[index];
      if (!shape || !is_deformed(*shape)) {
        if (shape) widget.link_from_mesh = shape->node_from_mesh;
        file_.add_widget(nodes_.by_link[link.index], widget, widgets.size() == 1);
      } else if (const int node = deformers_.add(link, index); node != GlbFile::no_node) {
        if (shape->skin) nodes_.skinned.emplace(link, node);
        const GlbMotion weights = sampler_.weights_of(link, index);
        failures_ += weights.failures;
        for (const GlbTrack& track : weights.tracks) animations_.add(track, node);
      }
    }
  }

  void report() {
    Output& output = file_.output;
    if (shearing_ > 0) {
      output.note(codes::not_in_format,
                  "a glTF node cannot shear, so three stand for each of " + grouped_count(shearing_, "node"),
                  "A program that merges them, or that keeps no scale on bones, loses the shear.");
    }
    if (allowance_.is_exceeded()) {
      output.report(codes::output_too_large, "the clips need too many keys to be sampled",
                    "Look for a short curve that repeats, or for very many turns between two keys.");
    } else if (failures_ > 0) {
      output.report(codes::not_in_format,
                    "left out " + grouped_count(failures_, "motion") +
                        " whose numbers overflow, or that would need too many keys",
                    "Look for huge values, a short curve that repeats, or very many turns between two keys.");
    }
    std::size_t early = 0;
    for (const Clip& clip : scene_.clips) {
      for (const Channel& channel : clip.channels)
        early += clip.start == 0 && channel.curve->times.front() < 0 ? 1 : 0;
    }
    if (early > 0) {
      output.note(codes::not_in_format,
                  "glTF cannot hold what " + grouped_count(early, "channel") + " set before time 0",
                  "An <animation_clip> that starts earlier keeps it.");
    }
  }

  GlbFile& file_;
  const Scene& scene_;
  const Linkage& linkage_;
  KeyAllowance allowance_;
  GlbSampler sampler_;
  GlbAnimations animations_;
  int world_;
  LinkNodes nodes_;
  GlbDeformers deformers_;
  std::size_t shearing_ = 0;
  std::size_t failures_ = 0;
};

}  // namespace

LinkNodes add_rig(GlbFile& file, const Scene& scene, const Pose& turn) {
  return RigWriter(file, scene, turn).write();
}

}  // namespace daekit
