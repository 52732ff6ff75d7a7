#pragma once

#include "rules/inspection.hpp"

namespace daekit::rules {

/// How the `<input>`s of one element read an index list: as rows with one column for each offset.
class IndexLayout {
 public:
  /// Checks the inputs of `holder`; null if one of the `required` semantics is missing. An inspection has one
  /// layout, so the result holds until the next call.
  static IndexLayout* read(Inspection& inspection, const Element& holder, Names required);

  /// The indices in one row; 0 if there is no input, or the schema rejects an offset.
  [[nodiscard]] std::uint64_t stride() const { return stride_; }

  /// Reports the first index of each column that is out of range. `indices` holds whole rows.
  void check_range(const Element& list, std::span<const std::uint64_t> indices);

  /// As above, where -1 in a JOINT column is in range.
  void check_range(const Element& list, std::span<const std::int64_t> indices);

  /// Checks that `<vcount>` has `count` entries, and that it accounts for all `length` indices of `list`,
  /// which is null if it is absent. True if the indices can be read.
  bool check_vcount(const Element* list, std::size_t length, std::string_view noun);

 private:
  struct Column {
    std::uint64_t offset;
    std::uint64_t limit;
    const Element* input;
    const Element* source;  ///< What has only `limit` items.
    bool reported = false;
  };

  void read_columns();

  template <class T>
  void check_columns(const Element& list, std::span<const T> indices);

  Inspection* inspection_ = nullptr;
  const Element* holder_ = nullptr;
  Names sound_for_;  ///< The required semantics, if the inputs had no finding; else empty.
  /// By offset; of several inputs with one offset, that with the fewest items.
  std::vector<Column> columns_;
  std::uint64_t stride_ = 0;
};

}  // namespace daekit::rules
