// The tree nodes that wrap one child.
#include <fmt/core.h>

#include <array>

#include "sim/graph/compiler/kinds.h"
#include "sim/graph/runtime/behaviours.h"

namespace yonder::graph {
namespace {

void read_duration(Draft& draft, std::string_view key) {
  draft.build.emit.values(draft.node, {draft.value(key, {Type::duration})});
}

}  // namespace

void build_decorator(Draft& draft) {
  draft.add_children(1);
  draft.build_child(0, draft.body());
}

void build_force(Draft& draft) {
  draft.node.result = draft.source.kind == "force_success" ? Status::success : Status::failure;
  build_decorator(draft);
}

void build_repeat(Draft& draft) {
  const std::optional<Setting> times = draft.setting("times");
  if (times) draft.build.emit.values(draft.node, {draft.parse(*times, {})});
  draft.node.option = !times;
  draft.node.result = draft.source.kind == "repeat" ? Status::success : Status::failure;
  draft.node.word = draft.build.add_words(2);
  build_decorator(draft);
}

void build_time_limit(Draft& draft) {
  read_duration(draft, "for");
  draft.node.word = draft.build.add_words(1);
  build_decorator(draft);
}

void build_cooldown(Draft& draft) {
  read_duration(draft, "for");
  draft.node.slot = draft.build.add_kept();
  build_decorator(draft);
}

void build_once(Draft& draft) {
  constexpr std::array later{Status::running, Status::success, Status::failure};
  draft.node.result = later.at(draft.choice("then", {"same", "success", "failure"}));
  draft.node.slot = draft.build.add_kept();
  build_decorator(draft);
}

void build_guard(Draft& draft) {
  constexpr std::array barred{Status::failure, Status::success, Status::running};
  enum Aborts : std::uint8_t { self, none, lower, both };
  Node& node = draft.node;
  node.condition = draft.build.emit.condition(draft.value("when", {Type::boolean}));
  const std::size_t aborts = draft.choice("aborts", {"self", "none", "lower", "both"});
  node.option = aborts == self || aborts == both;
  node.aborts_lower = aborts == lower || aborts == both;
  node.result = barred.at(draft.choice("otherwise", {"failure", "success", "running"}));
  if (node.result == Status::running) {
    // It then runs while its child does not, which takes a word.
    node.behaviour = behaviours::patient_guard;
    node.word = draft.build.add_words(1);
  }
  if (node.aborts_lower) node.slot = draft.build.add_kept();
  if (node.aborts_lower && (!draft.in_selector || node.result != Status::failure))
    draft.error(
        "a guard that aborts lower branches must be a child of a 'selector', and fail "
        "when it is barred");
  build_decorator(draft);
  if (aborts == self && node.result == Status::failure) {
    node.gate = node.condition;
    node.behind_gate = node.first_child;
  }
}

void build_service(Draft& draft) {
  read_duration(draft, "every");
  const std::optional<Setting> action = draft.required("run", "a node");
  draft.node.word = draft.build.add_words(1);
  draft.add_children(2);
  if (action) draft.build_child(1, as_node(*action), "run");
  draft.build_child(0, draft.body());
}

void build_after(Draft& draft) {
  draft.add_children(4);
  Alternatives alternatives(draft.build);
  draft.build_child(0, draft.body());
  std::size_t position = 1;
  for (const char* const ending : {"success", "failure", "halt"}) {
    alternatives.next();
    draft.build_child(position++, draft.action(ending), ending);
  }
}

void build_intention(Draft& draft) {
  if (const std::optional<Setting> name = draft.required("shown_as", "a name for clients"))
    draft.node.slot = intention_slot(draft, *name);
  build_decorator(draft);
}

std::uint32_t intention_slot(Draft& draft, const Setting& public_name) {
  if (!draft.build.library.check_word(public_name.text, public_name.where)) return 0;
  std::vector<std::string>& names = draft.build.library.commons->intentions;
  const auto slot =
      static_cast<std::uint32_t>(std::ranges::find(names, public_name.text) - names.begin());
  if (slot == names.size()) names.push_back(public_name.text);
  return slot;
}

}  // namespace yonder::graph
