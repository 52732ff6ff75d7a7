#include "document/comments.hpp"

#include "io/replacing.hpp"

namespace daekit {
namespace {

/// An element that is bound to a plain number has no position, so its parent's stands for it.
SourcePlace place_for_comments(const xml::Element& element) {
  const xml::Element* placed = &element;
  while (!placed->bound && placed->parent()) placed = placed->parent();
  return {placed->line, placed->column, std::string(element.name())};
}

}  // namespace

Comments::Comments(const xml::Tree& tree) : after_root_(tree.comments_after_root) {
  xml::for_each_element(std::as_const(*tree.root), [&](const xml::Element& element) {
    if (!element.annotations()) return;
    xml::Annotations kept{element.annotations()->comments_before};
    if (&element == tree.root && kept.comments_before.starts_with(maker_comment()))
      kept.comments_before.erase(0, maker_comment().size());
    if (!xml::has_open_content(element)) kept.comments_at_end = element.annotations()->comments_at_end;
    if (!kept.comments_before.empty() || !kept.comments_at_end.empty())
      by_place_.emplace(place_for_comments(element), std::move(kept));
  });
}

void Comments::restore(xml::Tree& mirror) const {
  mirror.comments_after_root = after_root_;
  if (by_place_.empty()) return;
  auto unused = by_place_;
  xml::for_each_element(*mirror.root, [&](xml::Element& element) {
    const auto [found, end] = unused.equal_range(place_for_comments(element));
    if (found == end) return;
    element.annotate().comments_before = found->second.comments_before;
    element.annotate().comments_at_end += found->second.comments_at_end;
    unused.erase(found);
  });
}

std::string maker_comment() { return "<!-- " + std::string(maker_mark) + ". -->"; }

}  // namespace daekit
