// The couplings of a Linkage, which never form a cycle.
#include <algorithm>
#include <set>
#include <utility>

#include "linkage/model_data.hpp"

namespace daekit {
namespace {

/// Whether `dof` is among `pending` or anything that those follow.
bool leads_to(const std::map<DofId, linkage::Coupling>& couplings, std::vector<DofId> pending, DofId dof) {
  std::set<DofId> seen;
  while (!pending.empty()) {
    const DofId next = pending.back();
    pending.pop_back();
    if (next == dof) return true;
    const auto found = couplings.find(next);
    if (found == couplings.end() || !seen.insert(next).second) continue;
    pending.insert(pending.end(), found->second.inputs.begin(), found->second.inputs.end());
  }
  return false;
}

}  // namespace

bool Linkage::couple(DofId dof, Expression formula) {
  const auto check = [&](DofId involved) {
    static_cast<void>(std::as_const(*this)[involved]);
    linkage::require(!is_closure(involved.joint), "a coupling cannot involve a closure");
  };
  std::vector<DofId> inputs = formula.inputs();
  check(dof);
  for (const DofId input : inputs) check(input);
  // A DoF that nothing reads can only close a cycle directly, so chains build in linear time.
  const bool cyclic = data_->readers.contains(dof) ? leads_to(data_->couplings, inputs, dof)
                                                   : std::binary_search(inputs.begin(), inputs.end(), dof);
  if (cyclic) return false;

  uncouple(dof);
  for (const DofId input : inputs) ++data_->readers[input];
  data_->couplings.emplace(dof, linkage::Coupling{std::move(formula), std::move(inputs)});
  return true;
}

void Linkage::uncouple(DofId dof) {
  static_cast<void>(std::as_const(*this)[dof]);
  const auto found = data_->couplings.find(dof);
  if (found == data_->couplings.end()) return;
  for (const DofId input : found->second.inputs) {
    if (--data_->readers[input] == 0) data_->readers.erase(input);
  }
  data_->couplings.erase(found);
}

const Expression* Linkage::coupling(DofId dof) const {
  static_cast<void>((*this)[dof]);
  const auto found = data_->couplings.find(dof);
  return found == data_->couplings.end() ? nullptr : &found->second.formula;
}

std::vector<DofId> Linkage::coupled_dofs() const {
  std::vector<DofId> order;
  std::set<DofId> seen;
  std::vector<std::pair<DofId, std::size_t>> trail;  // Each DoF, and how many of its inputs are done.
  const auto enter = [&](DofId dof) {
    if (data_->couplings.contains(dof) && seen.insert(dof).second) trail.emplace_back(dof, 0);
  };
  for (const auto& entry : data_->couplings) {
    enter(entry.first);
    while (!trail.empty()) {
      auto& [dof, done] = trail.back();
      const std::vector<DofId>& inputs = data_->couplings.at(dof).inputs;
      if (done < inputs.size()) {
        enter(inputs[done++]);
      } else {
        order.push_back(dof);
        trail.pop_back();
      }
    }
  }
  return order;
}

}  // namespace daekit
