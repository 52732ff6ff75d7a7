#include "scene/joint_motion.hpp"

#include <algorithm>
#include <numbers>
#include <set>

#include "linkage/internal/dofs.hpp"
#include "scene/extent.hpp"
#include "scene/joint_player.hpp"
#include "scene/nodes.hpp"
#include "scene/resample.hpp"

namespace daekit {
namespace {

/// For a joint that follows others: in radians, or relative to the mechanism's size.
constexpr double following_tolerance = 5e-5;
constexpr std::size_t numbers_in_a_matrix = 16;
constexpr double degrees_in_radian = 180 / std::numbers::pi;

using Curves = std::map<DofId, std::shared_ptr<const Curve>>;

/// A curve for each DoF that the clip moves, or that follows. Nothing if those cannot be sampled.
std::optional<Curves> curves_of(const Linkage& linkage, const Clip& clip, KeyAllowance& allowance) {
  JointPlayer player(linkage, clip);
  Curves curves;
  Breaks breaks(clip.start, clip.end, allowance);
  for (const auto& [dof, channel] : player.driven()) {
    curves[dof] = channel->curve;
    if (!player.following().empty()) breaks.add(*channel->curve);
  }
  if (curves.empty() || player.following().empty()) return curves;

  const double size = size_of(rough_bounds(linkage, world_poses(linkage)), linkage);
  std::vector<Strand> strands;
  for (const DofId dof : player.following())
    strands.push_back(
        {strands.size(), 1, following_tolerance * (is_angle(component_of(linkage, dof)) ? 1 : size)});
  const std::vector<std::size_t> offsets = value_offsets(linkage);
  const auto motion = [&](double time, const double* /*earlier*/, double* numbers) {
    const std::vector<double>& values = player.values_at(time);
    for (const DofId dof : player.following()) *numbers++ = values[offsets[dof.joint.index] + dof.index];
  };
  const Resampler resampler(motion, strands, std::move(breaks));
  if (!resampler.succeeded()) return std::nullopt;
  for (std::size_t k = 0; k < strands.size(); ++k) {
    const DofId dof = player.following()[k];
    Keys keys = resampler.straight_keys(k);
    const auto stays = [&](double value) {
      return std::abs(value - linkage[dof].value) < strands[k].tolerance;
    };
    if (std::all_of(keys.values.begin(), keys.values.end(), stays)) continue;
    curves[dof] = std::make_shared<const Curve>(curve_of(std::move(keys), clip.start));
  }
  return curves;
}

/// A joint as transforms of its link's node: a shift and a turn, between two frames.
class JointSteps {
 public:
  JointSteps(const Scene& scene, JointId id)
      : id_(id),
        link_(scene.linkage.child(id)),
        joint_(scene.linkage[id]),
        sign_(joint_.inverted ? -1 : 1),
        before_(in_node(scene, scene.linkage.parent(id), joint_.mobility_to_parent)),
        after_(joint_.child_to_mobility * Eigen::Affine3d(link_from_node(scene, link_))),
        shift_((is_needless(before_) ? 0 : 1) + (joint_.inverted ? 1 : 0)),
        turn_(joint_.inverted ? shift_ - 1 : shift_ + 1) {}

  [[nodiscard]] std::vector<TransformStep> transforms() const {
    const Vector6d values = sign_ * joint_.mobility.six_values();
    std::vector<TransformStep> steps{
        {TransformKind::translate, {values[0], values[1], values[2]}},
        has_ball() ? ball_step(values.tail<3>())
                   : TransformStep{TransformKind::rotate, {0, 0, 1, values[5] * degrees_in_radian}}};
    if (joint_.inverted) std::swap(steps[0], steps[1]);
    return framed(before_, std::move(steps), after_);
  }

