#include "schema/content.hpp"

#include <algorithm>
#include <array>

#include "schema/spelling.hpp"

namespace daekit::schema {
namespace {

using Cost = std::uint64_t;
constexpr Cost impossible = Cost{1} << 60U;

/// The size of the smallest instance, so that what is added never has to hold its own kind. Where the schema
/// offers a choice, a few usual elements are preferred; none of them nests.
Cost cost_of_adding(const ElementRule& rule) {
  for (const std::string_view usual : {"profile_COMMON", "mesh", "lambert", "color", "perspective", "yfov"}) {
    if (rule.name() == usual) return 1;
  }
  return rule.name() == "convex_mesh" ? 2
                                      : rule.smallest_size;  // It may be empty, but says less than a mesh.
}

/// More than any addition, and least for an empty element.
Cost cost_of_dropping(const xml::Element& child) {
  return child.first_child() || child.numbers() || !child.text().empty() ? 1100 : 1000;
}

Step identify(const xml::Element& child, const Type& type, Schema schema) {
  if (const ElementRule* rule = rule_for(child, type, schema)) return {Step::Kind::keep, &child, rule};
  const std::string_view uri = child.full_name().uri;
  const bool foreign = !uri.empty() && uri != collada_1_4_namespace && uri != collada_1_5_namespace;
  if (const ElementRule* rule = type.child(child.name())) {
    return {foreign ? Step::Kind::unknown : Step::Kind::keep, &child, rule, !foreign};
  }
  if (foreign) return {Step::Kind::unknown, &child};
  if (declares(Schema::collada_1_4, child.name()) || declares(Schema::collada_1_5, child.name())) {
    return {Step::Kind::unknown, &child};
  }
  Guess guess(child.name());
  for (const ElementRule& rule : type.children()) guess.offer(rule.name());
  const bool certain = !guess.certain().empty();
  return {certain ? Step::Kind::keep : Step::Kind::unknown, &child, type.child(guess.likely()), certain};
}

/// The cheapest way for the automaton to read a row of children, by adding and dropping some.
class Alignment {
 public:
  Alignment(const Type& type, std::span<Step* const> row)
      : type_(type), row_(row), states_(type.state_count), costs_((row.size() + 1) * states_) {
    const std::vector<Cost> bridges = bridge_costs();
    std::vector<Cost> direct(states_);
    for (std::size_t at = row.size() + 1; at-- > 0;) {
      for (State state = 0; state < type.state_count; ++state) {
        direct[state] = at == row.size() ? (type.is_final(state) ? 0 : impossible)
                                         : std::min(cost_if_kept(at, state), cost_if_dropped(at, state));
      }
      for (std::size_t from = 0; from < states_; ++from) {
        Cost best = impossible;
        for (std::size_t to = 0; to < states_; ++to)
          best = std::min(best, bridges[from * states_ + to] + direct[to]);
        costs_[at * states_ + from] = best;
      }
    }
  }

  /// Marks the surplus children, and returns each missing one with the index in the row that it precedes.
  [[nodiscard]] std::vector<std::pair<std::size_t, Step>> follow() const {
    std::vector<std::pair<std::size_t, Step>> missing;
    State state = 0;
    for (std::size_t at = 0; at < row_.size() || !type_.is_final(state);) {
      if (at < row_.size() && cost_if_kept(at, state) == rest(at, state)) {
        state = type_.next(state, *row_[at++]->rule);
      } else if (at < row_.size() && cost_if_dropped(at, state) == rest(at, state)) {
        row_[at++]->kind = Step::Kind::surplus;
      } else {
        missing.emplace_back(at, addition(at, state));
        state = type_.next(state, *missing.back().second.rule);
      }
    }
    return missing;
  }

 private:
  /// For each pair of states, the cost of the additions that lead from one to the other.
  [[nodiscard]] std::vector<Cost> bridge_costs() const {
    std::vector<Cost> costs(states_ * states_, impossible);
    const auto lower = [&](std::size_t from, std::size_t to, Cost cost) {
      costs[from * states_ + to] = std::min(costs[from * states_ + to], cost);
    };
    for (State from = 0; from < type_.state_count; ++from) {
      lower(from, from, 0);
      for (const ElementRule& rule : type_.children()) {
        if (const State to = type_.next(from, rule); to != rejected) lower(from, to, cost_of_adding(rule));
      }
    }
    for (std::size_t via = 0; via < states_; ++via) {
      for (std::size_t from = 0; from < states_; ++from) {
        for (std::size_t to = 0; to < states_; ++to) {
          lower(from, to, costs[from * states_ + via] + costs[via * states_ + to]);
        }
      }
    }
    return costs;
  }

  [[nodiscard]] Cost rest(std::size_t at, State state) const {
    return state == rejected ? impossible : costs_[at * states_ + state];
  }
  [[nodiscard]] Cost cost_if_kept(std::size_t at, State state) const {
    return rest(at + 1, type_.next(state, *row_[at]->rule));
  }
  [[nodiscard]] Cost cost_if_dropped(std::size_t at, State state) const {
    return rest(at + 1, state) + cost_of_dropping(*row_[at]->element);
  }

