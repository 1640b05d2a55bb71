// The nodes that choose among alternatives: rule lists, weighted draws and desires.
#include <fmt/core.h>

#include "sim/graph/compiler/kinds.h"
#include "sim/graph/compiler/reach.h"
#include "sim/graph/runtime/behaviours.h"

namespace yonder::graph {
namespace {

Expression cooled_down(std::uint32_t slot) {
  return {.op = Op::cooled_down, .type = {Type::boolean}, .index = slot};
}

// What rules and options share. A cooldown begins only when the action has ended, so it can be a
// part of the condition, and then bars the choice without ending the pass.
Expression read_choice(Draft& choice, std::vector<Expression>& values) {
  Expression when = choice.value("when", {Type::boolean}, 1);
  values.push_back(choice.value("cooldown", {Type::duration}, 0));
  choice.node.behaviour = behaviours::pass;
  if (!choice.source.find("cooldown")) return when;
  choice.node.behaviour = behaviours::cooldown;
  choice.node.slot = choice.build.add_kept();
  return all_of(std::move(when), cooled_down(choice.node.slot));
}

void warn_if_unreachable(const Draft& choice, std::span<const Condition> earlier = {}) {
  const Setting* when = choice.source.find("when");
  // Writing `false` is how an override switches a rule off.
  if (!choice.warns() || (when && when->text == "false")) return;
  const Program& program = choice.build.program;
  const std::string what = fmt::format("this {} can never be reached", choice.source.kind);
  if (!can_hold(program, choice.node.condition))
    choice.warn(what + (when ? ": its condition is never true"
                             : ": nothing in it has a weight and a condition that can hold"));
  else if (!can_hold(program, choice.node.condition, earlier))
    choice.warn(what + ": whenever it matches, so does a rule above it");
}

// Gives the condition under which some option can be drawn.
Expression build_options(Draft& draft) {
  const std::vector<NodeSource>& options = draft.children(max_masked_children);
  draft.node.behaviour = behaviours::random;
  draft.node.word = draft.build.add_words(2);
  draft.add_children(options.size());
  Expression any = truth(false);
  Alternatives alternatives(draft.build);
  for (std::size_t at = 0; at < std::min<std::size_t>(options.size(), max_masked_children); ++at) {
    alternatives.next();
    Draft option = draft.part(at, options[at]);
    std::vector<Expression> values;
    Expression when = read_choice(option, values);
    values.push_back(option.value("weight", {}, 1));
    when = all_of(std::move(when), combine(Op::greater, {values.back(), {}}));
    option.build.emit.values(option.node, values);
    option.node.condition = option.build.emit.condition(when);
    warn_if_unreachable(option);
    build_decorator(option);
    any = combine(Op::either, {std::move(any), std::move(when)});
  }
  return any;
}

bool falls_through(const NodeSource& rule) {
  const Setting* setting = rule.find("fall_through");
  return setting && setting->text == "true";
}

void build_rule(Draft& rule) {
  std::vector<Expression> values;
  Expression when = read_choice(rule, values);
  rule.build.emit.values(rule.node, values);
  rule.node.option = rule.flag("fall_through");
  if (rule.node.option) rule.node.word = rule.build.add_words(1);
  if (const std::optional<Setting> options = rule.setting("draw")) {
    const NodeSource source{.kind = "draw", .where = options->where, .children = options->nodes};
    rule.add_children(1);
    Draft draw = rule.part(0, source, "draw");
    when = all_of(std::move(when), build_options(draw));
  } else {
    build_decorator(rule);
  }
  rule.node.condition = rule.build.emit.condition(when);
}

// Scores of any one quantity will do: they are only compared with each other.
Expression read_score(Draft& desire) {
  const std::optional<Setting> given = desire.required("score", "a number");
  if (!given) return {};
  Expression score = desire.build.library.parse(*given, desire.scope, {}).value_or(Expression{});
  return score.type.type == Type::fraction ? score : desire.parse(*given, {});
}

void build_desire(Draft& desire) {
  Node& node = desire.node;
  Emitter& emit = desire.build.emit;
  const Expression score = read_score(desire);
  emit.values(node, {score, desire.value("retry_after", {Type::duration}, ticks_per_second)});
  node.behaviour = behaviours::intention;
  if (const std::optional<Setting> name = desire.setting("shown_as"))
    node.slot = intention_slot(desire, *name);
  node.word = desire.build.add_kept();

  const Expression met = desire.value("until", {Type::boolean}, 0);
  const Expression possible =
      all_of(desire.value("when", {Type::boolean}, 1), cooled_down(node.word));
  node.condition = emit.condition(all_of(possible, combine(Op::invert, {met})));
  warn_if_unreachable(desire);
  desire.add_children(2);
  desire.build_child(0, desire.body());
  const NodeSource until{desire.source.find("until") ? "condition" : "", desire.source.where};
  desire.part(1, until, "until").node.condition = emit.condition(met);
}

}  // namespace

void build_rules(Draft& draft) {
  const std::vector<NodeSource>& rules = draft.children();
  draft.node.word = draft.build.add_words(1);
  draft.add_children(rules.size());
  std::deque<Draft> drafts;
  for (std::size_t at = 0; at < rules.size(); ++at) {
    const std::string& name = rules[at].name;
    drafts.emplace_back(draft.build, draft.place_of(at), rules[at],
                        draft.path + "/" + (name.empty() ? std::to_string(at) : name));
  }
  // Those that fall through run beside the winner, so they cannot share its words.
  for (Draft& rule : drafts)
    if (falls_through(rule.source)) build_rule(rule);
  Alternatives alternatives(draft.build);
  std::vector<Condition> earlier;
  for (Draft& rule : drafts) {
    alternatives.next();
    if (!falls_through(rule.source)) build_rule(rule);
    warn_if_unreachable(rule, earlier);
    if (!rule.node.option) earlier.push_back(rule.node.condition);
  }
}

void build_random(Draft& draft) {
  build_options(draft);
}

void build_desires(Draft& draft) {
  draft.build.emit.values(draft.node, {draft.value("margin", {Type::fraction}, 0.25F)});
  const std::vector<NodeSource> desires = draft.list("among");
  if (desires.empty()) draft.error("'desires' needs 'among', which names each desire");
  draft.node.word = draft.build.add_words(1);
  draft.add_children(desires.size());
  Alternatives alternatives(draft.build);
  for (std::size_t at = 0; at < desires.size(); ++at) {
    alternatives.next();
    Draft desire = draft.part(at, desires[at]);
    build_desire(desire);
  }
}

}  // namespace yonder::graph
