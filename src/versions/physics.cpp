#include <fmt/core.h>

#include "support/text.hpp"
#include "versions/rules.hpp"
#include "xml/numbers.hpp"

namespace daekit::versions {

void upgrade_capsule(Element& capsule) {
  Element* radius = capsule.child("radius");
  if (!radius) return;
  const xml::NumberView<double> view(*radius);
  if (const std::span<const double> r = view.values(); r.size() == 2) {
    radius->set_text(format_number(r[0]) + ' ' + format_number(std::max(r[0], r[1])) + ' ' +
                     format_number(r[1]));
  }
}

void downgrade_capsule(Element& capsule) {
  Element* radius = capsule.child("radius");
  if (!radius) return;
  const xml::NumberView<double> view(*radius);
  if (const std::span<const double> r = view.values(); r.size() == 3 && r[1] == std::max(r[0], r[2]))
    radius->set_text(format_number(r[0]) + ' ' + format_number(r[2]));
}

void upgrade_tapered_shape(Element& tapered, Upgrade& upgrade) {
  const Element* bottom = tapered.child("radius1");
  const Element* top = tapered.child("radius2");
  if (!bottom || !top) return;
  const xml::NumberView<double> first(*bottom);
  const xml::NumberView<double> second(*top);
  const std::span<const double> a = first.values();
  const std::span<const double> b = second.values();
  if (a.size() != 2 || b.size() != 2) return;
  upgrade.keep_original(*tapered.parent());
  const std::string_view kind = tapered.is("tapered_capsule") ? "capsule" : "cylinder";
  Element& straight = tapered.parent()->add_child(kind, &tapered);
  straight.add_child("height").set_text(repair::child_text(tapered, "height"));
  straight.add_child("radius").set_text(format_number(std::max(a[0], b[0])) + ' ' +
                                        format_number(std::max(a[1], b[1])));
  for (Element& extra : tapered.children("extra")) straight.insert(extra);
  if (kind == "capsule") upgrade_capsule(straight);
  if (a[0] == b[0] && a[1] == b[1]) {
    repair::remove(tapered);
  } else {
    upgrade.retire(tapered, fmt::format("<{}>, so the {} that encloses it stands in", tapered.name(), kind));
  }
}

void upgrade_attachment(Element& attachment, Upgrade& upgrade) {
  std::vector<Element*> extras;
  for (Element& extra : attachment.children("extra")) extras.push_back(&extra);
  if (!extras.empty()) upgrade.keep_original(attachment);
  for (Element* extra : extras) attachment.insert(*extra);
}

}  // namespace daekit::versions
