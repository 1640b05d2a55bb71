// State machines. An any-state transition is copied to the head of each state's own list.
#include <fmt/core.h>

#include <array>

#include "sim/core/text.h"
#include "sim/graph/compiler/kinds.h"
#include "sim/graph/compiler/reach.h"
#include "sim/graph/runtime/behaviours.h"

namespace yonder::graph {
namespace {

Expression action_is(Op comparison, ActionPhase phase, std::uint32_t machine_words) {
  return combine(comparison, {{.op = Op::word, .index = machine_words + machine_word::action},
                              {.constant = static_cast<float>(phase)}});
}

Expression read_trigger(Draft& transition, const Setting& on, std::uint32_t machine_words) {
  if (on.text == "success") return action_is(Op::equal, action_succeeded, machine_words);
  if (on.text == "failure") return action_is(Op::equal, action_failed, machine_words);
  if (on.text == "done") return action_is(Op::at_least, action_succeeded, machine_words);
  return heard(transition, on);
}

TransitionRecord build_transition(Draft& transition, std::uint32_t machine_words) {
  TransitionRecord record{transition.id, *transition.build.open_state};
  record.to = transition.required("to", "the name of a state").value_or(Setting{});
  if (record.to.text.empty() && transition.source.find("to"))
    transition.error("'to' must be the name of a state");
  Expression when = transition.value("when", {Type::boolean}, 1);
  const std::optional<Setting> on = transition.setting("on");
  const std::optional<Setting> after = transition.setting("after");
  if (on) {
    Expression trigger = read_trigger(transition, *on, machine_words);
    record.uses_event = trigger.op == Op::event;
    when = all_of(std::move(trigger), std::move(when));
  }
  if (after) {
    const Expression stay{
        Op::ticks_since_word, {Type::duration}, 0, machine_words + machine_word::entered_at};
    when = all_of(combine(Op::at_least, {stay, transition.parse(*after, {Type::duration})}),
                  std::move(when));
  }
  record.on_condition_alone = !on && !after;
  transition.node.behaviour = behaviours::pass;
  transition.node.condition = transition.build.emit.condition(when);
  transition.add_children(1);
  transition.build_child(0, transition.optional_body());
  return record;
}

void build_state(Draft& state, const std::vector<NodeSource>& any_state) {
  constexpr std::array endings{Status::running, Status::success, Status::failure};
  state.node.behaviour = behaviours::state;
  state.node.result = endings.at(state.choice("ends", {"never", "success", "failure"}));
  std::vector<NodeSource> transitions = any_state;
  for (NodeSource& own : state.list("transitions")) transitions.push_back(std::move(own));

  state.add_children(state_child::transitions + transitions.size());
  Alternatives alternatives(state.build);
  state.build_child(state_child::action, state.optional_body());
  alternatives.next();
  state.build_child(state_child::enter, state.action("enter"), "enter");
  alternatives.next();
  state.build_child(state_child::exit, state.action("exit"), "exit");

  std::vector<Condition> earlier;
  for (std::size_t at = 0; at < transitions.size(); ++at) {
    if (state.build.is_too_large(state.source.where)) return;
    alternatives.next();
    Draft transition = state.part(state_child::transitions + at, transitions[at],
                                  fmt::format("transitions/{}", at));
    TransitionRecord record = build_transition(transition, state.node.word);
    record.any_state = at < any_state.size();
    record.can_be_taken = can_hold(state.build.program, transition.node.condition, earlier);
    if (!record.can_be_taken)
      transition.warn(
          "this transition can never be taken: it never matches, or one before it "
          "always matches too");
    earlier.push_back(transition.node.condition);
    state.build.transitions.push_back(std::move(record));
  }
}

std::size_t read_initial(Draft& machine, const std::vector<NodeSource>& states) {
  const std::optional<Setting> initial = machine.setting("initial");
  if (!initial) return 0;
  std::vector<std::string> names;
  names.reserve(states.size());
  for (const NodeSource& state : states) names.push_back(state.name);
  const auto found = std::ranges::find(names, initial->text);
  if (found == names.end())
    machine.build.library.error(initial->where, fmt::format("unknown state '{}'{}", initial->text,
                                                            suggestion(initial->text, names)));
  return found - names.begin();
}

}  // namespace

void build_machine(Draft& draft) {
  Build& build = draft.build;
  const std::vector<NodeSource> states = draft.list("states");
  if (states.empty() || states.size() > max_states)
    draft.error(fmt::format("a machine needs from 1 to {} 'states'", max_states));
  const std::size_t initial = read_initial(draft, states);
  const std::vector<NodeSource> any_state = draft.list("transitions");
  build.emit.values(draft.node, {{.constant = static_cast<float>(initial)}});
  draft.node.option = draft.flag("history");
  draft.node.word = build.add_words(machine_word::count);
  draft.node.slot = build.add_kept();
  draft.add_children(states.size());

  const std::optional<std::size_t> parent = build.open_state;
  Alternatives alternatives(build);
  for (std::uint32_t at = 0; at < states.size() && !build.is_too_large(draft.source.where); ++at) {
    alternatives.next();
    build.open_state = build.states.size();
    build.states.push_back(
        {states[at].name, states[at].where, draft.id, at, parent, at == initial, draft.warns()});
    Draft state = draft.part(at, states[at]);
    state.node.word = draft.node.word;
    build.program.captions[state.id].initial = at == initial;
    build_state(state, any_state);
  }
  build.open_state = parent;
}

}  // namespace yonder::graph
