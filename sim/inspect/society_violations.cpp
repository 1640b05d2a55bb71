#include "sim/inspect/society_violations.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace yonder::inspect {
namespace {

struct SocietyAudit {
  std::map<RecordId, const PersonRecord*> people;
  std::map<RecordId, const PostRecord*> posts;
  std::map<RoleRef, std::int32_t> holders;
  std::set<std::pair<RoleRef, std::int16_t>> turns;
  std::map<RecordId, std::int32_t> listings;  // of people as members, and posts as vacancies
  std::vector<std::string> found;

  void expect(bool holds, RecordId id, std::string_view otherwise) {
    if (!holds) found.push_back(fmt::format("{} {}", id.value, otherwise));
  }

  const PersonRecord* living(RecordId id) const {
    const auto person = people.find(id);
    return person != people.end() && person->second->health.alive() ? person->second : nullptr;
  }

  void check(const PoolRecord& pool) {
    for (const RecordId id : pool.members) {
      const PersonRecord* member = living(id);
      expect(member && member->pool == pool.pool && ++listings[id] == 1, id,
             "is wrongly listed in a pool");
    }
    for (const Specialist& specialist : pool.specialists)
      expect(std::ranges::count(pool.members, specialist.person) == 1, specialist.person,
             "is a specialist of a pool that does not list them");
    for (const Appointment& vacancy : pool.vacancies) {
      const auto post = posts.find(vacancy.post);
      expect(post != posts.end() && post->second->offer == vacancy.offer && !post->second->holder &&
                 !post->second->successor && ++listings[vacancy.post] == 1,
             pool.id, "is a pool that keeps a vacancy waiting which is not open");
    }
    for (const Appointment& reservation : pool.reservations) {
      const auto post = posts.find(reservation.post);
      expect(post != posts.end() && !post->second->holder && !post->second->successor, pool.id,
             "is a pool that keeps a member back for a post which needs none");
    }
  }

  void check(const PersonRecord& person) {
    expect(person.health.alive() || (person.appointments.empty() && !person.pool), person.id,
           "is dead, and still has a role or a pool");
    expect(!person.pool || listings[person.id] > 0, person.id, "is a wanderer whom no pool lists");
    expect(std::ranges::count_if(person.appointments,
                                 [](const Appointment& it) { return it.turns > 0; }) <= 1,
           person.id, "is in two rotas");
    for (const Appointment& claim : person.appointments) {
      if (!claim.post) continue;
      const auto post = posts.find(claim.post);
      expect(post != posts.end() &&
                 (claim.arrived ? post->second->holder : post->second->successor) == person.id,
             person.id, "claims a post that is not theirs");
    }
  }

  void check(const PostRecord& post) {
    expect(!post.holder || !post.successor, post.id, "is a post with a holder and a successor");
    const RecordId id = post.holder ? post.holder : post.successor;
    if (!id) {
      expect(post.next_at != never || listings[post.id] > 0, post.id,
             "is a vacant post that nothing will fill");
      return;
    }
    const PersonRecord* person = living(id);
    expect(person != nullptr, post.id, "is a post held by nobody alive");
    if (!person) return;
    // A new post is at offer 0 until its first tick.
    const Appointment terms{post.id,   post.role,  std::max(post.offer, 1),
                            post.turn, post.turns, id == post.holder};
    expect(std::ranges::count(person->appointments, terms) == 1, post.id,
           "is a post that its holder does not claim");
    expect(post.turns == 0 || (post.turns == holders[post.role] && post.turn < post.turns &&
                               turns.emplace(post.role, post.turn).second),
           post.id, "is a post with a wrong turn in its rota");
  }
};

}  // namespace

std::vector<std::string> society_violations(std::span<const Record> records) {
  SocietyAudit audit;
  for (const Record& record : records) {
    if (const auto* person = std::get_if<PersonRecord>(&record)) audit.people[person->id] = person;
    if (const auto* post = std::get_if<PostRecord>(&record)) {
      audit.posts[post->id] = post;
      if (post->holder) ++audit.holders[post->role];
    }
  }
  for (const Record& record : records)
    if (const auto* pool = std::get_if<PoolRecord>(&record)) audit.check(*pool);
  for (const auto& [id, person] : audit.people) audit.check(*person);
  for (const auto& [id, post] : audit.posts) audit.check(*post);
  return audit.found;
}

}  // namespace yonder::inspect
