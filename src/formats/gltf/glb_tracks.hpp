// A node's transform and a mesh's weights in time, as glTF can hold them.
#pragma once

#include <daekit/scene/scene.hpp>

#include "scene/resample.hpp"
#include "scene/tolerances.hpp"

namespace daekit {

/// A transform shifts, turns and scales. One that shears scales along other axes than its own.
struct GlbTransform {
  Eigen::Vector3d translation;
  Eigen::Quaterniond rotation;
  Eigen::Vector3d scale;
  Eigen::Quaterniond scale_axes = Eigen::Quaterniond::Identity();
};

/// The members of a GlbTransform, or a mesh's weights.
enum class GlbPath : std::uint8_t { translation, rotation, scale, scale_axes, weights };

struct GlbTrack {
  std::size_t clip;
  GlbPath path;
  Keys keys;
  bool is_needed;  ///< False if it only holds the stored value.
};

struct GlbMotion {
  GlbTransform stored;
  bool shears = false;
  std::vector<GlbTrack> tracks{};
  /// The clips that are left out, as their numbers overflow or need too many keys.
  std::size_t failures = 0;
};

/// Samples the clips of a scene that moves no joints, within `NodeTolerances`.
class GlbSampler {
 public:
  /// Less than this, relative to the scale, is what rounding does to a matrix, and is dropped.
  static constexpr double least_shear = 5e-5;

  /// The scene and the allowance must outlive the sampler.
  GlbSampler(const Scene& scene, KeyAllowance& allowance);

  /// Any thread may call these.
  [[nodiscard]] GlbMotion motion_of(LinkId link) const;
  [[nodiscard]] GlbMotion weights_of(LinkId link, std::size_t shape) const;

 private:
  using ByClip = std::map<std::size_t, std::vector<const Channel*>>;

  [[nodiscard]] std::vector<Strand> strands_of(LinkId link, const GlbMotion& motion) const;
  /// False if the transform turns out to shear, and the motion does not say so.
  bool sample(LinkId link, const ByClip& channels, GlbMotion& motion) const;
  void add_tracks(const Motion& motion, const std::vector<Strand>& strands,
                  const ByClip::value_type& channels, std::size_t transforms, const double* stored,
                  GlbPath first, GlbMotion& sampled) const;

  const Scene& scene_;
  KeyAllowance& allowance_;
  NodeTolerances tolerances_;
  std::map<LinkId, ByClip> transforms_;
  std::map<std::pair<LinkId, std::size_t>, ByClip> weights_;
};

}  // namespace daekit
