// Compiled schemas, and those that are built into the library.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <xercesc/framework/XMLGrammarPool.hpp>

#include <exception>
#include <list>
#include <mutex>
#include "xml/version.hpp"

namespace daekit {

namespace xml {

// The serialised grammars. `compile_grammar` defines these during the build: each holds its bytes deflated,
// and inflates them on its first call.
std::string_view batch_bytes();
std::string_view collada_1_4_bytes();
std::string_view collada_1_4_lean_bytes();
std::string_view collada_1_4_mesh_bytes();
std::string_view collada_1_5_bytes();
std::string_view collada_1_5_lean_bytes();
std::string_view collada_1_5_mesh_bytes();
std::string_view collada_1_5_pedantic_bytes();
std::string_view collada_both_bytes();
std::string_view msim_bytes();
// In the library `daekit-script`.
std::string_view behaviour_bytes();
std::string_view lods_bytes();
std::string_view recipe_bytes();

/// The `size` bytes that were deflated. They are never freed.
[[nodiscard]] std::string_view inflate_grammar(std::string_view deflated, std::size_t size);

}  // namespace xml

/// A pool that is not locked yet, so that more schemas can be loaded into it.
[[nodiscard]] std::unique_ptr<xercesc::XMLGrammarPool> read_grammars(std::string_view bytes);

/// Compiled schemas that any number of threads may use. Xerces completes a grammar while it validates,
/// without a lock even in a locked pool: the range maps of patterns, content models and their texts. So each
/// user borrows a pool of its own, and a new one is read only when all are out.
class Grammar {
  using Pool = std::unique_ptr<xercesc::XMLGrammarPool>;

 public:
  /// `serialised` must outlive the grammar.
  explicit Grammar(std::string_view serialised) : serialised_(serialised) {}
  Grammar(const Grammar&) = delete;
  Grammar& operator=(const Grammar&) = delete;

  /// A locked pool that no other thread has.
  class Loan {
   public:
    explicit Loan(const Grammar& lender);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();
    [[nodiscard]] xercesc::XMLGrammarPool& pool() const;

   private:
    const Grammar& lender_;
    bool goes_back_ = false;
    int exceptions_ = std::uncaught_exceptions();
    std::list<Pool> borrowed_;  ///< Of one, so that it goes back without allocating.
  };

 private:
  std::string_view serialised_;
  mutable std::mutex mutex_;
  mutable std::list<Pool> idle_;
};

[[nodiscard]] const Grammar& collada_grammar(Schema schema);
[[nodiscard]] const Grammar& msim_grammar();

/// The pruned copies of a schema, the smallest first. schema/meson.build lists what each leaves out.
enum class Pruning : std::uint8_t { mesh, lean };

/// As `collada_grammar`, for a document without `xsi:type` that `uses` only some local names of elements. It
/// may give a smaller grammar, which judges such a document alike, and sooner.
[[nodiscard]] const Grammar& collada_grammar_for(Schema schema,
                                                 const std::function<bool(std::string_view)>& uses,
                                                 Pruning smallest = Pruning::mesh);

}  // namespace daekit
