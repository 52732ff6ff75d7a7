#include "document/parser/grammar.hpp"

#include <algorithm>
#include <array>
#include <xercesc/framework/XMLGrammarPoolImpl.hpp>
#include <xercesc/util/BinMemInputStream.hpp>

#include "document/parser/xerces.hpp"

namespace daekit {
namespace {

/// Locking a pool builds a schema component model, which only PSVI needs. This one goes without.
class LeanGrammarPool : public xercesc::XMLGrammarPoolImpl {
  void createXSModel() override {}
};

/// The pool is never freed: that would only slow the end of the process down.
template <std::string_view (*bytes)()>
xercesc::XMLGrammarPool& locked_pool() {
  static xercesc::XMLGrammarPool* const pool = [] {
    auto read = read_grammars(bytes());
    read->lockPool();
    return read.release();
  }();
  return *pool;
}

}  // namespace

std::unique_ptr<xercesc::XMLGrammarPool> read_grammars(std::string_view bytes) {
  start_xerces();
  auto pool = std::make_unique<LeanGrammarPool>();
  xercesc::BinMemInputStream stream(reinterpret_cast<const XMLByte*>(bytes.data()), bytes.size(),
                                    xercesc::BinMemInputStream::BufOpt_Reference);
  pool->deserializeGrammars(&stream);
  return pool;
}

xercesc::XMLGrammarPool& collada_grammar(Schema schema) {
  if (schema == Schema::collada_1_4) return locked_pool<grammar_bytes::collada_1_4>();
  if (schema == Schema::collada_1_5) return locked_pool<grammar_bytes::collada_1_5>();
  return locked_pool<grammar_bytes::collada_1_5_pedantic>();
}

xercesc::XMLGrammarPool& collada_grammar_for(Schema schema,
                                             const std::unordered_set<std::string_view>& names) {
  static constexpr std::array beyond_lean_1_4{
#include "beyond_lean_1_4.inc"
  };
  static constexpr std::array beyond_lean_1_5{
#include "beyond_lean_1_5.inc"
  };
  const auto has_none_of = [&](const auto& rare) {
    return std::none_of(rare.begin(), rare.end(),
                        [&](std::string_view name) { return names.contains(name); });
  };
  if (schema == Schema::collada_1_4 && has_none_of(beyond_lean_1_4))
    return locked_pool<grammar_bytes::collada_1_4_lean>();
  if (schema == Schema::collada_1_5 && has_none_of(beyond_lean_1_5))
    return locked_pool<grammar_bytes::collada_1_5_lean>();
  return collada_grammar(schema);
}

xercesc::XMLGrammarPool& msim_grammar() { return locked_pool<grammar_bytes::msim>(); }

}  // namespace daekit
