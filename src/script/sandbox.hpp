// Lua that can compute, and do nothing else. docs/reference/scripts.md has its library and its limits.
#pragma once

#include <chrono>
#include <daekit/script/atlas.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "io/context.hpp"

namespace daekit::script {

/// Unwinds a script's caller. If the script was past a limit, the sandbox must `recover` or be destroyed.
struct Failure {
  std::string message;
  std::size_t line = 0;  ///< In the script's file; 0 if no line of the script is to blame.
  bool is_past_limit = false;
  std::size_t file = 0;  ///< That of the line's chunk.
};

/// What the scripts of one call may still spend, in all of its sandboxes.
class Budget {
 public:
  std::int64_t steps = 100'000'000;
  /// Steps decide alike on any machine. This only stops a script whose single steps are huge.
  std::chrono::nanoseconds processor_time = std::chrono::seconds(10);

  /// These count the parts of results, and throw Failure past the limits.
  void count_value(std::size_t depth, std::size_t text_bytes);
  void count_text(std::size_t bytes);

 private:
  std::size_t values_ = 0;
  std::size_t text_bytes_ = 0;
};

/// Source text, and the line of its file on which it starts.
struct Chunk {
  std::string text;
  std::size_t first_line = 1;
  std::size_t file = 0;  ///< Tells the files of one sandbox apart.
};

struct Line {
  std::size_t number = 0;  ///< 0: none.
  std::size_t file = 0;
};

/// Compiles the text, and runs none of it.
[[nodiscard]] std::optional<Failure> check_syntax(const Chunk& chunk);

/// One Lua state, for one thread. Each function may throw Failure, Cancelled or std::bad_alloc.
class Sandbox {
 public:
  using Print = std::function<void(Line line, std::string_view text)>;
  /// Nothing stands for nil. A std::logic_error becomes an error in the script.
  using Answer =
      std::function<std::optional<AtlasValue>(std::string_view question, std::span<const AtlasValue>)>;

  /// The budget and the context must outlive it.
  Sandbox(Budget& budget, const Context& context, std::uint64_t seed, Print print);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  void run(const Chunk& chunk);
  /// Calls a global function such as `oak.size`, which `run` has defined, with an
  /// `Atlas.Message.Element` for each argument. Each list and map of the result has the line of the script on
  /// which it was made, if it was, and else the result has that of the function. They have no column.
  [[nodiscard]] AtlasValue call(const std::string& function, std::span<const AtlasValue> arguments);
  /// A number below `count`, from the generator of `math.random`.
  [[nodiscard]] std::size_t draw(std::size_t count);

  /// Runs trusted Lua, which gets the table `host`. Its `host.ask(question, ...)` calls `answer`.
  void extend(std::string_view source, Answer answer);
  /// Calls a function that such Lua has put in `host`, with plain values.
  std::optional<AtlasValue> tell(const char* function, std::span<const AtlasValue> arguments);
  /// Runs a chunk whose globals are the table that `host.globals_of(owner)` gives.
  void run(const Chunk& chunk, std::int64_t owner);
  /// Goes on after a limit was passed: renews the budget, calls `host.drop(owner)`, and collects the garbage.
  void recover(std::int64_t owner);

  struct State;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace daekit::script
