// Makes each random graph twice over: as YAML for the runtime, and as a PlainNode.
#include <fmt/format.h>

#include "tests/sim/graph/plain_tree.h"

namespace yonder::test {
namespace {

using Node = PlainNode;
using World = PlainWorld;

int roll(Random& random, int least, int most) {
  return static_cast<int>(random.between(std::int64_t{least}, std::int64_t{most}));
}

std::string pick(Random& random, const std::vector<std::string>& words) {
  return words[random.below(words.size())];
}

std::string duration(int ticks) {
  return fmt::format("{}ms", ticks * 50);
}

PlainCondition simple_condition(Random& random) {
  const auto k = static_cast<float>(random.below(4));
  const std::vector<PlainCondition> all{
      {"a", [](const World& w) { return w.senses.a != 0; }},
      {"c", [](const World& w) { return w.senses.c != 0; }},
      {"a == b", [](const World& w) { return w.senses.a == w.senses.b; }},
      {"event.damaged", [](const World& w) { return w.damaged; }},
      {fmt::format("x < {}", k), [k](const World& w) { return w.senses.x < k; }},
      {fmt::format("y >= {}", k), [k](const World& w) { return w.senses.y >= k; }},
      {fmt::format("n != {}", k), [k](const World& w) { return w.n != k; }},
      {"x * 2 - n > y", [](const World& w) { return w.senses.x * 2 - w.n > w.senses.y; }}};
  return all[random.below(all.size())];
}

PlainCondition condition(Random& random, int depth = 2) {
  if (depth == 0 || random.below(2)) return simple_condition(random);
  const PlainCondition p = condition(random, depth - 1);
  const PlainCondition q = condition(random, depth - 1);
  const std::vector<PlainCondition> all{
      {fmt::format("not ({})", p.text), [p](const World& w) { return !p.holds(w); }},
      {fmt::format("({} and {})", p.text, q.text),
       [p, q](const World& w) { return p.holds(w) && q.holds(w); }},
      {fmt::format("({} or {})", p.text, q.text),
       [p, q](const World& w) { return p.holds(w) || q.holds(w); }}};
  return all[random.below(all.size())];
}

struct Grower {
  Node& node;
  Random& random;
  int depth;

  std::string child() { return grow(node.children.emplace_back(), random, depth - 1); }
  std::string short_child() { return grow(node.children.emplace_back(), random, 0); }
  Grower part(const char* kind) { return {node.children.emplace_back(Node{kind}), random, depth}; }
  std::string when() { return (node.when = condition(random)).text; }
  std::string ticks(int least) { return duration(node.number = roll(random, least, 6)); }

  template <class Make>
  std::string several(int count, Make make) {
    std::vector<std::string> items(count);
    for (int at = 0; at < count; ++at) items[at] = make(at);
    return fmt::format("{}", fmt::join(items, ", "));
  }

  std::string leaf() {
    node.word = pick(random, {"walk", "hide", "bite", "howl", "rest", "look"});
    node.number = roll(random, 1, 4);
    node.other_number = random.below(40) == 0 ? 2 : random.below(3) == 0;
    const std::vector<std::string> endings{"success", "failure", "error"};
    return fmt::format("{{{}: {{ticks: {}, ends: {}}}}}", node.word, node.number,
                       endings[node.other_number]);
  }

  std::string guard(bool in_selector) {
    node.word =
        in_selector ? pick(random, {"lower", "both"}) : pick(random, {"self", "self", "none"});
    node.number = in_selector || random.below(2) ? 2 : roll(random, 0, 1);
    const std::string test = when();
    return fmt::format("{{when: {}, aborts: {}, otherwise: {}, do: {}}}", test, node.word,
                       to_string(static_cast<graph::Status>(node.number)), child());
  }

  std::string choice(bool is_rule) {
    std::string text = "{when: " + when();
    if (random.below(4) == 0) text += ", cooldown: " + ticks(1);
    node.word = pick(random, {"false", "false", "true"});
    node.other_number = roll(random, 1, 4);
    text +=
        is_rule ? ", fall_through: " + node.word : fmt::format(", weight: {}", node.other_number);
    return text + ", do: " + child() + "}";
  }

  std::string transition(int states) {
    node.number = roll(random, 0, states - 1);
    node.word = pick(random, {"", "damaged", "success", "failure"});
    node.other_number = random.below(3) == 0 ? roll(random, 1, 6) : 0;
    return fmt::format("{{to: s{}, when: {}, after: {}{}}}", node.number, when(),
                       duration(node.other_number), node.word.empty() ? "" : ", on: " + node.word);
  }

