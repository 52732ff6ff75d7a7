// MSim extras in the model's terms: checked, but not yet scaled, posed or resolved. A spec is made once for
// an element and serves all its instances.
#pragma once

#include <daekit/linkage/expression.hpp>
#include <daekit/linkage/link.hpp>

#include <daekit/linkage/shapes.hpp>
#include "mapping/import/nodes/roles.hpp"

namespace daekit::nodes {

/// One step of a formula in postfix order.
struct TermSpec {
  Operator op = Operator::constant;
  std::size_t operands = 0;
  double value = 0;
  std::string joint;  ///< A path.
  std::uint32_t dof = 0;
};

struct CouplingSpec {
  const xml::Element* place;
  std::uint32_t dof;
  std::vector<TermSpec> terms;
};

struct JointSpec {
  const xml::Element* place = nullptr;
  std::string name;            ///< Sanitised; empty if none is given.
  Joint joint;                 ///< At 0. Where a subframe is named, its transform is the identity.
  std::vector<double> values;  ///< The `dof_values`: none, or one for each DoF.
  std::vector<CouplingSpec> couplings;
  std::string child_link;  ///< Of a closure.
};

struct ShapeSpec {
  CollisionShape shape;  ///< Without its mesh.
  const collada::geometry_type* geometry = nullptr;
};

struct LinkSpec {
  const xml::Element* place = nullptr;
  Link link;
  std::optional<Sublinkage> sublinkage;
  std::string sublinkage_name;  ///< Sanitised; empty if none is given.
  std::unique_ptr<const JointSpec> joint;
  std::vector<ShapeSpec> shapes;
};

// Each reports what the schema cannot express, and leaves the faulty value at its default.
[[nodiscard]] LinkSpec link_spec(LoadContext& context, const msim::link_type& link,
                                 const xml::Element& place);
[[nodiscard]] JointSpec closure_spec(LoadContext& context, const msim::closure_type& closure,
                                     const xml::Element& place);
/// Without name and pose.
[[nodiscard]] Subframe subframe_spec(const msim::user_subframe_type& subframe);

}  // namespace daekit::nodes
