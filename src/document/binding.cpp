#include "document/binding.hpp"

#include <daekit/bindings/collada.hpp>

#include "bindings/bind.hpp"
#include "diagnostics/codes/reading.hpp"
#include "support/parallel.hpp"

namespace daekit {
namespace {

TypedRoot bind_root(xml::Tree& tree, std::vector<ListMove>* moves, const Context* context,
                    Reporter& reporter) {
  TypedRoot root;
  const auto failure = from_tree(
      *tree.root, {}, Binding::link,
      [&](const xercesc::DOMElement& dom) { root.reset(new collada::COLLADA(dom)); }, moves, context);
  if (failure) reporter.add(codes::cannot_bind, *failure->element, failure->message);
  return root;
}

}  // namespace

void DeleteRoot::operator()(collada::COLLADA* root) const { delete root; }

TypedRoot bind_collada(xml::Tree& tree, Reporter& reporter) {
  return bind_root(tree, nullptr, nullptr, reporter);
}

TypedRoot bind_and_take_lists(xml::Tree& tree, const std::function<void()>& last_reader, unsigned threads,
                              const Context& context, Reporter& reporter) {
  TypedRoot root;
  std::vector<ListMove> moves;
  parallel_for(2, threads, [&](std::size_t task) {
    if (task == 0) root = bind_root(tree, &moves, &context, reporter);
    if (task == 1) last_reader();
  });
  if (!root) return root;
  for (const ListMove& move : moves) {
    std::visit([&]<class T>(std::vector<T>* target) { target->swap(std::get<std::vector<T>>(*move.from)); },
               move.to);
  }
  return root;
}

}  // namespace daekit
