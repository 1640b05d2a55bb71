#include "tests/sim/graph/plain_tree.h"

#include <algorithm>
#include <map>
#include <utility>

namespace yonder::test {
namespace {

using enum graph::Status;
using graph::Status;
using Node = PlainNode;
using World = PlainWorld;

Status tick(Node& node, World& world);
void halt(Node& node, World& world);

void note(World& world, const std::string& word) {
  world.log += (world.log.empty() ? "" : " ") + word;
}

void act_once(Node& node, World& world) {
  tick(node, world);
  halt(node, world);
}

void halt_children(Node& node, World& world, std::size_t first = 0) {
  for (std::size_t at = first; at < node.children.size(); ++at) halt(node.children[at], world);
}

void halt(Node& node, World& world) {
  if (!std::exchange(node.running, false)) return;
  halt_children(node, world);
  if (node.kind == "leaf") note(world, "~" + node.word);
  if (node.kind == "cooldown" || node.kind == "choice") node.moment = world.now + node.number;
  if (node.kind == "after") act_once(node.children[3], world);
  if (node.kind == "state") act_once(node.children[2], world);
}

Status leaf(Node& node, World& world) {
  std::string word = node.word;
  if (!node.running) {
    node.count = 0;
    word[0] = static_cast<char>(word[0] - 'a' + 'A');
  }
  note(world, word);
  return ++node.count < node.number ? running : static_cast<Status>(node.other_number + 1);
}

Status resuming(Node& node, World& world) {
  const Status goes_on = node.kind == "selector" ? failure : success;
  if (!node.running && node.kind != "memory_sequence") node.index = 0;
  for (std::size_t at = 0; node.running && at < node.index; ++at) {
    Node& guard = node.children[at];
    if (guard.kind != "guard" || (guard.word != "lower" && guard.word != "both")) continue;
    const bool open = guard.when.holds(world);
    if (open && !guard.was_open) {
      halt_children(node, world);
      node.index = at;
    }
    guard.was_open = open;
  }
  for (; node.index < node.children.size(); ++node.index)
    if (const Status status = tick(node.children[node.index], world); status != goes_on)
      return status;
  node.index = 0;
  return goes_on;
}

Status active(Node& node, World& world) {
  const Status goes_on = node.kind == "active_selector" ? failure : success;
  for (std::size_t at = 0; at < node.children.size(); ++at) {
    const Status status = tick(node.children[at], world);
    if (status == goes_on) continue;
    halt_children(node, world, at + 1);
    return status;
  }
  return goes_on;
}

Status branch(Node& node, World& world) {
  if (!node.running || node.kind == "active_branch") node.index = 0;
  if (node.index == 0) {
    const Status test = tick(node.children[0], world);
    if (test == running || test == error) return test;
    node.index = test == success ? 1 : 2;
    halt(node.children[3 - node.index], world);
  }
  return tick(node.children[node.index], world);
}

Status parallel(Node& node, World& world) {
  if (!node.running) node.results.assign(node.children.size(), running);
  for (std::size_t at = 0; at < node.children.size(); ++at) {
    if (node.results[at] != running) continue;
    node.results[at] = tick(node.children[at], world);
    if (node.results[at] == error) return error;
    const auto failures = std::ranges::count(node.results, failure);
    if (failures >= node.other_number || std::ssize(node.children) - failures < node.number)
      return failure;
    if (std::ranges::count(node.results, success) >= node.number) return success;
  }
  return running;
}

Status with_background(Node& node, World& world) {
  const Status status = tick(node.children[0], world);
  return status == running && tick(node.children[1], world) == error ? error : status;
}

Status loop(Node& node, World& world) {
  const Status again = node.kind == "repeat" ? success : failure;
  if (!node.running) node.count = 0;
  while (node.count < node.number) {
    const bool resumed = node.children[0].running;
    if (const Status status = tick(node.children[0], world); status != again) return status;
    if (++node.count < node.number && !resumed) return running;
  }
  return again;
}

Status mapped(Node& node, World& world) {
  const Status status = tick(node.children[0], world);
  if (status == running || status == error) return status;
  if (node.kind == "after") act_once(node.children[status == success ? 1 : 2], world);
  if (node.kind == "invert") return status == success ? failure : success;
  if (node.kind == "force_success") return success;
  return node.kind == "force_failure" ? failure : status;
}

Status timed(Node& node, World& world) {
  if (!node.running) node.moment = world.now + node.number;
  if (node.kind == "wait") return world.now >= node.moment ? success : running;
  return node.running && world.now >= node.moment ? failure : tick(node.children[0], world);
}

Status cooldown(Node& node, World& world) {
  if (world.now < node.moment) return failure;
  const Status status = tick(node.children[0], world);
  if (status == success) node.moment = world.now + node.number;
  return status;
}

Status once(Node& node, World& world) {
  if (!node.results.empty()) return node.results[0];
  const Status status = tick(node.children[0], world);
  if (status == success || status == failure) node.results = {status};
  return status;
}

Status guard(Node& node, World& world) {
  if (!node.children[0].running || node.word == "self" || node.word == "both") {
    node.was_open = node.when.holds(world);
    if (!node.was_open) {
      halt_children(node, world);
      return static_cast<Status>(node.number);
    }
  }
  return tick(node.children[0], world);
}

Status service(Node& node, World& world) {
  if (!node.running || world.now >= node.moment) {
    node.moment = world.now + node.number;
    act_once(node.children[1], world);
  }
  return tick(node.children[0], world);
}

bool matches(const Node& choice, const World& world) {
  return choice.when.holds(world) && world.now >= choice.moment;
}

Status rules(Node& node, World& world) {
  for (std::size_t at = 0; at < node.children.size(); ++at) {
    Node& rule = node.children[at];
    if (!matches(rule, world)) {
      halt(rule, world);
    } else if (rule.word != "true") {
      halt_children(node, world, at + 1);
      return tick(rule, world);
    } else if (tick(rule, world) == error) {
      return error;
    }
  }
  return std::ranges::any_of(node.children, &Node::running) ? running : failure;
}

// Says whether there was anything to draw.
bool draw(Node& node, World& world) {
  float total = 0;
  for (std::size_t at = 0; at < node.children.size(); ++at) {
    if (node.results[at] == failure || !matches(node.children[at], world)) continue;
    const auto weight = static_cast<float>(node.children[at].other_number);
    total += weight;
    if (total == weight || world.random.unit() * total < weight) node.index = at;
  }
  return total > 0;
}

Status random(Node& node, World& world) {
  if (!node.running) node.results.assign(node.children.size(), running);
  if (!matches(node.children[node.index], world)) halt_children(node, world);
  while (node.children[node.index].running || draw(node, world)) {
    node.results[node.index] = tick(node.children[node.index], world);
    if (node.results[node.index] != failure) return node.results[node.index];
  }
  return failure;
}

// Leaves the transition's position in `index`.
bool find_transition(Node& state, const World& world, Status action) {
  for (std::size_t at = 3; at < state.children.size(); ++at) {
    const Node& transition = state.children[at];
    const std::map<std::string, bool> triggers{{"", true},
                                               {"damaged", world.damaged},
                                               {"success", action == success},
                                               {"failure", action == failure}};
    if (triggers.at(transition.word) && transition.when.holds(world) &&
        world.now - state.moment >= transition.other_number) {
      state.index = at;
      return true;
    }
  }
  return false;
}

Status state(Node& node, World& world) {
  node.index = 0;
  if (!node.running) {
    node.moment = world.now;
    act_once(node.children[1], world);
  }
  if (find_transition(node, world, running)) return running;
  const Status status = tick(node.children[0], world);
  if (status == running) return running;
  if (status != error && (find_transition(node, world, status) || node.number == 0)) return running;
  act_once(node.children[2], world);
  return status == error ? error : static_cast<Status>(node.number);
}

Status machine(Node& node, World& world) {
  if (!node.running) node.index = 0;
  const bool damaged = world.damaged;
  std::vector<bool> entered(node.children.size());
  Status status = running;
  for (bool ticked = false; status == running; ticked = true) {
    Node& from = node.children[node.index];
    if (from.running && from.index != 0) {
      const Node& transition = from.children[from.index];
      if (entered[transition.number]) break;
      if (ticked && transition.word == "damaged") world.damaged = false;
      halt(from, world);
      node.index = transition.number;
    } else if (ticked) {
      break;
    }
    if (!node.children[node.index].running) entered[node.index] = true;
    status = tick(node.children[node.index], world);
  }
  world.damaged = damaged;
  return status;
}

// Scores are `x + number`, and the margin is a half.
Node* strongest(Node& node, const World& world) {
  const auto score = [&](const Node& desire) {
    return world.senses.x + static_cast<float>(desire.number);
  };
  Node* best = nullptr;
  Node* held = nullptr;
  for (Node& desire : node.children) {
    if (!matches(desire, world)) continue;
    if (desire.running) held = &desire;
    if (score(desire) > (best ? score(*best) : 0)) best = &desire;
  }
  return held && (!best || score(*best) <= 1.5F * score(*held)) ? held : best;
}

Status desires(Node& node, World& world) {
  while (Node* const best = strongest(node, world)) {
    if (!best->running) halt_children(node, world);
    if (const Status status = tick(*best, world); status != failure) return status;
    best->moment = world.now + ticks_per_second;
  }
  return failure;
}

Status interruptible(Node& node, World& world) {
  if (world.damaged) halt_children(node, world);
  if (world.damaged || node.children[1].running)
    if (const Status status = tick(node.children[1], world); status == running || status == error)
      return status;
  return tick(node.children[0], world);
}

Status tick(Node& node, World& world) {
  static const std::map<std::string, Status (*)(Node&, World&)> kinds{
      {"leaf", leaf},
      {"condition", [](Node& self, World& w) { return self.when.holds(w) ? success : failure; }},
      {"set",
       [](Node&, World& w) {
         w.n = w.n > 2 ? 0 : w.n + 1;
         return success;
       }},
      {"wait", timed},
      {"time_limit", timed},
      {"sequence", resuming},
      {"selector", resuming},
      {"memory_sequence", resuming},
      {"active_sequence", active},
      {"active_selector", active},
      {"branch", branch},
      {"active_branch", branch},
      {"parallel", parallel},
      {"with_background", with_background},
      {"repeat", loop},
      {"retry", loop},
      {"invert", mapped},
      {"force_success", mapped},
      {"force_failure", mapped},
      {"after", mapped},
      {"desire", mapped},
      {"cooldown", cooldown},
      {"choice", cooldown},
      {"once", once},
      {"guard", guard},
      {"service", service},
      {"rules", rules},
      {"random", random},
      {"machine", machine},
      {"state", state},
      {"desires", desires},
      {"interruptible", interruptible}};
  const Status status = kinds.at(node.kind)(node, world);
  node.running = status == running;
  if (!node.running) halt_children(node, world);
  world.failed |= status == error;
  return status;
}

}  // namespace

std::string step_plainly(PlainNode& root, PlainWorld& world) {
  Status status = tick(root, world);
  if (world.failed) {
    halt(root, world);
    status = error;
  }
  if (status != running) note(world, "=" + to_string(status));
  world.failed = world.damaged = false;
  return std::exchange(world.log, "");
}

}  // namespace yonder::test
