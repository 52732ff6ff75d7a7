// Names in an instanced kinematics scene. A model that is instanced twice has two of each joint and
// parameter, so a reference leads to a symbol of one instance, where a document has only one element.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace daekit {

using ScopeId = std::size_t;
inline constexpr ScopeId no_scope = std::numeric_limits<ScopeId>::max();

/// What a name stands for.
struct Meaning {
  enum class Kind : std::uint8_t { nothing, number, reference, model, joint, axis };
  Kind kind = Kind::nothing;
  double number = 0;      ///< Of a number; a truth value is 1 or 0.
  std::size_t index = 0;  ///< Of a model, joint or axis, in its KinematicsScene.
  std::string_view path;  ///< Of a reference, with the scope that it is written in.
  ScopeId scope = no_scope;
  const void* holder = nullptr;  ///< Of a number, with `scope`: the element that gives it.
};

/// A tree of scopes, built depth first: a scope's own symbols are declared before its children open.
class Scopes {
 public:
  /// Opens a scope that `sid` and `id` name, unless they are empty. The texts must outlive this object.
  ScopeId open(ScopeId parent, std::string_view sid, std::string_view id, Meaning meaning);
  void close(ScopeId scope) { scopes_[scope].end = scopes_.size(); }
  /// Declares a name in the scope that was opened last.
  void declare(std::string_view sid, Meaning meaning);
  /// Gives the symbol at `path` a new meaning, as `<setparam>` does. False if there is none.
  bool redefine(std::string_view path, ScopeId from, Meaning meaning);

  /// Follows `id/sid/...`, or a path that lacks the id, and every reference on the way. The first name is
  /// sought in and below `from`, then in and below each scope around it. Never a reference: a cycle gives
  /// nothing.
  [[nodiscard]] Meaning resolve(std::string_view path, ScopeId from) const;
  [[nodiscard]] Meaning resolve(const Meaning& meaning) const;
  [[nodiscard]] std::size_t size() const { return symbols_.size(); }

 private:
  using SymbolId = std::size_t;
  using Table = std::unordered_map<std::string_view, std::vector<SymbolId>>;
  static constexpr SymbolId no_symbol = std::numeric_limits<SymbolId>::max();
  static constexpr int max_references = 256;

  struct Scope {
    ScopeId parent;
    ScopeId end = no_scope;  ///< Its descendants are the scopes from it up to here.
  };
  struct Symbol {
    ScopeId scope;
    bool names_scope;
    Meaning meaning;
  };

  [[nodiscard]] SymbolId find_below(const Table& table, std::string_view name, ScopeId scope,
                                    SymbolId skip) const;
  [[nodiscard]] SymbolId find_around(const Table& table, std::string_view name, ScopeId scope,
                                     SymbolId skip) const;
  [[nodiscard]] SymbolId find_path(std::string_view path, ScopeId from, SymbolId skip, int& budget) const;
  [[nodiscard]] SymbolId dereference(SymbolId symbol, int& budget) const;

  std::vector<Scope> scopes_;
  std::vector<Symbol> symbols_;
  Table sids_;
  Table ids_;
};

}  // namespace daekit
