#include "sim/inspect/society/why_empty.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/society/pools.h"
#include "sim/society/succession.h"

namespace yonder::inspect {
namespace {

using Stage = WhyEmpty::Stage;

std::string death_text(const DeathEntry& death) {
  return fmt::format("{} died on {} {} ({}{}).", death.victim_name, to_string(death.at),
                     death.place.empty() ? "on the map " + death.map : "at " + death.place,
                     death.cause, death.killer ? ", by " + death.killer_name : "");
}

std::string parting_text(const Setback& setback) {
  const std::string& who = setback.name;
  const bool was_holder = setback.step.empty();
  switch (setback.why) {
    case Parting::died: return who + (was_holder ? " died" : " had accepted, and died on the way");
    case Parting::promoted:
      return fmt::format("{} gave it up for a post of '{}'", who, setback.detail);
    case Parting::dismissed:
      if (!setback.detail.empty()) return who + " was asked, and " + setback.detail;
      return who +
             (was_holder ? " was dismissed" : " had accepted, and was passed over before arriving");
    case Parting::was_dead: return who + " was asked, and is dead";
    case Parting::never_succeeds:
      return fmt::format("{} was asked, and nobody of the kind '{}' succeeds", who, setback.detail);
    case Parting::has_as_good:
      return fmt::format("{} was asked, and keeps a post of '{}', which ranks as high or higher",
                         who, setback.detail);
    case Parting::nobody_there:
      return fmt::format("nobody has yet followed {} as '{}', so there was nobody to ask", who,
                         setback.detail);
    case Parting::nobody_suits:
      return fmt::format("the pool '{}' had nobody to spare who suits", setback.detail);
    case Parting::by_operator:
      return who.empty() ? "an operator stepped in" : "an operator removed " + who;
    case Parting::is_locked:
      return who +
             " was asked, and is a player's companion, or under a lock that outlasts the post's "
             "patience";
  }
  return {};
}

void tell_past(const PostFacts& facts, std::vector<std::string>& sentences) {
  const std::span<const Setback> setbacks = facts.post.setbacks.all();
  for (const Setback& setback : setbacks) {
    const bool is_first = &setback == setbacks.data();
    if (is_first && facts.death && facts.death->at <= setback.at) {
      sentences.push_back(death_text(*facts.death));
    } else {
      sentences.push_back(
          fmt::format("On {}{}, {}.", to_string(setback.at),
                      setback.step.empty() ? "" : ", at the step '" + setback.step + "'",
                      parting_text(setback)));
    }
    if (is_first && setbacks.size() == max_setbacks)
      sentences.push_back(fmt::format("Only the latest {} answers are kept.", max_setbacks - 1));
  }
}

// The chain passes such a step without a word. `reached` is empty for the chain's end.
void tell_of_idle_steps(const Chain& chain, const PostRecord& post, std::string_view reached,
                        std::vector<std::string>& sentences) {
  if (post.setbacks.size() == max_setbacks || reached == society::operator_step) return;
  for (const Step step : chain.steps) {
    const std::string name = step_names()[static_cast<std::size_t>(step)];
    if (name == reached) return;
    if (std::ranges::count(post.setbacks.all(), name, &Setback::step) == 0)
      sentences.push_back(fmt::format("The step '{}' had nobody to ask.", name));
  }
}

std::string shortage_text(const World& world, const PoolRecord& pool, RoleRef role) {
  if (society::member_for(world, pool, role)) return "is about to send somebody";
  if (pool.members.empty()) return "has no members";
  PoolRecord unreserved = pool;
  unreserved.reservations.clear();
  if (society::member_for(world, unreserved, role))
    return "keeps those who suit back for essential posts";
  return fmt::format("has no member with the specialisation '{}'",
                     world.roles[role].chain.specialisation);
}

// Says whether it waits at one.
bool tell_of_pool(const World& world, const PostFacts& facts, WhyEmpty& why) {
  const PostRecord& post = facts.post;
  for (const PoolRecord& pool : facts.pools) {
    const auto waiting = std::ranges::find_if(pool.vacancies, [&](const Appointment& it) {
      return it.post == post.id && it.offer == post.offer;
    });
    if (waiting == pool.vacancies.end()) continue;
    why.stage = Stage::at_pool;
    why.pool = pool.pool;
    why.place_in_queue = static_cast<std::int32_t>(waiting - pool.vacancies.begin()) + 1;
    why.next = std::min(post.next_at, pool.refill_at);
    why.sentences.push_back(fmt::format("It is number {} in the queue of the pool '{}', which {}.",
                                        why.place_in_queue, world.pools[pool.pool].name,
                                        shortage_text(world, pool, post.role)));
    why.sentences.push_back(pool.refill_at == never
                                ? "That pool has sent for no newcomer."
                                : "Its next newcomer comes on " + to_string(pool.refill_at) + ".");
    if (post.next_at != never)
      why.sentences.push_back("It asks its other pools again on " + to_string(post.next_at) + ".");
    return true;
  }
  return false;
}

void tell_of_successor(const PostFacts& facts, WhyEmpty& why) {
  const PostRecord& post = facts.post;
  why.stage = Stage::successor_on_the_way;
  why.sentences.push_back(
      post.next_at == never
          ? fmt::format("{} is late, and has been told to give it up.", facts.successor_name)
          : fmt::format(
                "{} accepted at the step '{}', and is on the way. They have until {} to arrive.",
                facts.successor_name, post.step, to_string(post.next_at)));
}

}  // namespace

WhyEmpty why_empty(const World& world, const PostFacts& facts) {
  const PostRecord& post = facts.post;
  const Chain& chain = world.roles[post.role].chain;
  if (post.holder && !facts.death) return {Stage::held, {facts.holder_name + " holds it."}};
  if (post.holder)
    return {Stage::asking, {death_text(*facts.death), "The news is on its way to the post."}};

  WhyEmpty why{.stage = Stage::resting, .next = post.next_at};
  tell_past(facts, why.sentences);
  if (post.step.empty() && post.next_at == post.vacant_since + chain.wait) {
    why.sentences.push_back("It makes its first offer on " + to_string(post.next_at) + ".");
    return why;
  }
  tell_of_idle_steps(chain, post, post.step, why.sentences);
  if (post.successor) {
    tell_of_successor(facts, why);
  } else if (post.step.empty()) {
    why.sentences.push_back("Nobody is left to ask, so it starts again on " +
                            to_string(post.next_at) + ".");
  } else if (!tell_of_pool(world, facts, why)) {
    why.stage = Stage::asking;
    why.sentences.push_back(
        fmt::format("It is asking at the step '{}', and waits for the answer.", post.step));
  }
  return why;
}

std::string_view name_of(Parting parting) {
  constexpr std::array<std::string_view, 10> names{
      "died",        "promoted",     "dismissed",    "was_dead",    "never_succeeds",
      "has_as_good", "nobody_there", "nobody_suits", "by_operator", "is_locked"};
  const auto at = static_cast<std::size_t>(parting);
  return at < names.size() ? names[at] : "unknown";
}

}  // namespace yonder::inspect
