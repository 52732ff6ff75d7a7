#pragma once

#include <span>

#include "document/parser/scanner.hpp"

namespace daekit {

/// Parses each list straight into storage of its exact size, on up to `threads` threads. A list with an item
/// that does not fit its type is left with `parsed` false.
void parse_bulk_lists(std::span<BulkList> lists, unsigned threads);

}  // namespace daekit
