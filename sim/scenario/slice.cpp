#include "sim/scenario/slice.h"

#include <algorithm>

#include "sim/scenario/casting.h"
#include "sim/scenario/durable.h"
#include "sim/scenario/notes.h"
#include "sim/scenario/questions.h"

namespace yonder::scenario {
namespace {

// What a slice has left in the tables that last.
struct Writings {
  std::optional<std::vector<NamedDatum>> durable;
  std::vector<std::vector<NamedDatum>> notes;  // by Slice::has_notes_on
};

const char* key_for_other(TopicRef ref) {
  if (ref == topic::damaged || ref == topic::shield_lost) return "attacker";
  if (ref == topic::died) return "killer";
  if (ref == topic::spoken_to) return "player";
  return topic::is_private(ref) ? "subject" : "target";
}

void push_event(lua_State* lua, Slice& slice, const Happening& happening) {
  lua_createtable(lua, 0, static_cast<int>(happening.values.size()) + 2);
  unflatten(lua, happening.values);
  push_entity(lua, happening.source);
  lua_setfield(lua, -2, "who");
  push_entity(lua, happening.other);
  lua_setfield(lua, -2, key_for_other(happening.topic));
  if (topic::is_private(happening.topic) && happening.other) {
    slice.push_notes(lua, *slice.troupe.claims.find(happening.other));
    lua_setfield(lua, -2, "notes");
  }
}

// Each pushes a coroutine's arguments, and returns how many values that is.
int push_call(lua_State* lua, Slice& slice, const Happening& happening, const Kept& handler) {
  handler.push(lua);
  push_entity(lua, slice.self);
  push_event(lua, slice, happening);
  slice.troupe.script.parameters.push(lua);
  return 4;
}

int push_outcome(lua_State* lua, Slice& slice, const Cue& cue) {
  // Its locals may refer to any of these.
  slice.has_state = static_cast<bool>(slice.carrier.state);
  for (const RecordId subject : slice.troupe.claims.subjects_of(slice.self))
    if (slice.troupe.claims.find(subject)->table) slice.has_notes_on.push_back(subject);
  if (cue.answer)
    push_answer(lua, *cue.answer, slice.state.now.time);
  else if (!cue.reply.empty())
    push(lua, cue.reply);
  else
    lua_pushnil(lua);
  return 1;
}

int waiting_line(lua_State* thread) {
  lua_Debug frame{};
  if (lua_getstack(thread, 1, &frame)) lua_getinfo(thread, "l", &frame);
  return frame.currentline;
}

int first_line(lua_State* lua, const Kept& handler) {
  lua_Debug frame{};
  handler.push(lua);
  lua_getinfo(lua, ">S", &frame);
  return frame.linedefined;
}

// The slice began with the handler, or else at that line.
Writings read_writings(lua_State* lua, const Slice& slice, const Kept* handler, int resumed_at) {
  Writings writings;
  try {
    if (slice.has_state && !slice.troupe.scenario.durable.empty()) {
      slice.carrier.state.push(lua);
      writings.durable = read_durable(lua, slice.troupe.scenario);
    }
    for (const RecordId subject : slice.has_notes_on) {
      slice.troupe.claims.find(subject)->table.push(lua);
      writings.notes.push_back(flatten(lua, -1));
      lua_pop(lua, 1);
    }
  } catch (const std::invalid_argument& error) {
    const int line = handler ? first_line(lua, *handler) : resumed_at;
    luaL_error(lua, "%s:%d: in the slice that begins here, %s", slice.troupe.scenario.file.c_str(),
               line, error.what());
  }
  return writings;
}

void commit(Slice& slice, Writings writings) {
  Troupe& troupe = slice.troupe;
  if (writings.durable)
    store_durable(slice.state, slice.self, troupe.scenario, std::move(*writings.durable));
  for (std::size_t nth = 0; nth < writings.notes.size(); ++nth) {
    LiveClaim& claim = *troupe.claims.find(slice.has_notes_on[nth]);
    claim.notes = std::move(writings.notes[nth]);
    troupe.claims.store(claim);
  }
  for (const auto& effect : slice.effects) effect();
  if (!slice.wait) return;
  Wait& wait = *slice.wait;
  // A question that could not be put is answered with nothing.
  if (wait.until + wait.question + wait.inquiry == 0) wait.until = slice.state.now.tick + 1;
  wait.holds_turn = slice.holds_turn;
  wait.lineage = slice.lineage;
  troupe.waits.add(slice.self, std::move(wait));
}

// With a handler it makes a call. Without, it resumes the coroutine.
std::int64_t run(Slice& slice, const Cue& cue, const Happening* happening, const Kept* handler,
                 Kept coroutine) {
  Troupe& troupe = slice.troupe;
  Writings writings;
  const auto job = [&](lua_State* lua) {
    if (!coroutine) {
      lua_newthread(lua);
      coroutine = Kept(lua);
    }
    coroutine.push(lua);
    lua_State* thread = lua_tothread(lua, -1);
    current_run<Slice>(thread) = &slice;
    const int values =
        handler ? push_call(lua, slice, *happening, *handler) : push_outcome(lua, slice, cue);
    const int resumed_at = handler ? 0 : waiting_line(thread);
    lua_xmove(lua, thread, values);
    const bool returned = troupe.sandbox->resume(thread, handler ? values - 1 : values);
    (returned ? troupe.script.idle_coroutine : slice.wait.value().coroutine) = std::move(coroutine);
    writings = read_writings(lua, slice, handler, resumed_at);
  };
  const std::optional<std::string> error = troupe.sandbox->run(std::cref(job));
  const std::int64_t steps = troupe.sandbox->steps();
  if (!error) {
    commit(slice, std::move(writings));
    return steps;
  }
  // The other claimants go on from the notes as they were.
  for (const RecordId subject : slice.has_notes_on) troupe.claims.find(subject)->table = {};
  slice.failure = error;
  return std::max(steps, max_steps / 10);
}

std::int64_t call(Slice& slice, const Cue& cue, const Happening& happening) {
  Troupe& troupe = slice.troupe;
  if (cue.subscription ? cue.subscription->cancelled : !troupe.handles(happening.topic)) return 0;
  if (topic::is_private(happening.topic) && happening.other) {
    const LiveClaim* claim = troupe.claims.find(happening.other);
    if (!claim || claim->holder != slice.self) return 0;
  }
  slice.links = happening.links;
  slice.lineage = {.call = ++troupe.last_call,
                   .is_start = happening.topic == topic::started,
                   .retires_at = cue.subscription ? cue.subscription->lineage.retires_at : 0};
  const Kept& handler =
      cue.subscription ? cue.subscription->handler : troupe.script.handlers[happening.topic.index];
  return steps_per_slice +
         run(slice, cue, &happening, &handler, std::move(troupe.script.idle_coroutine));
}

std::int64_t go_on(Slice& slice, const Cue& cue, Wait wait) {
  if (!wait.timer.empty())
    return call(slice, cue, {slice.self, topic::timer, {}, {{"name", wait.timer}}});
  slice.holds_turn = wait.holds_turn;
  slice.lineage = wait.lineage;
  return steps_per_slice + run(slice, cue, nullptr, nullptr, std::move(wait.coroutine));
}

}  // namespace

void Slice::defer(lua_State* lua, std::int64_t steps, std::function<void()> effect) {
  troupe.sandbox->charge(lua, steps);
  effects.push_back(std::move(effect));
}

void Slice::push_state(lua_State* lua) {
  if (!carrier.state) {
    push_durable(lua, state, self, troupe.scenario);
    carrier.state = Kept(lua);
  }
  has_state = true;
  carrier.state.push(lua);
}

void Slice::push_notes(lua_State* lua, LiveClaim& claim) {
  if (!claim.table) {
    lua_newtable(lua);
    unflatten(lua, claim.notes);
    claim.table = Kept(lua);
  }
  if (std::ranges::count(has_notes_on, claim.subject) == 0) has_notes_on.push_back(claim.subject);
  claim.table.push(lua);
}

Performed perform(Troupe& troupe, const Cue& cue) {
  const auto carrier = troupe.carriers.find(cue.carrier);
  if (carrier == troupe.carriers.end()) return {};
  Slice slice{troupe, troupe.state, cue.carrier, carrier->second};
  std::int64_t steps = 0;
  if (cue.happening) {
    steps = call(slice, cue, *cue.happening);
    if (cue.happening->topic == topic::expired) troupe.claims.end(cue.happening->other);
  } else if (std::optional<Wait> wait = cue.wait ? troupe.waits.take(*cue.wait) : std::nullopt) {
    steps = go_on(slice, cue, std::move(*wait));
  }
  if (cue.last && !slice.failure) let_go(troupe, cue.carrier);
  return {steps, slice.failure};
}

}  // namespace yonder::scenario
