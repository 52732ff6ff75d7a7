#include "mapping/import/kinematics/scopes.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace daekit {

ScopeId Scopes::open(ScopeId parent, std::string_view sid, std::string_view id, Meaning meaning) {
  scopes_.push_back({parent});
  if (!id.empty()) ids_[id].push_back(symbols_.size());
  declare(sid, meaning);
  symbols_.back().names_scope = true;
  return scopes_.size() - 1;
}

void Scopes::declare(std::string_view sid, Meaning meaning) {
  if (!sid.empty()) sids_[sid].push_back(symbols_.size());
  symbols_.push_back({scopes_.size() - 1, false, meaning});
}

bool Scopes::redefine(std::string_view path, ScopeId from, Meaning meaning) {
  int budget = max_references;
  const SymbolId symbol = find_path(path, from, no_symbol, budget);
  if (symbol == no_symbol || symbols_[symbol].names_scope) return false;
  symbols_[symbol].meaning = meaning;
  return true;
}

Meaning Scopes::resolve(std::string_view path, ScopeId from) const {
  int budget = max_references;
  const SymbolId symbol = dereference(find_path(path, from, no_symbol, budget), budget);
  return symbol == no_symbol ? Meaning{} : symbols_[symbol].meaning;
}

Meaning Scopes::resolve(const Meaning& meaning) const {
  return meaning.kind == Meaning::Kind::reference ? resolve(meaning.path, meaning.scope) : meaning;
}

Scopes::SymbolId Scopes::find_below(const Table& table, std::string_view name, ScopeId scope,
                                    SymbolId skip) const {
  const auto named = table.find(name);
  if (named == table.end()) return no_symbol;
  const std::vector<SymbolId>& symbols = named->second;
  auto found = std::partition_point(symbols.begin(), symbols.end(),
                                    [&](SymbolId symbol) { return symbols_[symbol].scope < scope; });
  if (found != symbols.end() && *found == skip) ++found;
  return found != symbols.end() && symbols_[*found].scope < scopes_[scope].end ? *found : no_symbol;
}

Scopes::SymbolId Scopes::find_around(const Table& table, std::string_view name, ScopeId scope,
                                     SymbolId skip) const {
  for (; scope != no_scope; scope = scopes_[scope].parent) {
    const SymbolId found = find_below(table, name, scope, skip);
    if (found != no_symbol) return found;
  }
  return no_symbol;
}

/// `skip` is the symbol whose reference this is: a parameter may pass on another of its own name.
Scopes::SymbolId Scopes::find_path(std::string_view path, ScopeId from, SymbolId skip, int& budget) const {
  path = trim(path);
  if (path.starts_with("./")) path.remove_prefix(2);
  if (path.starts_with('#') || path.starts_with('/')) path.remove_prefix(1);
  const std::vector<std::string_view> steps = split(path, '/');
  if (steps.empty()) return no_symbol;
  const bool id_first = steps.size() > 1;
  for (const Table* table : {id_first ? &ids_ : &sids_, id_first ? &sids_ : &ids_}) {
    SymbolId at = find_around(*table, steps[0], from, skip);
    for (std::size_t k = 1; k < steps.size() && at != no_symbol; ++k) {
      if (!symbols_[at].names_scope) at = dereference(at, budget);
      if (at == no_symbol || !symbols_[at].names_scope) return no_symbol;
      const ScopeId scope = symbols_[at].scope;
      const SymbolId below = find_below(sids_, steps[k], scope, at);
      // An instance and its target share one scope, so a path may name both in turn.
      if (below == no_symbol && find_below(sids_, steps[k], scope, no_symbol) == at) continue;
      at = below != no_symbol && below == skip ? find_below(sids_, steps[k], scope, skip) : below;
    }
    if (at != no_symbol) return at;
  }
  return no_symbol;
}

Scopes::SymbolId Scopes::dereference(SymbolId symbol, int& budget) const {
  while (symbol != no_symbol && symbols_[symbol].meaning.kind == Meaning::Kind::reference) {
    if (--budget < 0) return no_symbol;
    symbol = find_path(symbols_[symbol].meaning.path, symbols_[symbol].meaning.scope, symbol, budget);
  }
  return symbol;
}

}  // namespace daekit
