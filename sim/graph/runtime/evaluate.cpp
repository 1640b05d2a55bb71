// Reading and writing values.
#include <array>
#include <bit>
#include <cmath>

#include "sim/graph/runtime/probe.h"
#include "sim/graph/runtime/run.h"

namespace yonder::graph {
namespace {

const Variable& flag_at(std::uint32_t slot, const Run& run) {
  return run.program.commons->flags[Ref<Variable>{slot}];
}

float value_of_term(const Term& term, const float* operands, const Run& run) {
  const Surroundings& around = run.surroundings;
  switch (term.op) {
    case Op::constant: return term.constant;
    case Op::field: return read_field(run.agent, term.index);
    case Op::fact: return term.read(run.agent, {operands, term.operands});
    case Op::variable: return std::bit_cast<float>(run.kept(term.index));
    case Op::sector_variable:
      return term.index < around.sector.size() ? around.sector[term.index] : term.constant;
    case Op::flag:
      return around.flags ? around.flags->read(flag_at(term.index, run)) : term.constant;
    case Op::event: return static_cast<float>(run.events >> term.index & 1);
    case Op::word: return static_cast<float>(run.words[term.index]);
    case Op::ticks_since_word: return static_cast<float>(run.now() - run.words[term.index]);
    case Op::cooled_down: return static_cast<float>(has_cooled_down(term.index, run));
    case Op::assumed: return run.assumed[term.index];
    case Op::traced_condition: return static_cast<float>(trace_condition(term.index, run));
    case Op::choose: return operands[0] != 0 ? operands[1] : operands[2];
    default: return apply(term.op, operands[0], operands[term.operands - 1]);
  }
}

}  // namespace

float evaluate(std::uint32_t formula, const Run& run) {
  std::array<float, max_formula_terms> stack;
  float* top = stack.data();
  for (const Term* term = &run.program.terms[formula];; ++term) {
    top -= term->operands;
    const float value = value_of_term(*term, top, run);
    if (term->last) return value;
    *top++ = value;
  }
}

Status store(const Node& assignment, float value, Run& run) {
  const Surroundings& around = run.surroundings;
  if (std::isnan(value) || std::abs(value) > max_magnitude) return fail_at(assignment, run);
  if (assignment.target == Op::variable) {
    run.kept(assignment.slot) = std::bit_cast<std::uint32_t>(value);
  } else if (assignment.target == Op::sector_variable) {
    if (assignment.slot >= around.sector.size()) return fail_at(assignment, run);
    around.sector[assignment.slot] = value;
  } else if (assignment.target == Op::flag) {
    if (!around.flags) return fail_at(assignment, run);
    const Variable& flag = flag_at(assignment.slot, run);
    if (around.flags->read(flag) != value) around.flags->write(flag, value);
  }
  return Status::success;
}

}  // namespace yonder::graph
