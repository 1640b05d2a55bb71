// A plan node gets its own copy of the tasks that its goal can come to. A step that is decomposed
// `later`, and each lane of a `together`, is a plan node in its turn.
#include <fmt/core.h>

#include "sim/graph/compiler/kinds.h"
#include "sim/graph/compiler/reach.h"
#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/planner.h"

namespace yonder::graph {
namespace {

NodeSource plan_for(NodeSource goal) {
  const Where where = goal.where;
  return {"plan", where, {{"goal", "", where, {std::move(goal)}}}};
}

const NodeSource* find_task(const Scope& scope, const NodeSource& step) {
  const auto task = std::ranges::find(scope.file->tasks, step.kind, &NodeSource::name);
  return task == scope.file->tasks.end() ? nullptr : &*task;
}

std::vector<NodeSource> steps_of(const NodeSource& method) {
  const Setting* steps = method.find("steps");
  if (!steps) return {};
  return steps->nodes.empty() && !steps->text.empty() ? std::vector{as_node(*steps)} : steps->nodes;
}

class DomainBuilder {
 public:
  explicit DomainBuilder(Draft& plan) : plan_(plan), build_(plan.build) {}

  Domain build(const NodeSource& goal) {
    add_step(goal);
    for (std::size_t at = 0; at < sources_.size() && !build_.is_too_large(goal.where); ++at)
      survey(at);
    plan_.add_children(sources_.size());
    Alternatives alternatives(build_);
    for (std::size_t at = 0; at < sources_.size() && !build_.is_too_large(goal.where); ++at) {
      alternatives.next();
      Draft task = plan_.part(at, sources_[at]);
      task.node.behaviour = behaviours::pass;
      if (domain_.tasks[at].kind == Domain::Task::Kind::compound)
        build_methods(task, domain_.tasks[at]);
      else
        build_step(task);
    }
    for (const Expression& subject : changed_)
      domain_.assumptions.push_back(build_.emit.formula(subject));
    return std::move(domain_);
  }

 private:
  // A step that names no task becomes one, with no conditions and no effects.
  std::uint32_t add_step(const NodeSource& step) {
    const auto position = static_cast<std::uint32_t>(sources_.size());
    if (const NodeSource* task = find_task(plan_.scope, step)) {
      if (!step.settings.empty() || !step.children.empty())
        build_.library.error(step.where, fmt::format("the task '{}' takes no settings", step.kind));
      const auto [known, is_new] = named_.emplace(task, position);
      if (!is_new) return known->second;
      sources_.push_back(*task);
    } else {
      sources_.push_back(
          {"task", step.where, {}, {action_for(step)}, step.name.empty() ? step.kind : step.name});
    }
    lanes_.push_back(step.kind == "together" ? step.children : std::vector<NodeSource>{});
    domain_.tasks.emplace_back();
    return position;
  }

  static NodeSource action_for(NodeSource step) {
    if (step.kind == "later") {
      step.kind = "plan";
    } else if (step.kind == "together") {
      step.kind = "parallel";
      for (NodeSource& lane : step.children) lane = plan_for(std::move(lane));
    }
    return step;
  }

  // Finds the tasks beneath this one, and what its effects change.
  void survey(std::size_t at) {
    Domain::Task task;
    if (const Setting* methods = sources_[at].find("methods")) {
      task.kind = Domain::Task::Kind::compound;
      for (const NodeSource& method : methods->nodes) {
        Domain::Steps& steps = task.ways.emplace_back();
        for (const NodeSource& step : steps_of(method)) steps.push_back(add_step(step));
      }
    }
    for (const NodeSource& lane : lanes_[at]) {
      task.kind = Domain::Task::Kind::together;
      task.ways.push_back({add_step(lane)});
    }
    domain_.tasks[at] = std::move(task);
    for (const Setting& effect : effects_of(sources_[at])) subject_of(effect);
  }

  static std::span<const Setting> effects_of(const NodeSource& task) {
    const Setting* effects = task.find("effects");
    if (!effects || effects->nodes.empty()) return {};
    return effects->nodes.front().settings;
  }

  // Its position among the assumptions.
  std::optional<std::uint32_t> subject_of(const Setting& effect) {
    Library& library = build_.library;
    const std::optional<Expression> subject =
        library.parse({"effects", effect.key, effect.where}, plan_.scope, std::nullopt);
    if (!subject) return std::nullopt;
    if (!is_variable(*subject) && subject->op != Op::fact && subject->op != Op::field) {
      library.error(effect.where, fmt::format("an effect changes a variable or a fact, and '{}' "
                                              "is neither",
                                              effect.key));
      return std::nullopt;
    }
    const auto position =
        static_cast<std::uint32_t>(std::ranges::find(changed_, *subject) - changed_.begin());
    if (position == max_assumptions) {
      library.error(effect.where, fmt::format("the tasks of one goal may change at most {} things",
                                              max_assumptions));
      return std::nullopt;
    }
    if (position == changed_.size()) changed_.push_back(*subject);
    return position;
  }

