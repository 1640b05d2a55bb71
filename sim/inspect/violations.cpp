#include "sim/inspect/violations.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "sim/inspect/holdings.h"
#include "sim/inspect/party_violations.h"
#include "sim/inspect/society_violations.h"

namespace yonder::inspect {
namespace {

struct Audit {
  std::set<RecordId> ids;
  std::map<RecordId, std::int64_t> deaths;
  const FlagsRecord* agreed_flags = nullptr;
  const NewsRecord* agreed_news = nullptr;
  bool news_is_waiting = false;
  bool has_inquests = false;
  std::set<RecordId> unfound;
  std::map<std::string, std::int64_t> runs;
  std::vector<std::string> found;

  void expect(bool holds, RecordId id, std::string_view otherwise) {
    if (!holds) found.push_back(fmt::format("{} {}", id.value, otherwise));
  }

  void check_deaths(RecordId id, std::int64_t count) {
    expect(deaths[id] == count, id, "has not died as often as the ledger says");
  }

  void check(const PlayerRecord& player) {
    check_deaths(player.id, player.deaths);
    expect(!player.online || player.queued_at == never, player.id, "is both online and queued");
    expect(!player.deleted || !player.logged_in(), player.id, "is deleted and logged in");
  }

  void check(const MonsterRecord& monster) {
    check_deaths(monster.id, monster.deaths);
    expect(monster.health.alive() || monster.respawn_at != never || monster.in_reserve ||
               !monster.spawn,
           monster.id, "is dead and will never respawn");
  }

  void check(const PersonRecord& person) { check_deaths(person.id, person.health.alive() ? 0 : 1); }

  void check(const FlagsRecord& copy) {
    // One that is about to share its copy may be ahead of the rest.
    if (copy.share_at != never) return;
    if (!agreed_flags) agreed_flags = &copy;
    const auto same = [](const Flag& a, const Flag& b) {
      return a.name == b.name && a.value == b.value;
    };
    expect(std::ranges::equal(copy.flags, agreed_flags->flags, same), copy.id,
           "is a copy of the flags that differs from another");
  }

  void check(const NewsRecord& news) {
    if (news_is_waiting) return;
    if (!agreed_news) agreed_news = &news;
    expect(news.parts == agreed_news->parts, news.id, "has other tallies than another sector");
  }

  void check(const EventRecord& event) {
    expect(!event.going_on || event.next_at != never, event.id, "is an event that will never end");
  }

  void check(const ContainerRecord& container) {
    if (container.sort != ContainerSort::corpse && container.sort != ContainerSort::pile) return;
    expect(container.ends_at != never || unfound.contains(container.id), container.id,
           "is a corpse or a pile that will never end");
    // A person's corpse may be worth finding with nothing on it.
    expect(!container.belongings.items.empty() ||
               (has_inquests && container.sort == ContainerSort::corpse),
           container.id, "is a corpse or a pile that is empty");
  }

  void check(const GazetteRecord& gazette) {
    for (const QuestRun& run : gazette.known.runs) {
      expect(!run.going_on || run.ends_at != never, gazette.id,
             "has a run of a quest that will never end");
      const auto [first, is_first] = runs.try_emplace(run.quest, run.version);
      expect(first->second == run.version, gazette.id,
             "has another run of a quest than another sector");
    }
  }

  void check(const RoundRecord&) {}
  void check(const InquestRecord&) {}  // with the containers

  void check(const ScenarioRecord& limits) {
    expect(std::ranges::adjacent_find(limits.claims, std::greater_equal(),
                                      &SubjectClaim::subject) == limits.claims.end(),
           limits.id, "is a scenario with two claims on one subject");
  }

  void check(const PartyRecord&) {}  // party_violations has both its sides
  // These two are in society_violations.
  void check(const PostRecord&) {}
  void check(const PoolRecord&) {}
};

}  // namespace

std::vector<std::string> violations(std::span<const Record> records, std::span<const Death> ledger,
                                    std::span<const Transfer> transfers) {
  Audit audit{.found = unaccounted_items(records, transfers)};
  for (const Death& death : ledger) ++audit.deaths[death.victim];
  for (const Record& record : records) {
    const RecordId id = id_of(record);
    audit.expect(audit.ids.insert(id).second, id, "exists twice");
    if (const auto* news = std::get_if<NewsRecord>(&record))
      audit.news_is_waiting |= news->share_at != never;
    if (const auto* inquest = std::get_if<InquestRecord>(&record)) {
      audit.has_inquests = true;
      for (const UnfoundCorpse& corpse : inquest->unfound) audit.unfound.insert(corpse.container);
    }
  }
  for (const Record& record : records)
    std::visit([&](const auto& typed) { audit.check(typed); }, record);
  std::ranges::move(party_violations(records), std::back_inserter(audit.found));
  std::ranges::move(society_violations(records), std::back_inserter(audit.found));
  return audit.found;
}

}  // namespace yonder::inspect
