#include "sim/graph/compile.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/core/text.h"
#include "sim/graph/compiler/emit.h"
#include "sim/graph/runtime/behaviours.h"

namespace yonder::graph {
namespace {

constexpr std::array<std::string_view, 5> built_in{"rules", "sequence", "selector", "condition",
                                                   "wait"};

class Builder {
 public:
  Builder(const Vocabulary& vocabulary, std::vector<Problem>& errors)
      : vocabulary_(vocabulary), errors_(errors) {}

  Program finish(const NodeSource& root) {
    program_.nodes.resize(1);
    program_.infos.resize(1);
    build(0, root, "");
    return std::move(program_);
  }

 private:
  std::vector<Expression> arguments(const NodeSource& source, std::span<const Parameter> wanted) {
    std::vector<Expression> values;
    std::vector<std::string> keys;
    for (const Parameter& parameter : wanted) {
      keys.push_back(parameter.name);
      const ValueType type{parameter.type, parameter.names};
      Expression& value =
          values.emplace_back(Expression{.constant = parameter.fallback.value_or(0)});
      if (const Setting* setting = source.find(parameter.name)) {
        try {
          value = parse_expression(setting->text, vocabulary_, {}, type);
        } catch (const Mistake& mistake) {
          errors_.push_back(
              {setting->where, fmt::format("in '{}': {}", setting->key, mistake.what())});
        }
      } else if (!parameter.fallback) {
        errors_.push_back({source.where, fmt::format("'{}' needs '{}', which is {}", source.kind,
                                                     parameter.name, describe(type))});
      }
    }
    for (const Setting& setting : source.settings)
      if (std::ranges::find(keys, setting.key) == keys.end())
        errors_.push_back({setting.where, fmt::format("'{}' has no setting '{}'{}", source.kind,
                                                      setting.key, suggestion(setting.key, keys))});
    return values;
  }

  void build_leaf(Node& node, const NodeSource& source) {
    const Ref<Leaf> ref = vocabulary_.leaves.find(source.kind);
    if (!ref) {
      std::vector<std::string> known = vocabulary_.leaves.names();
      known.insert(known.end(), built_in.begin(), built_in.end());
      errors_.push_back({source.where, fmt::format("unknown node '{}'{}", source.kind,
                                                   suggestion(source.kind, known))});
      return;
    }
    const Leaf& leaf = vocabulary_.leaves[ref];
    require(leaf.parameters.size() <= max_parameters, "a leaf has at most 8 parameters");
    const std::vector<Expression> values = arguments(source, leaf.parameters);
    emit_values(program_, node, values);
    const bool constant = std::ranges::all_of(
        values, [](const Expression& value) { return value.op == Op::constant; });
    node.behaviour = constant ? behaviours::constant_leaf : behaviours::leaf;
    node.leaf_tick = leaf.tick;
    node.leaf_halt = leaf.halt;
  }

  void build(std::uint32_t id, const NodeSource& source, const std::string& above) {
    const bool rule = source.kind == "rule";
    const std::string path = rule ? above.substr(0, above.size() - 1) : above + source.kind;
    program_.infos[id] = {source.kind, path, source.where};
    Node node{.word = program_.word_count++};
    if (rule) {
      const auto values = arguments(
          source,
          std::vector<Parameter>{{"when", Type::boolean, 1}, {"fall_through", Type::boolean, 0}});
      node.behaviour = behaviours::pass;
      node.condition = emit_condition(program_, values[0]);
      node.option = values[1].constant != 0;
    } else if (source.kind == "rules") {
      node.behaviour = behaviours::rules;
    } else if (source.kind == "sequence" || source.kind == "selector") {
      node.behaviour = source.kind == "sequence" ? behaviours::sequence : behaviours::selector;
    } else if (source.kind == "condition") {
      node.behaviour = behaviours::condition;
      node.condition = emit_condition(
          program_, arguments(source, std::vector<Parameter>{{"when", Type::boolean}})[0]);
    } else if (source.kind == "wait") {
      node.behaviour = behaviours::wait;
      emit_values(program_, node,
                  arguments(source, std::vector<Parameter>{{"for", Type::duration},
                                                           {"up_to", Type::duration, 0}}));
    } else {
      build_leaf(node, source);
    }
    if (rule && source.children.size() != 1)
      errors_.push_back({source.where, "a rule needs one 'do'"});
    const auto first = static_cast<std::uint32_t>(program_.nodes.size());
    node.first_child = first - id;
    node.child_count = static_cast<std::uint32_t>(source.children.size());
    program_.nodes[id] = node;
    program_.nodes.resize(first + node.child_count);
    program_.infos.resize(first + node.child_count);
    for (std::uint32_t at = 0; at < node.child_count; ++at)
      build(first + at, source.children[at], rule ? above : fmt::format("{}/{}/", path, at));
  }

  const Vocabulary& vocabulary_;
  std::vector<Problem>& errors_;
  Program program_;
};

}  // namespace

Compiled compile(std::span<const GraphSource> sources, const Vocabulary& vocabulary) {
  Compiled compiled;
  for (const std::string_view name : built_in)
    if (vocabulary.leaves.find(name) && !sources.empty())
      compiled.errors.push_back(
          {sources.front().where,
           fmt::format("the server registers a leaf '{}', but a built-in node has that name",
                       name)});
  for (const GraphSource& source : sources) {
    Graph& graph = compiled.graphs.emplace_back();
    if (source.root.empty()) continue;
    const std::size_t errors_before = compiled.errors.size();
    Program program = Builder(vocabulary, compiled.errors).finish(source.root.front());
    if (compiled.errors.size() == errors_before)
      graph = Graph(std::make_shared<const Program>(std::move(program)));
  }
  return compiled;
}

}  // namespace yonder::graph
