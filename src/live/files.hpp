// The files that a world is made from.
#pragma once

#include <daekit/live/world.hpp>
#include <deque>

#include "behaviour/definition.hpp"

namespace daekit::live {

/// Reads each file once, and keeps its text for the excerpts of later findings. Files are known by an index,
/// which is the `file` of their scripts' chunks.
class ModelFiles {
 public:
  explicit ModelFiles(const WorldOptions& options);

  /// The world's own file. Nothing, with an error, if it or one of its behaviours is faulty.
  [[nodiscard]] std::optional<Linkage> open(const Input& input, Diagnostics& found);
  /// Another, by a path from the folder of the file `from`. Throws std::invalid_argument if it is faulty.
  [[nodiscard]] const Linkage& load(const std::string& path, std::size_t from);

  /// `behaviours` is null, or from a linkage that was given here.
  [[nodiscard]] std::vector<const behaviour::Definition*> definitions(const Behaviours* behaviours) const;
  [[nodiscard]] std::size_t index_of(const std::string& name);

  [[nodiscard]] Location locate(script::Line line) const;
  void annotate(Diagnostics& diagnostics) const;

  /// Of the world's own file, without its folder.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool is_recipe() const { return is_recipe_; }
  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] std::size_t most_links() const { return load_.max_links; }

 private:
  struct File {
    std::string name;
    ParsedFile xml{};  ///< It has no source for one that another file refers to.
    std::optional<Linkage> linkage{};
  };
  struct Technique {
    std::shared_ptr<const xml::Tree> tree;
    std::vector<behaviour::Definition> definitions;
  };

  [[nodiscard]] std::optional<Linkage> read(ParsedFile& file, const LoadOptions& options,
                                            const Context& context, Diagnostics& found);

  LoadOptions load_;
  Context context_;
  std::deque<File> files_;
  std::map<const xml::Tree*, Technique> techniques_;
  bool is_recipe_ = false;
};

}  // namespace daekit::live
