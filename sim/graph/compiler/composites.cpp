// The tree nodes that have several children.
#include <fmt/core.h>

#include "sim/graph/compiler/kinds.h"
#include "sim/graph/runtime/behaviours.h"

namespace yonder::graph {
namespace {

// Each child has words of its own, since more than one can be under way.
void build_side_by_side(Draft& draft, const std::vector<NodeSource>& children) {
  draft.add_children(children.size());
  for (std::size_t at = 0; at < children.size(); ++at)
    draft.build_child(at, children[at], std::to_string(at));
}

void build_in_turn(Draft& draft, const std::vector<NodeSource>& children) {
  draft.add_children(children.size());
  Alternatives alternatives(draft.build);
  for (std::size_t at = 0; at < children.size(); ++at) {
    alternatives.next();
    draft.build_child(at, children[at], std::to_string(at));
  }
}

Node& child_of(const Draft& draft, std::size_t position) {
  return draft.build.nodes[draft.place_of(position).id];
}

// A copy of a condition's chain that goes on to `then` in place of ending as true.
Condition followed_by(Program& program, Condition first, Condition then,
                      std::map<Condition, Condition>& copies) {
  if (first <= always_holds) return first == always_holds ? then : never_holds;
  if (const auto copy = copies.find(first); copy != copies.end()) return copy->second;
  Check check = program.checks[first];
  check.inside = followed_by(program, check.inside, then, copies);
  check.outside = followed_by(program, check.outside, then, copies);
  program.checks.push_back(check);
  return copies[first] = static_cast<Condition>(program.checks.size() - 1);
}

// "While these conditions hold, do this" is the commonest branch, so it gets a short cut.
void fuse_conditions(Draft& draft) {
  const std::uint32_t last = draft.node.child_count - 1;
  for (std::uint32_t at = 0; at < last; ++at)
    if (child_of(draft, at).behaviour.tick != behaviours::condition.tick) return;
  draft.node.behaviour = behaviours::gated_sequence;
  draft.node.behind_gate = draft.node.first_child + last;
  for (std::uint32_t at = last; at > 0; --at) {
    std::map<Condition, Condition> copies;
    draft.node.gate = followed_by(draft.build.program, child_of(draft, at - 1).condition,
                                  draft.node.gate, copies);
  }
}

}  // namespace

void build_resuming(Draft& draft) {
  draft.node.word = draft.build.add_words(1);
  build_in_turn(draft, draft.children());
  for (std::uint32_t at = 0; at < draft.node.child_count; ++at)
    if (child_of(draft, at).aborts_lower) draft.node.behaviour = behaviours::watchful_selector;
}

void build_active(Draft& draft) {
  draft.node.word = draft.build.add_words(1);
  build_side_by_side(draft, draft.children());
  if (draft.source.kind == "active_sequence" && draft.node.child_count > 0) fuse_conditions(draft);
}

void build_memory_sequence(Draft& draft) {
  draft.node.slot = draft.build.add_kept();
  build_in_turn(draft, draft.children());
}

void build_branch(Draft& draft) {
  std::vector<NodeSource> children = draft.children(3);
  if (children.size() == 1)
    draft.error(
        fmt::format("'{}' needs a test and a node to run, and may have a third for when "
                    "the test fails",
                    draft.source.kind));
  children.resize(3, {"fail", draft.source.where});
  draft.node.word = draft.build.add_words(2);
  build_side_by_side(draft, children);
}

void build_parallel(Draft& draft) {
  const std::vector<NodeSource>& children = draft.children(max_masked_children);
  const auto all = static_cast<std::uint32_t>(children.size());
  const std::uint32_t succeed_at = draft.count("succeed_at", 1, all, all);
  // Unless told otherwise, it fails only when it can no longer succeed.
  const std::uint32_t fail_at = draft.count("fail_at", 1, all, all);
  draft.build.emit.values(draft.node, {{.constant = static_cast<float>(succeed_at)},
                                       {.constant = static_cast<float>(fail_at)}});
  draft.node.option = draft.flag("wait_for_all");
  draft.node.word = draft.build.add_words(3);
  build_side_by_side(draft, children);
}

void build_with_background(Draft& draft) {
  const std::optional<Setting> background = draft.required("background", "a node");
  draft.node.word = draft.build.add_words(1);
  draft.add_children(2);
  draft.build_child(0, draft.body());
  if (background) draft.build_child(1, as_node(*background), "background");
}

void build_interruptible(Draft& draft) {
  const std::vector<NodeSource> handlers = draft.list("on");
  draft.build.program.has_interruptible = true;
  draft.node.word = draft.build.add_words(1);
  draft.add_children(1 + handlers.size());
  Alternatives alternatives(draft.build);
  draft.build_child(0, draft.body());
  for (std::size_t at = 0; at < handlers.size(); ++at) {
    alternatives.next();
    Draft handler = draft.part(1 + at, handlers[at]);
    handler.node.behaviour = behaviours::pass;
    handler.node.condition =
        draft.build.emit.condition(heard(handler, {"on", handlers[at].name, handlers[at].where}));
    build_decorator(handler);
  }
}

}  // namespace yonder::graph