  [[nodiscard]] Step addition(std::size_t at, State state) const {
    Step step{Step::Kind::missing};
    const auto rest_after = [&](const ElementRule& rule) { return rest(at, type_.next(state, rule)); };
    for (const ElementRule& rule : type_.children()) {
      if (!step.rule && rest_after(rule) + cost_of_adding(rule) == rest(at, state)) step.rule = &rule;
    }
    for (const ElementRule& rule : type_.children()) {
      if (rest_after(rule) <= rest_after(*step.rule)) step.alternatives.push_back(&rule);
    }
    return step;
  }

  const Type& type_;
  std::span<Step* const> row_;
  std::size_t states_;
  std::vector<Cost> costs_;  ///< Of reading the row from each index in each state.
};

/// Leaves the longest run of kept children whose ranks do not fall, the earliest such, and gives each of the
/// others a sibling to pass. `steps` is in document order.
void mark_moves(std::vector<Step>& steps) {
  std::vector<Step*> kept;
  std::size_t ranks = 0;
  for (Step& step : steps) {
    if (step.kind != Step::Kind::keep) continue;
    kept.push_back(&step);
    ranks = std::max<std::size_t>(ranks, step.rule->rank + 1);
  }
  std::vector<std::size_t> run_from(kept.size());
  std::vector<std::size_t> longest(ranks + 1);  // of the runs that start at each rank or higher
  for (std::size_t at = kept.size(); at-- > 0;) {
    run_from[at] = longest[kept[at]->rule->rank] + 1;
    for (std::size_t rank = 0; rank <= kept[at]->rule->rank; ++rank)
      longest[rank] = std::max(longest[rank], run_from[at]);
  }
  std::vector<const Step*> staying;
  std::vector<Step*> moving;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    const bool rises = staying.empty() || kept[at]->rule->rank >= staying.back()->rule->rank;
    if (rises && run_from[at] == longest[0] - staying.size()) {
      staying.push_back(kept[at]);
    } else {
      moving.push_back(kept[at]);
    }
  }
  for (Step* step : moving) {
    const auto first_from = [&](int rank) {
      return std::partition_point(staying.begin(), staying.end(),
                                  [&](const Step* s) { return s->rule->rank < rank; });
    };
    const auto higher = first_from(step->rule->rank + 1);
    step->goes_before = higher != staying.end() && *higher < step;
    step->sibling = (step->goes_before ? *higher : *(first_from(step->rule->rank) - 1))->element;
  }
}

/// Gives each surplus child the kept sibling of its own name, else of its rank, else the one before it.
void mark_rivals(std::span<Step* const> row, const Type& type) {
  std::vector<const xml::Element*> by_rule(type.children().size());
  std::array<const xml::Element*, 256> by_rank{};
  const auto index = [&](const Step* step) {
    return static_cast<std::size_t>(step->rule - type.children().data());
  };
  for (const Step* step : row) {
    if (step->kind == Step::Kind::keep) by_rule[index(step)] = by_rank[step->rule->rank] = step->element;
  }
  const xml::Element* previous = nullptr;
  for (Step* step : row) {
    if (step->kind == Step::Kind::keep) {
      previous = step->element;
      continue;
    }
    step->sibling = by_rule[index(step)] ? by_rule[index(step)] : by_rank[step->rule->rank];
    if (!step->sibling) step->sibling = previous;
  }
}

}  // namespace

const ElementRule* rule_for(const xml::Element& child, const Type& parent, Schema schema) {
  const ElementRule* rule = parent.child(child.name());
  return rule && child.full_name().uri == namespace_of(*rule, schema) ? rule : nullptr;
}

bool children_fit(const xml::Element& element, const Type& type, Schema schema) {
  State state = 0;
  const xml::Name* name = nullptr;
  const ElementRule* rule = nullptr;
  for (const xml::Element* child = element.first_child(); child; child = child->next()) {
    if (&child->full_name() != name) rule = rule_for(*child, type, schema);
    name = &child->full_name();
    state = rule ? type.next(state, *rule) : rejected;
    if (state == rejected) return false;
  }
  return type.is_final(state);
}

std::vector<Step> plan_children(const xml::Element& element, const Type& type, Schema schema) {
  std::vector<Step> written;
  for (const xml::Element& child : element.children()) written.push_back(identify(child, type, schema));
  std::vector<Step*> row;
  std::vector<Step> plan;
  for (Step& step : written) {
    if (step.kind == Step::Kind::unknown) {
      plan.push_back(step);
    } else {
      row.push_back(&step);
    }
  }
  std::stable_sort(row.begin(), row.end(),
                   [](const Step* a, const Step* b) { return a->rule->rank < b->rule->rank; });
  auto missing = Alignment(type, row).follow();
  mark_moves(written);
  mark_rivals(row, type);

  auto gap = missing.begin();
  for (std::size_t at = 0; at <= row.size(); ++at) {
    for (; gap != missing.end() && gap->first == at; ++gap) {
      gap->second.sibling = at < row.size() ? row[at]->element : nullptr;
      plan.push_back(std::move(gap->second));
    }
    if (at < row.size()) plan.push_back(*row[at]);
  }
  return plan;
}

}  // namespace daekit::schema