  std::string state(int states) {
    node.number = random.below(4) == 0 ? roll(random, 1, 2) : 0;
    std::string text = "{do: " + child();
    text += ", enter: " + short_child();
    text += ", exit: " + short_child();
    if (node.number) text += ", ends: " + to_string(static_cast<graph::Status>(node.number));
    return text + ", transitions: [" +
           several(roll(random, 0, 2), [&](int) { return part("transition").transition(states); }) +
           "]}";
  }

  std::string desire() {
    node.number = roll(random, -1, 4);
    const std::string test = when();
    return fmt::format("{{score: x + {}, when: {}, do: {}}}", node.number, test, child());
  }

  // The two shapes whose conditions an active selector reads for itself.
  std::string gated_branch() {
    if (random.below(3) == 0) return "{guard: " + part("guard").guard(false) + "}";
    Grower branch = part("active_sequence");
    const std::string conditions = several(roll(random, 1, 2), [&](int) {
      return "{condition: " + branch.part("condition").when() + "}";
    });
    return "{active_sequence: [" + conditions + ", " + branch.child() + "]}";
  }

  std::string list_item() {
    if (node.kind == "active_selector" && random.below(3) > 0) return gated_branch();
    if (node.kind == "rules" || node.kind == "random")
      return part("choice").choice(node.kind == "rules");
    if (node.kind == "selector" && random.below(2))
      return "{guard: " + part("guard").guard(true) + "}";
    if (node.kind == "active_sequence" && random.below(2))
      return "{condition: " + part("condition").when() + "}";
    return child();
  }

  std::string composite() {
    const int count = node.kind.ends_with("branch") ? 3 : roll(random, 1, 4);
    if (node.kind == "machine")
      return "{states: {" +
             several(
                 count,
                 [&](int at) { return fmt::format("s{}: {}", at, part("state").state(count)); }) +
             "}}";
    if (node.kind == "desires")
      return "{margin: 50%, among: {" +
             several(count,
                     [&](int at) { return fmt::format("d{}: {}", at, part("desire").desire()); }) +
             "}}";
    std::string list = "[" + several(count, [&](int) { return list_item(); }) + "]";
    if (node.kind != "parallel") return list;
    node.number = roll(random, 1, count);
    node.other_number = roll(random, 1, count);
    return fmt::format("{{succeed_at: {}, fail_at: {}, do: {}}}", node.number, node.other_number,
                       list);
  }

  std::string decorator() {
    const std::string& kind = node.kind;
    if (kind == "guard") return guard(false);
    std::string text = "{do: " + child();
    if (kind == "repeat" || kind == "retry")
      text += fmt::format(", times: {}", node.number = roll(random, 0, 3));
    if (kind == "time_limit" || kind == "cooldown") text += ", for: " + ticks(0);
    if (kind == "service") text += ", every: " + ticks(0);
    if (kind == "service") text += ", run: " + short_child();
    if (kind == "with_background") text += ", background: " + child();
    if (kind == "interruptible") text += ", on: {damaged: " + child() + "}";
    if (kind == "after")
      for (const std::string ending : {", success: ", ", failure: ", ", halt: "})
        text += ending + short_child();
    return text + "}";
  }
};

}  // namespace

std::string grow(PlainNode& node, Random& random, int depth) {
  Grower grower{node, random, depth};
  std::string body;
  if (depth <= 0 || random.below(8) == 0) {
    node.kind = pick(random, {"leaf", "leaf", "leaf", "leaf", "condition", "wait", "set"});
    if (node.kind == "leaf") return grower.leaf();
    if (node.kind == "set") return "{set: {n: 'if(n > 2, 0, n + 1)'}}";
    body = node.kind == "wait" ? grower.ticks(0) : grower.when();
  } else if (random.below(3) == 0) {
    node.kind = pick(random, {"invert", "force_success", "force_failure", "repeat", "retry",
                              "time_limit", "cooldown", "once", "guard", "guard", "service",
                              "after", "with_background", "interruptible"});
    body = grower.decorator();
  } else {
    node.kind = pick(
        random, {"sequence", "selector", "memory_sequence", "active_sequence", "active_selector",
                 "branch", "active_branch", "parallel", "rules", "random", "machine", "desires"});
    body = grower.composite();
  }
  return fmt::format("{{{}: {}}}", node.kind, body);
}

}  // namespace yonder::test
