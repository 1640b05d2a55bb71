#include <array>

#include "sim/graph/runtime/run.h"

namespace yonder::graph {

float evaluate(std::uint32_t formula, const Run& run) {
  std::array<float, max_expression_terms> stack;
  float* top = stack.data();
  for (const Term* term = &run.program.terms[formula];; ++term) {
    top -= term->operands;
    float value = 0;
    switch (term->op) {
      case Op::constant: value = term->constant; break;
      case Op::field: value = read_field(run.agent, term->index); break;
      case Op::fact: value = term->read(run.agent, {top, term->operands}); break;
      default: value = apply(term->op, top[0], top[term->operands - 1]);
    }
    if (term->last) return value;
    *top++ = value;
  }
}

}  // namespace yonder::graph
