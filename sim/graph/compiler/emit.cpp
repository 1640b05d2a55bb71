#include "sim/graph/compiler/emit.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "sim/core/hash.h"

namespace yonder::graph {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

// The values of x for which `x op bound` holds.
std::optional<Check> range_of(Op op, float bound) {
  switch (op) {
    case Op::less: return Check{-infinity, std::nextafter(bound, -infinity)};
    case Op::at_most: return Check{-infinity, bound};
    case Op::greater: return Check{std::nextafter(bound, infinity), infinity};
    case Op::at_least: return Check{bound, infinity};
    case Op::equal: return Check{bound, bound};
    default: return std::nullopt;
  }
}

std::uint64_t subject_of(const Expression& expression, const Commons& commons) {
  const Ref<Variable> variable{expression.index};
  switch (expression.op) {
    case Op::sector_variable: return hash_of(commons.sector[variable].name);
    case Op::flag: return hash_of(commons.flags[variable].name);
    case Op::event: return hash_of(commons.events[Ref<Event>{expression.index}].name);
    case Op::fact: return reinterpret_cast<std::uintptr_t>(expression.read);
    case Op::constant:
      if (expression.type.type == Type::name)
        return hash_of(spell(expression.constant, expression.type, commons.sets));
      return std::bit_cast<std::uint32_t>(expression.constant);
    default: return expression.index;
  }
}

}  // namespace

void Emitter::digest(const Expression& expression) {
  program_.digest = hash_of(program_.digest, static_cast<std::uint64_t>(expression.op),
                            subject_of(expression, commons_), expression.operands.size());
  for (const Expression& operand : expression.operands) digest(operand);
}

void Emitter::add_terms(const Expression& expression, std::vector<Term>& terms) {
  for (const Expression& operand : expression.operands) add_terms(operand, terms);
  terms.push_back(
      {.op = expression.op,
       .operands = static_cast<std::uint8_t>(expression.operands.size()),
       .index = expression.op == Op::event ? event_bit(expression.index) : expression.index,
       .constant = expression.constant,
       .read = expression.read});
}

std::uint32_t Emitter::formula(const Expression& expression) {
  digest(expression);
  std::vector<Term> terms;
  add_terms(expression, terms);
  require(terms.size() <= max_formula_terms, "a formula fits the stack");
  terms.back().last = true;
  std::string key;
  for (const Term& term : terms)
    key += fmt::format("{} {} {} {} {};", static_cast<int>(term.op), term.operands, term.index,
                       term.constant, reinterpret_cast<std::uintptr_t>(term.read));
  const auto [entry, is_new] = formulas_.emplace(key, program_.terms.size());
  if (is_new) program_.terms.insert(program_.terms.end(), terms.begin(), terms.end());
  return entry->second;
}

Condition Emitter::add_check(Check check, const Expression& subject) {
  check.is_field = subject.op == Op::field;
  check.source = check.is_field ? subject.index : formula(subject);
  program_.checks.push_back(check);
  return static_cast<Condition>(program_.checks.size() - 1);
}

Condition Emitter::condition(const Expression& expression, Condition if_true, Condition if_false) {
  digest(expression);
  const std::vector<Expression>& operands = expression.operands;
  if (expression.op == Op::constant) return expression.constant != 0 ? if_true : if_false;
  // NOLINTNEXTLINE(readability-suspicious-call-argument): swapping the ends is what `not` does.
  if (expression.op == Op::invert) return condition(operands[0], if_false, if_true);
  if (expression.op == Op::both || expression.op == Op::either) {
    const Condition second = condition(operands[1], if_true, if_false);
    return expression.op == Op::both ? condition(operands[0], second, if_false)
                                     : condition(operands[0], if_true, second);
  }
  if (operands.size() == 2 && operands[1].op == Op::constant) {
    const bool unequal = expression.op == Op::unequal;
    if (std::optional<Check> range =
            range_of(unequal ? Op::equal : expression.op, operands[1].constant)) {
      range->inside = unequal ? if_false : if_true;
      range->outside = unequal ? if_true : if_false;
      return add_check(*range, operands[0]);
    }
  }
  return add_check({.low = 0, .high = 0, .inside = if_false, .outside = if_true}, expression);
}

void Emitter::values(Node& node, const std::vector<Expression>& values) {
  node.first_value = static_cast<std::uint32_t>(program_.constants.size());
  node.value_count = static_cast<std::uint8_t>(values.size());
  for (const Expression& value : values) {
    digest(value);
    program_.constants.push_back(value.constant);
    program_.formulas.push_back(value.op == Op::constant ? no_formula : formula(value));
  }
}

std::uint32_t Emitter::event_bit(std::uint32_t event) {
  std::vector<std::uint32_t>& events = program_.events;
  const auto bit = static_cast<std::uint32_t>(std::ranges::find(events, event) - events.begin());
  if (bit == events.size()) events.push_back(event);
  return bit;
}

}  // namespace yonder::graph
