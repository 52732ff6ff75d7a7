#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "io/context.hpp"
#include "xml/parser/tokenizer.hpp"

namespace daekit {

/// Parses lists in tasks that any number of threads share, while one thread still adds more.
class BulkListParser {
 public:
  /// The bytes of one task: few enough to stay in the cache between counting and parsing.
  static constexpr std::size_t task_bytes = std::size_t{256} << 10;

  /// For the lists of a text of this size.
  BulkListParser(std::size_t text_bytes, unsigned threads);

  void add(BulkList list);
  /// No more are added.
  void close();

  enum class Until : std::uint8_t { closed, done };
  /// Takes tasks, and waits for more. The lists are complete when all calls have returned, if one was `done`.
  void work(Until until, const Context& context);

  /// In the order of adding. One with an item that does not fit its type has `parsed` false.
  [[nodiscard]] std::deque<BulkList>& lists() { return lists_; }

 private:
  /// A part of one list, cut at a space.
  struct Piece {
    std::string_view text;
    std::size_t first = 0;
    std::size_t count = 0;
  };

  struct LongList {
    BulkList* list = nullptr;
    std::vector<Piece> pieces;
    std::once_flag allocated;
  };

  /// Whole lists, or the storage for a long one, or a piece of that.
  struct Task {
    std::vector<BulkList*> whole_lists;
    LongList* long_list = nullptr;
    Piece* piece = nullptr;
  };

  void queue(Task task);
  void run(const Task& task);

  std::size_t longest_whole_;
  std::deque<BulkList> lists_;
  std::deque<LongList> long_lists_;
  Task batch_;  ///< Not queued yet. Once no more are added, it is the last task.
  std::size_t batch_bytes_ = 0;

  std::mutex mutex_;  ///< Guards all below, and `parsed` of a long list.
  std::condition_variable changed_;
  std::deque<Task> tasks_;
  std::size_t taken_ = 0;
  bool is_closed_ = false;
};

}  // namespace daekit
