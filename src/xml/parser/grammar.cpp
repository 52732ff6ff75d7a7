#include "xml/parser/grammar.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <xercesc/framework/XMLGrammarPoolImpl.hpp>
#include <xercesc/util/BinMemInputStream.hpp>

#include "support/lasting.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit {
namespace {

/// Locking a pool builds a schema component model, which only PSVI needs. This one goes without.
class LeanGrammarPool : public xercesc::XMLGrammarPoolImpl {
  void createXSModel() override {}
};

template <std::string_view (*bytes)()>
const Grammar& built_in() {
  return lasting([] { return Grammar(bytes()); });
}

/// A pruned copy of a schema, and the elements that it cannot judge.
struct Pruned {
  Schema schema;
  Pruning pruning;
  const Grammar& (*grammar)();
  std::span<const char* const> beyond;
};

constexpr const char* beyond_1_4_mesh[] = {
#include "beyond_collada_1_4_mesh.inc"
};
constexpr const char* beyond_1_4_lean[] = {
#include "beyond_collada_1_4_lean.inc"
};
constexpr const char* beyond_1_5_mesh[] = {
#include "beyond_collada_1_5_mesh.inc"
};
constexpr const char* beyond_1_5_lean[] = {
#include "beyond_collada_1_5_lean.inc"
};

constexpr Pruned smallest_first[] = {
    {Schema::collada_1_4, Pruning::mesh, built_in<xml::collada_1_4_mesh_bytes>, beyond_1_4_mesh},
    {Schema::collada_1_4, Pruning::lean, built_in<xml::collada_1_4_lean_bytes>, beyond_1_4_lean},
    {Schema::collada_1_5, Pruning::mesh, built_in<xml::collada_1_5_mesh_bytes>, beyond_1_5_mesh},
    {Schema::collada_1_5, Pruning::lean, built_in<xml::collada_1_5_lean_bytes>, beyond_1_5_lean},
};

}  // namespace

std::string_view xml::inflate_grammar(std::string_view deflated, std::size_t size) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (libdeflate_deflate_decompress(inflater.get(), deflated.data(), deflated.size(), bytes.get(), size,
                                    nullptr) != LIBDEFLATE_SUCCESS)
    throw std::logic_error("daekit: a built-in grammar is damaged");
  return {bytes.release(), size};
}

std::unique_ptr<xercesc::XMLGrammarPool> read_grammars(std::string_view bytes) {
  start_xerces();
  auto pool = std::make_unique<LeanGrammarPool>();
  xercesc::BinMemInputStream stream(reinterpret_cast<const XMLByte*>(bytes.data()), bytes.size(),
                                    xercesc::BinMemInputStream::BufOpt_Reference);
  pool->deserializeGrammars(&stream);
  return pool;
}

Grammar::Loan::Loan(const Grammar& lender) : lender_(lender), goes_back_(start_xerces()) {
  if (const std::scoped_lock lock(lender.mutex_); !lender.idle_.empty()) {
    borrowed_.splice(borrowed_.end(), lender.idle_, lender.idle_.begin());
    return;
  }
  with_bad_alloc([&] {
    prepare_built_in_types();
    borrowed_.emplace_back(read_grammars(lender.serialised_))->lockPool();
  });
}

Grammar::Loan::~Loan() {
  // A lack of memory may have left a part of the pool half built.
  if (!goes_back_ || std::uncaught_exceptions() > exceptions_) return;
  const std::scoped_lock lock(lender_.mutex_);
  lender_.idle_.splice(lender_.idle_.begin(), borrowed_);
}

xercesc::XMLGrammarPool& Grammar::Loan::pool() const { return *borrowed_.front(); }

const Grammar& collada_grammar(Schema schema) {
  if (schema == Schema::collada_1_4) return built_in<xml::collada_1_4_bytes>();
  if (schema == Schema::collada_1_5) return built_in<xml::collada_1_5_bytes>();
  return built_in<xml::collada_1_5_pedantic_bytes>();
}

const Grammar& collada_grammar_for(Schema schema, const std::function<bool(std::string_view)>& uses,
                                   Pruning smallest) {
  for (const Pruned& copy : smallest_first) {
    if (copy.schema == schema && copy.pruning >= smallest && std::ranges::none_of(copy.beyond, uses))
      return copy.grammar();
  }
  return collada_grammar(schema);
}

const Grammar& msim_grammar() { return built_in<xml::msim_bytes>(); }

}  // namespace daekit
