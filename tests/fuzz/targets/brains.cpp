// Expressions, and the graphs that hold them.
#include <cmath>

#include "formats/graphs/load_graphs.h"
#include "sim/brain/vocabulary.h"
#include "tests/fuzz/targets/targets.h"
#include "tests/stage/sketch.h"

namespace yonder::test {
namespace {

const graph::Vocabulary& vales_vocabulary() {
  static const graph::Vocabulary vocabulary =
      formats::with_names(brain::make_vocabulary(), *load_folder(source_dir() / "worlds/vale"));
  return vocabulary;
}

graph::Expression parsed(const std::string& text, const std::optional<graph::ValueType>& wanted) {
  return graph::parse_expression(text, vales_vocabulary(), graph::Bindings(), wanted);
}

std::vector<std::string> expression_seeds() {
  return {"self.health < 30% and not self.rooted", "if(can_use(maul), 1.5s, 500ms) * 2 >= 1s",
          "min(1, 2) + max(3, -4) / abs(5) - 0.25", "(1 != 2) or false == true", "12.5% * 2"};
}

bool take_expression(const std::string& text) {
  graph::Expression expression;
  try {
    expression = parsed(text, std::nullopt);
  } catch (const graph::Mistake&) {
    return false;
  }
  graph::wording_of(text, vales_vocabulary());
  if (expression.op != graph::Op::constant) return true;
  require(std::isfinite(expression.constant), "a constant is a number");
  require(!graph::spell(expression.constant, expression.type, vales_vocabulary().sets).empty(),
          "a constant can be spelt");
  return true;
}

std::vector<std::string> graph_seeds() {
  std::vector<std::string> seeds;
  for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "worlds/vale/graphs"))
    if (entry.path().extension() == ".yaml") seeds.push_back(read_file(entry));
  std::erase_if(seeds,
                [](const std::string& it) { return it.find("extends:") != std::string::npos; });
  return seeds;
}

bool take_graph(const std::string& text) {
  formats::Diagnostics diagnostics;
  formats::compile_yaml_graph("fuzzed", text, vales_vocabulary(), diagnostics);
  return diagnostics.error_count() == 0;
}

}  // namespace

FuzzTarget expression_target() {
  return {"expression", expression_seeds, take_expression};
}

FuzzTarget graph_target() {
  return {"graph", graph_seeds, take_graph};
}

}  // namespace yonder::test