  // Makes it read the planner's assumptions in place of the world.
  Expression foreseen(Expression expression) const {
    const auto same = std::ranges::find(changed_, expression);
    if (same != changed_.end())
      return {Op::assumed, expression.type, 0, static_cast<std::uint32_t>(same - changed_.begin())};
    for (Expression& operand : expression.operands) operand = foreseen(std::move(operand));
    return expression;
  }

  Expression read_condition(Draft& draft, std::string_view key) const {
    return foreseen(draft.value(key, {Type::boolean}, 1));
  }

  void build_methods(Draft& task, const Domain::Task& compound) {
    const std::vector<NodeSource> methods = task.list("methods");
    if (methods.empty()) task.error("a compound task needs a method");
    task.add_children(methods.size());
    for (std::size_t at = 0; at < methods.size(); ++at) {
      Draft method = task.part(at, methods[at]);
      method.node.condition = build_.emit.condition(read_condition(method, "when"));
      method.required("steps", "a list of tasks, which may be empty");
      if (at < compound.ways.size())
        for (const std::uint32_t step : compound.ways[at])
          build_.program.captions[method.id].leads_to.push_back(plan_.place_of(step).id);
      if (!can_hold(build_.program, method.node.condition))
        method.warn("this method can never be reached: its condition is never true");
    }
  }

  void build_step(Draft& task) {
    const Expression lasting = read_condition(task, "while");
    task.node.condition = build_.emit.condition(all_of(read_condition(task, "when"), lasting));
    task.setting("effects");
    const std::span<const Setting> effects = effects_of(task.source);
    task.add_children(task_child::effects + effects.size());
    task.build_child(task_child::action, task.body());
    const NodeSource part{task.source.find("while") ? "condition" : "", task.source.where};
    task.part(task_child::lasting_condition, part, "while").node.condition =
        build_.emit.condition(lasting);
    for (std::size_t at = 0; at < effects.size(); ++at) {
      const std::optional<std::uint32_t> subject = subject_of(effects[at]);
      if (!subject) continue;
      const NodeSource source{"effect", effects[at].where};
      Draft effect = task.part(task_child::effects + at, source, effects[at].key);
      build_.program.captions[effect.id].settings = {{effects[at].key, effects[at].text}};
      effect.node.word = *subject;
      effect.node.target = changed_[*subject].op;
      effect.node.slot = changed_[*subject].index;
      build_.emit.values(effect.node,
                         {foreseen(effect.parse(effects[at], changed_[*subject].type))});
    }
  }

  Draft& plan_;
  Build& build_;
  Domain domain_;
  // For each task. Growing a deque leaves references to its members good.
  std::deque<NodeSource> sources_;
  std::deque<std::vector<NodeSource>> lanes_;
  std::map<const NodeSource*, std::uint32_t> named_;
  std::vector<Expression> changed_;
};

}  // namespace

void build_plan(Draft& draft) {
  Build& build = draft.build;
  const std::optional<Setting> given = draft.required("goal", "the name of a task");
  const std::uint32_t budget = draft.count("budget", 1, max_plan_budget, 256);
  const std::uint32_t max_length = draft.count("max_length", 1, max_plan_length, 16);
  const std::uint32_t retries = draft.count("retries", 0, 1000, 2);
  draft.node.condition = build.emit.condition(draft.value("replan_when", {Type::boolean}, 0));
  if (!given) return;

  const NodeSource goal = as_node(*given);
  const NodeSource* task = find_task(draft.scope, goal);
  if (task && std::ranges::find(build.open_goals, task) != build.open_goals.end()) {
    draft.error(
        fmt::format("a cycle: the plan for '{}' holds another plan for it. A task may "
                    "recur as a plain step, but not through 'plan', 'later' or 'together'",
                    goal.kind));
    return;
  }
  draft.node.word = build.add_words(plan_word::entries + max_length);
  build.open_goals.push_back(task);
  Domain domain = DomainBuilder(draft).build(goal);
  build.open_goals.pop_back();
  domain.budget = budget;
  domain.max_length = max_length;
  domain.retries = retries;
  draft.node.slot = static_cast<std::uint32_t>(build.program.domains.size());
  build.program.domains.push_back(std::move(domain));
}

}  // namespace yonder::graph
