// The one world that all clients of a server share.
#pragma once

#include <atomic>
#include <daekit/live/serve.hpp>
#include <mutex>

#include "live/server/snapshot.hpp"

namespace daekit::live {

/// A copy of the world, to be written out while the world goes on.
struct Portrait {
  Linkage linkage;
  std::vector<ObjectId> ids;  ///< By the index of the link.
  std::shared_ptr<const Snapshot> snapshot;
};

/// Any thread may call it, once `reopen` has succeeded. A faulty request throws std::logic_error.
class Session {
 public:
  Session(std::filesystem::path file, const ServeOptions& options);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

  /// The files whose saving should begin the world anew.
  [[nodiscard]] std::vector<std::filesystem::path> watched();

  /// Begins anew from the file as it is now. After an error, which all subscribers get, the old world goes
  /// on.
  Diagnostics reopen();
  /// Begins anew with other inputs of the recipe, and sets the tweakers as they were. An error changes
  /// nothing.
  Diagnostics rebuild(const lods::Json& request);
  /// Lets time pass, or less of it if the handlers take long. If there are subscribers, it renews `latest`.
  void tick(double seconds);
  /// Sends `world_out`, and renews `latest`.
  void end();
  /// Ends all subscriptions.
  void close() { is_closed_ = true; }
  [[nodiscard]] bool is_closed() const { return is_closed_; }

  /// Each gives the JSON of the answer.
  lods::Json tweak(const lods::Json& request);
  lods::Json send(const lods::Json& request);

  [[nodiscard]] std::shared_ptr<const Snapshot> snapshot();
  /// The last snapshot that was made. It never waits for the world.
  [[nodiscard]] std::shared_ptr<const Snapshot> latest();
  /// Counts a subscriber until the result is freed. Null if there are `most` already.
  [[nodiscard]] std::shared_ptr<void> subscribe(int most);
  [[nodiscard]] Portrait portrait();

  void report(std::span<const Diagnostic> diagnostics);

 private:
  /// Needs `opening_` to be held. It gives the model a record of its own of the files that it reads.
  [[nodiscard]] Result<ServedModel> open(WorldOptions& options) const;

  // These need `mutex_` to be held.
  /// Starts the model's behaviours, and adds their findings to `found`. If they fail, where those of the
  /// present model did not, that stays and the result is false.
  bool begin(ServedModel model, Diagnostics& found);
  void tell(std::span<const Diagnostic> diagnostics) const;
  void collect_diagnostics();
  /// Makes `latest_` show the world as it is.
  void refresh();

  std::filesystem::path file_;
  const ServeOptions& options_;
  std::mutex opening_;  ///< Taken before `mutex_`, so that the world runs while a file is read.
  std::mutex mutex_;
  std::mutex latest_mutex_;  ///< Taken after `mutex_`. Either allows reading `latest_`.

  ServedModel model_;
  std::vector<std::pair<std::string, double>> tweaks_;  ///< By label, the latest last.
  bool has_started_well_ = false;
  std::vector<std::filesystem::path> faulty_files_;  ///< Those of the last `reopen`, if it failed.
  Diagnostics file_faults_;
  Diagnostics findings_;
  Snapshot next_;  ///< Without objects.
  std::shared_ptr<const Snapshot> latest_;
  std::uint64_t seen_changes_ = 0;
  std::uint64_t seen_solids_ = 0;
  double rest_time_ = 0;  ///< When all velocities have fallen to 0.
  std::atomic<int> subscribers_ = 0;
  std::atomic<bool> is_closed_ = false;
};

}  // namespace daekit::live
