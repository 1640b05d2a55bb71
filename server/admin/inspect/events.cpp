// Reads a sector's journal for one stream, from where that stream has got to.
#include <algorithm>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/chronicle.h"
#include "server/admin/inspect/wire.h"
#include "sim/inspect/search.h"

namespace yonder::admin::inspection {
namespace {

using link::v1::JournalAnswer;

// Of incidents, and of strikes. The rest wait for the next question.
constexpr int max_events_in_answer = 1000;
constexpr Tick strikes_kept_ticks = 5 * ticks_per_second;

v1::LiveEventType event_type_of(IncidentType type) {
  static_assert(static_cast<int>(IncidentType::crime) + 1 == v1::LIVE_EVENT_TYPE_CRIME);
  return static_cast<v1::LiveEventType>(static_cast<int>(type) + 1);
}

void label(v1::EntityLabel& out, RecordId id, const std::string& name) {
  out.set_id(id.value);
  out.set_name(name);
}

class Reader {
 public:
  Reader(Visit& visit, const v1::WatchEventsRequest& filter, JournalAnswer& answer)
      : world_(visit.sector().state().now.world),
        sector_(visit.lease().sector),
        filter_(filter),
        map_(world_.atlas.maps.find(filter.map())),
        answer_(answer) {}

  bool wants(IncidentType type) const {
    return filter_.types().empty() ? type != IncidentType::strike
                                   : std::ranges::count(filter_.types(), event_type_of(type)) > 0;
  }

  std::int64_t start_of_history(const inspect::Entries& entries) const {
    std::int64_t number = entries.end();
    for (std::int32_t left = filter_.history(); left > 0 && number > entries.first();)
      if (matches(entries[--number].incident)) --left;
    return number;
  }

  // Returns the number of the first that it has not read.
  std::int64_t read(const inspect::Entries& entries, std::int64_t from) {
    if (from < entries.first()) add_gap(entries.first() - from);
    std::int64_t number = std::clamp(from, entries.first(), entries.end());
    const int enough = answer_.events_size() + max_events_in_answer;
    for (; number < entries.end() && answer_.events_size() < enough; ++number)
      if (matches(entries[number].incident)) add_event(entries[number]);
    return number;
  }

  void add_gap(std::int64_t missed) {
    v1::EventGap& gap = *answer_.add_gaps();
    gap.set_sector(sector_);
    gap.set_missed(missed);
  }

 private:
  bool matches(const Incident& incident) const {
    const RecordId who{filter_.entity_id()};
    return wants(incident.type) && (!who || incident.subject == who || incident.other == who) &&
           (filter_.map().empty() || (map_ && incident.where.map == map_)) &&
           (filter_.text().empty() ||
            inspect::has_part(inspect::sentence_of(world_, incident), filter_.text()));
  }

  void add_event(const inspect::Entry& entry) {
    const Incident& incident = entry.incident;
    v1::LiveEvent& event = *answer_.add_events();
    event.set_type(event_type_of(incident.type));
    event.set_time_ms(entry.time.ms);
    event.set_sector(sector_);
    event.set_tick(entry.tick);
    event.set_text(fit_to_send(inspect::sentence_of(world_, incident)));
    if (incident.subject) label(*event.mutable_subject(), incident.subject, incident.subject_name);
    if (incident.other) label(*event.mutable_other(), incident.other, incident.other_name);
    event.set_name(fit_to_send(incident.name));
    if (!incident.where.map) return;
    event.set_map(world_.atlas.maps[incident.where.map].name);
    fill(*event.mutable_position(), incident.where.position);
  }

  const World& world_;
  const std::string& sector_;
  const v1::WatchEventsRequest& filter_;
  MapRef map_;
  JournalAnswer& answer_;
};

}  // namespace

JournalAnswer read_journal(Visit& visit, const link::v1::JournalQuestion& question) {
  inspect::Journal& journal = visit.lookout<Chronicle>().journal;
  const Lease& lease = visit.lease();
  JournalAnswer answer;
  Reader reader(visit, question.filter(), answer);
  link::v1::JournalCursor& cursor = *answer.mutable_cursor();
  const auto known = question.cursors().find(lease.sector);
  if (known == question.cursors().end()) {
    cursor.set_incidents(reader.start_of_history(journal.incidents()));
    cursor.set_strikes(reader.start_of_history(journal.strikes()));
  } else if (known->second.epoch() == lease.epoch) {
    cursor = known->second;
  } else if (known->second.epoch() != 0) {
    reader.add_gap(0);
  }
  cursor.set_epoch(lease.epoch);
  cursor.set_incidents(reader.read(journal.incidents(), cursor.incidents()));
  if (reader.wants(IncidentType::strike)) {
    journal.keep_strikes_until(visit.sector().state().now.tick + strikes_kept_ticks);
    cursor.set_strikes(reader.read(journal.strikes(), cursor.strikes()));
  }
  return answer;
}

}  // namespace yonder::admin::inspection
