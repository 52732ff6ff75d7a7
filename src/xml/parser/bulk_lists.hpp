#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <span>

#include "io/context.hpp"
#include "xml/parser/tokenizer.hpp"

namespace daekit {

/// Parses lists in tasks that any number of threads share. A list with an item that does not fit its type is
/// left with `parsed` false.
class BulkListParser {
 public:
  /// The bytes of one task: few enough to stay in the cache between counting and parsing.
  static constexpr std::size_t task_bytes = std::size_t{256} << 10;

  BulkListParser(std::span<BulkList> lists, unsigned threads);

  /// Takes tasks until none is left. The lists are complete when all calls have returned.
  void work(const Context& context);

 private:
  /// A part of one list, cut at a space.
  struct Piece {
    std::string_view text;
    std::size_t first = 0;
    std::size_t count = 0;
    bool parsed = false;
  };

  struct LongList {
    BulkList* list = nullptr;
    std::vector<Piece> pieces;
    std::once_flag allocated;
  };

  /// Whole short lists, or the storage for a long one, or a piece of that.
  struct Task {
    std::vector<BulkList*> short_lists;
    LongList* long_list = nullptr;
    Piece* piece = nullptr;
  };

  static void run(const Task& task);

  std::deque<LongList> long_lists_;
  std::vector<Task> tasks_;
  std::atomic<std::size_t> started_ = 0;
  std::atomic<std::size_t> finished_ = 0;
};

}  // namespace daekit