  /// False if they need too many keys.
  [[nodiscard]] bool add_channels(const Curves& curves, Clip& clip, KeyAllowance& allowance) const {
    std::array<const Curve*, 3> ball{};
    for (auto found = curves.lower_bound({id_}); found != curves.end() && found->first.joint == id_;
         ++found) {
      const auto component = static_cast<std::size_t>(components(joint_.mobility.type())[found->first.index]);
      if (!allowance.spend(found->second->times.size() / numbers_in_a_matrix)) return false;
      if (component < 3) {
        clip.channels.push_back(
            {link_, Animated::transform, shift_, component, scaled(found->second, sign_)});
      } else if (has_ball()) {
        ball[component - 3] = found->second.get();
      } else {
        clip.channels.push_back(
            {link_, Animated::transform, turn_, 3, scaled(found->second, sign_ * degrees_in_radian)});
      }
    }
    if (ball == decltype(ball){}) return true;
    clip.channels.push_back({link_, Animated::transform, turn_, {}, ball_curve(ball, clip, allowance)});
    return clip.channels.back().curve != nullptr;
  }

 private:
  [[nodiscard]] bool has_ball() const { return daekit::has_ball(joint_.mobility.type()); }

  static TransformStep ball_step(const Eigen::Vector3d& rotation) {
    return matrix_step(to_pose((Vector6d() << 0, 0, 0, rotation).finished()));
  }

  /// A rotation vector leaps where it wraps around, so only its keys count. Null if they are too many.
  [[nodiscard]] std::shared_ptr<const Curve> ball_curve(const std::array<const Curve*, 3>& ball,
                                                        const Clip& clip, KeyAllowance& allowance) const {
    Breaks breaks(clip.start, clip.end, allowance);
    for (const Curve* curve : ball) {
      if (curve) breaks.add(*curve);
    }
    const std::vector<Breaks::Break> sorted = breaks.take_sorted();
    if (sorted.empty() || !allowance.spend(sorted.size())) return nullptr;
    auto keyed = std::make_shared<Curve>(Curve{.width = numbers_in_a_matrix});
    Eigen::Vector3d rotation = joint_.mobility.six_values().tail<3>();
    for (const auto& [time, jumps] : sorted) {
      for (int axis = 0; axis < 3; ++axis) {
        if (ball[axis]) evaluate_into(*ball[axis], time, &rotation[axis]);
      }
      const std::vector<double> matrix = ball_step(sign_ * rotation).numbers;
      keyed->values.insert(keyed->values.end(), matrix.begin(), matrix.end());
      if (!keyed->times.empty())
        keyed->interpolations.push_back(jumps ? Interpolation::step : Interpolation::linear);
      keyed->times.push_back(time);
    }
    return keyed;
  }

  JointId id_;
  LinkId link_;
  const Joint& joint_;
  double sign_;
  Eigen::Affine3d before_;
  Eigen::Affine3d after_;
  std::size_t shift_;  ///< The places of the two steps that move.
  std::size_t turn_;
};

bool is_on_joint(const Channel& channel) { return channel.what == Animated::joint; }

}  // namespace

bool moves_joints(const Scene& scene) {
  return std::any_of(scene.clips.begin(), scene.clips.end(), [](const Clip& clip) {
    return std::any_of(clip.channels.begin(), clip.channels.end(), is_on_joint);
  });
}

std::optional<Scene> with_moving_nodes(Scene scene) {
  complete_nodes(scene);
  std::set<LinkId> placed_by_node;
  for (const Clip& clip : scene.clips) {
    for (const auto& [link, channels] : channels_by_link(clip, Animated::transform))
      placed_by_node.insert(link);
  }
  KeyAllowance allowance(scene.clips);
  for (Clip& clip : scene.clips) {
    const std::optional<Curves> curves = curves_of(scene.linkage, clip, allowance);
    if (!curves) return std::nullopt;
    std::erase_if(clip.channels, is_on_joint);
    std::set<JointId> done;
    for (const auto& [dof, curve] : *curves) {
      const LinkId link = scene.linkage.child(dof.joint);
      if (!done.insert(dof.joint).second || placed_by_node.contains(link)) continue;
      const JointSteps steps(scene, dof.joint);
      scene.nodes[link.index].transforms = steps.transforms();
      if (!steps.add_channels(*curves, clip, allowance)) return std::nullopt;
    }
  }
  return scene;
}

}  // namespace daekit
