#include "sim/graph/mentions.h"

#include "sim/graph/runtime/program.h"

namespace yonder::graph {

std::vector<Mention> arguments_to(const Graph& graph, std::string_view leaf) {
  std::vector<Mention> mentions;
  const Program* program = graph.program();
  for (std::size_t at = 0; program && at < program->nodes.size(); ++at) {
    const Node& node = program->nodes[at];
    if (program->infos[at].kind != leaf || node.value_count == 0) continue;
    Mention& mention = mentions.emplace_back(Mention{program->infos[at].where});
    if (program->formulas[node.first_value] == no_formula)
      mention.value = program->constants[node.first_value];
  }
  return mentions;
}

std::vector<float> arguments_to(const Graph& graph, const Fact& fact) {
  std::vector<float> arguments;
  const Program* program = graph.program();
  for (std::size_t at = 1; program && at < program->terms.size(); ++at) {
    const Term& term = program->terms[at];
    const Term& operand = program->terms[at - 1];
    if (term.op == Op::fact && term.read == fact.read && operand.op == Op::constant)
      arguments.push_back(operand.constant);
  }
  return arguments;
}

std::vector<float> arguments_to(const Expression& expression, const Fact& fact) {
  std::vector<float> arguments;
  const bool is_it = expression.op == Op::fact && expression.read == fact.read;
  for (const Expression& operand : expression.operands) {
    if (is_it && operand.op == Op::constant) arguments.push_back(operand.constant);
    for (const float argument : arguments_to(operand, fact)) arguments.push_back(argument);
  }
  return arguments;
}

}  // namespace yonder::graph
