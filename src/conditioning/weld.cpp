#include <map>
#include <numeric>

#include "conditioning/steps.hpp"
#include "semantics/layout.hpp"
#include "xml/numbers.hpp"

namespace daekit::conditioning {
namespace {

/// The sources that share indices, and so must be renumbered together.
struct Group {
  std::vector<Source*> sources;
  std::vector<std::pair<Primitive*, std::size_t>> columns;  ///< With the offset.
};

std::vector<Group> groups_of(EditedMesh& mesh) {
  std::unordered_map<const Source*, std::size_t> leaders;
  std::vector<std::size_t> above(mesh.sources.size());
  std::iota(above.begin(), above.end(), 0);
  for (const Source& source : mesh.sources) leaders.emplace(&source, leaders.size());
  const auto leader = [&](const Source* source) {
    std::size_t at = leaders.at(source);
    while (above[at] != at) at = above[at] = above[above[at]];
    return at;
  };
  std::map<std::pair<std::size_t, std::size_t>, const Source*> columns;
  for (std::size_t k = 0; k < mesh.primitives.size(); ++k) {
    for (const Input& input : mesh.primitives[k].inputs) {
      const std::size_t first = leader(columns.try_emplace({k, input.offset}, input.source).first->second);
      above[leader(input.source)] = first;
    }
  }
  std::vector<Group> groups(above.size());
  for (Source& source : mesh.sources) groups[leader(&source)].sources.push_back(&source);
  for (const auto& [column, source] : columns)
    groups[leader(source)].columns.emplace_back(&mesh.primitives[column.first], column.second);
  std::erase_if(groups, [](const Group& group) { return group.columns.empty(); });
  return groups;
}

/// The lists of a `<vertex_weights>`, vertex by vertex.
class Weights {
 public:
  Weights(Element& element, const IdTable<Element>& ids) : element_(element), stride_(corner_width(element)) {
    if (!element.child("vcount") || !element.child("v") || stride_ == 0) return;
    const xml::NumberView<std::uint64_t> counts(*element.child("vcount"));
    const xml::NumberView<std::int64_t> indices(*element.child("v"));
    auto first = indices.values().begin();
    for (const std::uint64_t count : counts.values()) {
      if (count > static_cast<std::size_t>(indices.values().end() - first) / stride_) break;
      lists_.emplace_back(first, first + static_cast<std::ptrdiff_t>(count * stride_));
      first += std::ssize(lists_.back());
    }
    for (const Element& input : element.children("input")) {
      Element* source = ids.follow(input.attribute("source"));
      const Element* accessor = accessor_of(source);
      const Element* array = accessor ? repair::own_array(*source) : nullptr;
      if (trim(input.attribute("semantic")) != "WEIGHT" || !array ||
          whole_attribute(*accessor, "stride", 1) != 1 || whole_attribute(*accessor, "offset", 0) != 0)
        continue;
      const xml::NumberView<double> values(*array);
      weights_.assign(values.values().begin(), values.values().end());
      weight_offset_ = whole_attribute(input, "offset", 0);
    }
  }

  [[nodiscard]] std::size_t vertices() const { return lists_.size(); }

  /// What decides how the vertex moves. Exporters list one weight many times, so its value counts, and not
  /// its index.
  void append_key(std::size_t vertex, std::vector<double>& key) const {
    const std::vector<std::int64_t>& list = lists_[vertex];
    key.push_back(static_cast<double>(list.size()));
    for (std::size_t k = 0; k < list.size(); ++k) {
      const auto item = static_cast<std::size_t>(list[k]);
      key.push_back(k % stride_ == weight_offset_ && item < weights_.size()
                        ? weights_[item]
                        : -2.0 - static_cast<double>(list[k]));
    }
  }

  void store(const Corners& kept) const {
    std::vector<std::uint64_t> counts;
    std::vector<std::int64_t> indices;
    for (const std::uint32_t vertex : kept) {
      counts.push_back(lists_[vertex].size() / stride_);
      indices.insert(indices.end(), lists_[vertex].begin(), lists_[vertex].end());
    }
    element_.set_attribute("count", std::to_string(kept.size()));
    element_.child("vcount")->set_numbers(std::move(counts));
    element_.child("v")->set_numbers(std::move(indices));
  }

 private:
  Element& element_;
  std::size_t stride_;
  std::vector<std::vector<std::int64_t>> lists_;
  std::vector<double> weights_;
  std::size_t weight_offset_ = 0;
};

/// For each item, the class of its influences, and then its numbers in each source.
std::vector<double> keys_of(const Group& group, const std::vector<Weights>& skins, std::size_t items) {
  std::map<std::vector<double>, std::size_t> classes;
  std::vector<double> keys;
  for (std::size_t item = 0; item < items; ++item) {
    std::vector<double> influences;
    for (const Weights& skin : skins) skin.append_key(item, influences);
    keys.push_back(
        static_cast<double>(classes.try_emplace(std::move(influences), classes.size()).first->second));
    for (const Source* source : group.sources) {
      for (std::size_t k = item * source->stride; k < (item + 1) * source->stride; ++k)
        keys.push_back(k < source->items.size() ? source->items[k] + 0.0 : 0);  // -0 becomes 0.
    }
  }
  return keys;
}

bool weld_group(const EditedMesh& mesh, const Group& group, const IdTable<Element>& ids) {
  Corners used;
  for (const auto& [primitive, offset] : group.columns) {
    for (std::size_t k = offset; k < primitive->indices.size(); k += primitive->stride)
      used.push_back(static_cast<std::uint32_t>(primitive->indices[k]));
  }
  if (used.empty()) return true;
  const std::size_t items = *std::max_element(used.begin(), used.end()) + std::size_t{1};
  std::size_t width = 1;
  std::vector<Weights> skins;
  for (const Source* source : group.sources) {
    width += source->stride;
    if (width > Numbering::widest_row) return false;
    for (std::size_t k = 0; source == mesh.positions && k < mesh.skins.size(); ++k) {
      if (skins.emplace_back(*mesh.skins[k], ids).vertices() < items) return false;
    }
  }
  const Numbering numbering(keys_of(group, skins, items), width, std::move(used));
  const auto keeps_all = [&](const Source* source) { return source->count() == numbering.row_of.size(); };
  if (std::all_of(group.sources.begin(), group.sources.end(), keeps_all)) return true;
  const auto is_relied_on = [&](const Source* source) {
    return !source->is_private || (source == mesh.positions && mesh.is_morphed);
  };
  if (std::any_of(group.sources.begin(), group.sources.end(), is_relied_on)) return false;
  for (Source* source : group.sources) {
    source->items.resize(std::max(source->items.size(), items * source->stride));
    std::vector<double> kept;
    for (const std::size_t row : numbering.row_of) {
      const double* first = &source->items[row * source->stride];
      kept.insert(kept.end(), first, first + source->stride);
    }
    source->items = std::move(kept);
    source->store();
  }
  for (const Weights& skin : skins) skin.store(numbering.row_of);
  for (const auto& [primitive, offset] : group.columns) {
    for (std::size_t k = offset; k < primitive->indices.size(); k += primitive->stride)
      primitive->indices[k] = numbering.number_of[primitive->indices[k]];
    primitive->has_new_indices = true;
  }
  return true;
}

}  // namespace

bool weld(EditedMesh& mesh, const IdTable<Element>& ids) {
  bool is_whole = true;
  for (const Group& group : groups_of(mesh)) is_whole = weld_group(mesh, group, ids) && is_whole;
  return is_whole;
}

}  // namespace daekit::conditioning
