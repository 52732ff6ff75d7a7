#include "mapping/import/common/transforms.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "support/finite.hpp"

namespace daekit {
namespace {

void report_faulty(LoadContext& context, const Transform& transform) {
  const std::vector<double>& numbers = numbers_of(transform);
  const std::string_view name = context.lookup.element_of(*transform.element).name();
  if (!all_finite(numbers)) {
    context.missing(codes::not_finite, *transform.element,
                    fmt::format("this <{}> has a value that is not finite", name));
  } else if (transform.kind == TransformKind::rotate && numbers.size() == 4) {
    context.warn(codes::zero_axis, *transform.element, "this <rotate> has no axis; it is ignored");
  } else if (transform.kind == TransformKind::lookat && numbers.size() == 9) {
    context.missing(codes::invalid_transform, *transform.element,
                    "this <lookat> looks at its own eye, or along its up vector");
  } else {
    context.missing(codes::invalid_transform, *transform.element,
                    fmt::format("the numbers of this <{}> give no matrix", name));
  }
}

/// Whether MSim honours the transform: it is rigid, but for a uniform scale.
bool is_similarity(const Transform& transform) {
  if (transform.kind == TransformKind::rotate || transform.kind == TransformKind::translate) return true;
  if (transform.kind == TransformKind::scale) {
    return transform.matrix->linear().isZero(0) || uniform_scale(transform.matrix->linear());
  }
  return transform.kind == TransformKind::matrix &&
         uniform_scale(split_rigid({*transform.matrix}).leftover).value_or(0) > 0;
}

bool has_perspective(const Transform& transform) {
  return transform.kind == TransformKind::matrix &&
         !Eigen::Vector3d(numbers_of(transform).data() + 12).isZero(rounding_tolerance);
}

}  // namespace

const std::vector<double>& numbers_of(const Transform& transform) {
  return static_cast<const NumberList<double>&>(*transform.element);
}

bool is_ignored(const LoadOptions& options, const Transform& transform) {
  const bool droppable = transform.kind == TransformKind::lookat || transform.kind == TransformKind::skew;
  return options.non_rigid == NonRigid::identity &&
         (transform.matrix ? !is_similarity(transform) : droppable);
}

NodeTransform combine(LoadContext& context, std::span<const Transform> transforms) {
  NodeTransform product;
  for (const Transform& transform : transforms) {
    if (is_ignored(context.options, transform)) {
      context.warn(codes::non_rigid_transform, *transform.element,
                   fmt::format("this <{}> is no rotation, translation or uniform scale; it is ignored",
                               context.lookup.element_of(*transform.element).name()));
      continue;
    }
    if (!transform.matrix) {
      report_faulty(context, transform);
      continue;
    }
    if (has_perspective(transform)) {
      context.warn(codes::non_rigid_transform, *transform.element,
                   "the last row of this <matrix> is not 0 0 0 1, and is ignored; is the matrix transposed?");
    }
    const Eigen::Affine3d next = product.parent_from_node * *transform.matrix;
    if (!next.matrix().allFinite()) {
      context.missing(codes::not_finite, *transform.element, "the product of the transforms overflows here");
      continue;
    }
    product.parent_from_node = next;
    if (transform.kind == TransformKind::rotate) {
      product.rotates *= Eigen::Quaterniond(Eigen::Matrix3d(transform.matrix->linear()));
    }
  }
  return product;
}

NodeTransform node_transform(LoadContext& context, const collada::node_type& node) {
  return combine(context, transforms_of(node));
}

std::optional<double> uniform_scale(const Eigen::Matrix3d& leftover) {
  const double scale = leftover.trace() / 3;
  if (scale != 0 && (leftover / scale - Eigen::Matrix3d::Identity()).isZero(rounding_tolerance)) return scale;
  return std::nullopt;
}

}  // namespace daekit
