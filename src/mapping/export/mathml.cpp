#include "mapping/export/mathml.hpp"

#include "xml/build.hpp"
#include "xml/serialise.hpp"
#include "xml/version.hpp"

namespace daekit::exporting {
namespace {

struct MathWriter {
  const Linkage& linkage;
  const AxisPaths& path_of;

  void add_term(xml::Element& parent, const Expression& term) const {
    if (term.op() == Operator::constant) {
      xml::add(parent, "cn", {}, term.constant());
    } else if (term.op() == Operator::dof) {
      add_dof(parent, term.dof());
    } else if (term.op() == Operator::piecewise) {
      add_pieces(xml::add(parent, "piecewise"), term.operands());
    } else {
      add_operation(xml::add(parent, "apply"), term.op(), term.operands());
    }
  }

  void add_dof(xml::Element& parent, DofId dof) const {
    if (const std::string path = path_of(dof); path.empty()) {
      xml::add(parent, "cn", {}, linkage[dof].value);
    } else {
      xml::add(parent, "csymbol", {{"encoding", "COLLADA"}}, path);
    }
  }

  void add_pieces(xml::Element& piecewise, std::span<const Expression> operands) const {
    for (; operands.size() > 1; operands = operands.subspan(2)) {
      xml::Element& piece = xml::add(piecewise, "piece");
      add_term(piece, operands[0]);
      add_term(piece, operands[1]);
    }
    if (!operands.empty()) add_term(xml::add(piecewise, "otherwise"), operands[0]);
  }

  void add_operation(xml::Element& apply, Operator op, std::span<const Expression> operands) const {
    xml::add(apply, to_string(op));
    if ((op == Operator::root || op == Operator::log) && operands.size() == 2) {
      add_term(xml::add(apply, op == Operator::root ? "degree" : "logbase"), operands[1]);
      operands = operands.first(1);
    }
    for (const Expression& operand : operands) add_term(apply, operand);
  }
};

}  // namespace

std::string mathml_of(const Expression& formula, const Linkage& linkage, const AxisPaths& path_of) {
  xml::Tree tree;
  xml::Element& math = xml::add_root(tree, "math", {}, mathml_namespace);
  MathWriter{linkage, path_of}.add_term(math, formula);
  return xml::serialise_content(math, mathml_namespace);
}

}  // namespace daekit::exporting
