#include "sim/scenario/revising.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <algorithm>
#include <utility>

#include "sim/scenario/casting.h"
#include "sim/scenario/durable.h"
#include "sim/scenario/notes.h"

namespace yonder::scenario {
namespace {

void renumber_topics(Troupe& troupe, const Catalog<TopicDef>& before) {
  const Catalog<TopicDef>& topics = troupe.state.now.world.topics;
  troupe.subscriptions.renumber(before, topics);
  std::vector<Kept> handlers(topics.size());
  for (std::uint32_t index = 0; index < troupe.script.handlers.size(); ++index)
    if (const TopicRef ref = topics.find(before[TopicRef{index}].name))
      handlers[ref.index] = std::move(troupe.script.handlers[index]);
  troupe.script.handlers = std::move(handlers);

  for (Cue& cue : troupe.cues) {
    if (!cue.happening || !topic::is_contents_own(cue.happening->topic)) continue;
    Happening happening = *cue.happening;
    happening.topic = topics.find(before[happening.topic].name);
    cue.happening = happening.topic ? std::make_shared<Happening>(std::move(happening)) : nullptr;
  }
}

// Gives a state that is in use the durable fields that are new.
bool add_durable_fields(Troupe& troupe, RecordId id, const ScenarioDef& was) {
  const Kept& state = troupe.carriers.at(id).state;
  if (!state || troupe.scenario.durable == was.durable) return true;
  return !troupe.sandbox->run([&](lua_State* lua) {
    state.push(lua);
    push_durable(lua, troupe.state, id, troupe.scenario);
    for (const auto& [path, first_value] : troupe.scenario.durable) {
      if (was.durable.contains(path)) continue;
      const std::string key(head_of(path));
      const bool is_unset = lua_getfield(lua, -2, key.c_str()) == LUA_TNIL;
      lua_pop(lua, 1);
      if (!is_unset) continue;
      lua_getfield(lua, -1, key.c_str());
      lua_setfield(lua, -3, key.c_str());
    }
  });
}

// The new `started` subscribes afresh, and takes the place of an old one that is still running.
// Every other handler that is running goes on, with the subscriptions that it has made.
void set_old_code_apart(Troupe& troupe, RecordId id) {
  const auto outdate = [&](Lineage& lineage) {
    if (lineage.retires_at == 0) lineage.retires_at = troupe.state.now.tick + old_code_ticks;
    troupe.on_old_code.insert(id);
  };
  std::set<std::int64_t> running;
  for (const WaitId& wait : troupe.waits.of(id)) {
    if (!troupe.waits[wait].timer.empty()) continue;
    Lineage& lineage = troupe.waits.lineage_of(wait);
    if (lineage.is_start) {
      end_wait(troupe, wait);
    } else {
      outdate(lineage);
      running.insert(lineage.call);
    }
  }
  for (const auto& subscription : troupe.subscriptions.of(id)) {
    if (running.contains(subscription->lineage.call))
      outdate(subscription->lineage);
    else
      troupe.subscriptions.cancel(id, subscription->number);
  }
}

bool is_a_start(const Cue& cue) {
  return cue.happening && cue.happening->topic == topic::started;
}

// Before any other cue, so that no new handler finds a state which `started` has not seen to.
void start_new_code(Troupe& troupe, RecordId id) {
  Carrier& carrier = troupe.carriers.at(id);
  std::erase_if(carrier.put_off, is_a_start);
  if (!troupe.handles(topic::started)) return;
  Cue cue{id, std::make_shared<Happening>(Happening{id, topic::started})};
  if (carrier.phase == Carrier::Phase::paused)
    carrier.put_off.insert(carrier.put_off.begin(), std::move(cue));
  else if (carrier.phase == Carrier::Phase::active)
    troupe.cues.push_front(std::move(cue));
}

void replace_script(Troupe& troupe, const ScenarioDef& was) {
  troupe.barred_until.clear();
  if (!troupe.sandbox) return;
  // It was checked with the content, so this is a want of memory.
  if (load(*troupe.sandbox, troupe.state.now.world, troupe.scenario, troupe.script)) {
    start_over(troupe);
    return;
  }
  std::erase_if(troupe.cues, is_a_start);
  std::vector<RecordId> carriers = carriers_of(troupe);
  std::ranges::reverse(carriers);
  for (const RecordId id : carriers) {
    if (add_durable_fields(troupe, id, was)) {
      set_old_code_apart(troupe, id);
      start_new_code(troupe, id);
    } else {
      start_over(troupe, id);
    }
  }
}

// When the first of the carrier's old code is to go; zero if it has none.
Tick first_retirement(const Troupe& troupe, RecordId id) {
  Tick first = 0;
  const auto note = [&](const Lineage& lineage) {
    if (lineage.retires_at != 0 && (first == 0 || lineage.retires_at < first))
      first = lineage.retires_at;
  };
  for (const WaitId& wait : troupe.waits.of(id)) note(troupe.waits[wait].lineage);
  for (const auto& subscription : troupe.subscriptions.of(id)) note(subscription->lineage);
  return first;
}

}  // namespace

void revise(Troupe& troupe, const Catalog<TopicDef>& before, const ScenarioDef& scenario) {
  const ScenarioDef was = std::exchange(troupe.scenario, scenario);
  renumber_topics(troupe, before);
  if (was.source != scenario.source || was.parameters != scenario.parameters ||
      was.durable != scenario.durable)
    replace_script(troupe, was);
  // Whoever was to answer them has stopped with the old content.
  for (LedgerQuestion& question : troupe.waits.unanswered())
    troupe.state.changes.questions.push_back(std::move(question));
}

void disband(Troupe& troupe) {
  if (troupe.carriers.empty()) return;
  troupe.state.reports.push_back(
      fmt::format("scenario '{}' has left the content, and has ended for {} who carried it",
                  troupe.scenario.name, troupe.carriers.size()));
  for (const RecordId id : carriers_of(troupe))
    for (const WaitId& wait : troupe.waits.of(id)) end_wait(troupe, wait);
}

void retire_old_code(Troupe& troupe) {
  for (const RecordId id : std::exchange(troupe.on_old_code, {})) {
    const Tick retires_at = first_retirement(troupe, id);
    if (retires_at == 0) continue;
    // One who is paused or ending runs nothing meanwhile, and has a bound of their own.
    if (retires_at > troupe.state.now.tick || !troupe.is_active(id)) {
      troupe.on_old_code.insert(id);
      continue;
    }
    troupe.state.reports.push_back(
        fmt::format("scenario '{}' starts over for {}, who had not finished with its old script",
                    troupe.scenario.name, label_of(troupe.state, id)));
    start_over(troupe, id);
  }
}

}  // namespace yonder::scenario
