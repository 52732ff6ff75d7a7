#include <fmt/format.h>

#include <daekit/formats/reports.hpp>
#include <ostream>

#include "formats/common/wording.hpp"
#include "support/string_stream.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// A linkage's names hold no quotes or backslashes, so this is all that a quoted label needs.
std::string dot_label(const std::string& name) { return printable(name); }

std::string dot_node(LinkId link) { return link ? fmt::format("n{}", link.index) : "world"; }

/// Depth first, the links of a sublinkage are adjacent and start with its ground.
void write_dot_nodes(std::ostream& out, const Linkage& linkage) {
  std::vector<SublinkageId> open;
  const auto close_down_to = [&](SublinkageId outer) {
    for (; !open.empty() && open.back() != outer; open.pop_back()) out << "  }\n";
  };
  for (const LinkId link : linkage.depth_first()) {
    const SublinkageId inner = linkage.sublinkage_of(link);
    const bool is_ground = inner && linkage.ground(inner) == link;
    close_down_to(is_ground ? linkage.parent(inner) : inner);
    if (is_ground) {
      open.push_back(inner);
      out << fmt::format("  subgraph cluster_{} {{\n  label=\"{} ({})\";\n", inner.index,
                         dot_label(linkage.name(inner)), to_string(linkage[inner].disposition));
    }
    out << fmt::format("  {} [label=\"{}\"];\n", dot_node(link), dot_label(linkage.name(link)));
  }
  close_down_to({});
}

void write_dot_edges(std::ostream& out, const Linkage& linkage) {
  bool uses_world = false;
  for (const JointId joint : linkage.joints()) {
    uses_world = uses_world || !linkage.parent(joint);
    const bool weld = is_weld(linkage, joint);
    const char* style = weld ? ", color=gray50, fontcolor=gray50" : "";
    if (linkage.is_closure(joint))
      style = ", style=dashed, color=firebrick, fontcolor=firebrick, constraint=false";
    out << fmt::format("  {} -> {} [label=\"{}\\n{}\"{}];\n", dot_node(linkage.parent(joint)),
                       dot_node(linkage.child(joint)), dot_label(linkage.name(joint)),
                       weld ? "fixed" : to_string(linkage[joint].mobility.type()), style);
  }
  for (const LinkId link : linkage.links()) {
    if (linkage.parent_joint(link) || !linkage.carrier(link)) continue;
    out << fmt::format("  {} -> {} [style=dotted, arrowhead=none];\n", dot_node(linkage.carrier(link)),
                       dot_node(link));
  }
  if (uses_world) out << "  world [shape=plaintext];\n";
}

}  // namespace

std::string render_dot(const Linkage& linkage) {
  StringStream out;
  out << "digraph linkage {\n"
         "  graph [fontname=Helvetica, style=rounded];\n"
         "  node [fontname=Helvetica, shape=box, style=rounded];\n"
         "  edge [fontname=Helvetica, fontsize=10];\n";
  write_dot_nodes(out, linkage);
  write_dot_edges(out, linkage);
  out << "}\n";
  return std::move(out).str();
}

}  // namespace daekit
