#include "sim/inspect/journal.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "sim/far/incidents.h"

namespace yonder::inspect {
namespace {

using Type = IncidentType;

std::string outcome_of(const Strike& strike) {
  if (strike.result == StrikeResult::missed) return "missed";
  if (strike.result == StrikeResult::immune) return "immune";
  if (strike.result == StrikeResult::launched) return "launched";
  if (strike.damage == 0 && strike.absorbed == 0 && strike.healing == 0) return "landed";
  std::string text = strike.healing > 0 ? fmt::format("{} healing", strike.healing)
                                        : fmt::format("{} damage", strike.damage);
  if (strike.absorbed > 0) text += fmt::format(", {} absorbed", strike.absorbed);
  return strike.result == StrikeResult::critical ? text + ", critical" : text;
}

// None for a player whom only monsters fight, since each of those tells of it.
RecordId first_enemy_of(const Bodies& bodies, const Body& body) {
  const std::vector<Rival>& rivals = body.engagement.rivals;
  if (body.threat.empty() && rivals.empty()) return {};
  const Body* enemy =
      bodies.find(body.threat.empty() ? rivals.front().who : body.threat.front().who);
  return enemy ? enemy->id : RecordId{};
}

}  // namespace

void Entries::add(Entry entry) {
  if (kept_.size() == max_journal_entries) kept_.pop_front();
  kept_.push_back(std::move(entry));
  ++end_;
}

void Entries::pass_over(std::size_t count) {
  if (count == 0) return;
  kept_.clear();
  end_ += static_cast<std::int64_t>(count);
}

template <class Row>
std::span<const Row> Journal::Bookmark::unread(const std::vector<Row>& rows) {
  const bool is_same_list = count > 0 && count <= rows.size() && rows[count - 1].id == last;
  const std::size_t read = is_same_list ? count : 0;
  count = rows.size();
  if (count > 0) last = rows.back().id;
  return std::span(rows).subspan(read);
}

void Journal::read_tick(const SectorState& state, const Changes& changes, const Frame& frame,
                        std::span<const std::string> reports) {
  for (const Incident& incident : state.events.incidents)
    incidents_.add({state.now.tick, state.now.time, incident});
  read_bodies(state);
  read_changes(state, changes);
  for (const Ruling& ruling : state.events.rulings) {
    // An error is told by its report.
    if (ruling.what == "error") continue;
    add(state, {.type = ruling.what == "turn" ? Type::scenario : Type::suppression,
                .subject = ruling.actor,
                .other = ruling.subject,
                .name = ruling.scenario.empty() ? ruling.line : ruling.scenario,
                .detail = ruling.explanation});
  }
  read_speech(state, frame);
  for (const std::string& report : reports) add(state, {.type = Type::report, .detail = report});
  read_strikes(state);
}

void Journal::add(const SectorState& state, Incident incident) {
  Entries& entries = incident.type == Type::strike ? strikes_ : incidents_;
  entries.add({state.now.tick, state.now.time, far::filled_in(state, std::move(incident))});
}

void Journal::read_changes(const SectorState& state, const Changes& changes) {
  for (const Act& act : acts_.unread(changes.acts))
    add(state,
        {.type = Type::act, .subject = act.subject, .name = act.action, .detail = act.refusal});
  for (const Death& death : deaths_.unread(changes.deaths)) {
    add(state, {.type = Type::death,
                .subject = death.victim,
                .other = death.killer,
                .name = death.cause,
                .subject_name = death.victim_name,
                .other_name = death.killer_name,
                .where = death.location});
  }
  for (const Succession& succession : successions_.unread(changes.successions)) {
    add(state, {.type = Type::succession,
                .subject = succession.successor,
                .other = succession.predecessor,
                .name = state.now.world.roles[succession.role].name,
                .subject_name = succession.successor_name,
                .other_name = succession.predecessor_name});
  }
  // The ledger has no row for one who had no record.
  for (const Damaged& blow : state.events.damaged) {
    if (!blow.fatal || blow.strike.target.type() != RecordType::minion) continue;
    add(state, {.type = Type::death,
                .subject = blow.strike.target,
                .other = blow.credit,
                .name = state.now.world.cause_of(blow.strike.skill, blow.strike.status),
                .where = blow.where});
  }
}

void Journal::read_bodies(const SectorState& state) {
  const Tick tick = state.now.tick;
  for (const Body& body : state.bodies) {
    const Engagement& engagement = body.engagement;
    if (engagement.born_at == tick && body.is_minion()) add(state, {Type::spawn, body.id});
    if (engagement.evaded_at == tick) add(state, {Type::evade, body.id});
    if (engagement.began != tick || !body.in_combat) continue;
    if (const RecordId enemy = first_enemy_of(state.bodies, body))
      add(state, {Type::fight, body.id, enemy});
  }
}

// A frame has each line once for each listener.
void Journal::read_speech(const SectorState& state, const Frame& frame) {
  std::map<std::pair<RecordId, LineRef>, int> listeners;
  for (const HeardLine& heard : frame.lines) ++listeners[{heard.speaker, heard.line}];
  for (const HeardLine& heard : frame.lines) {
    const int count = std::exchange(listeners[{heard.speaker, heard.line}], 0);
    if (count == 0) continue;
    add(state, {.type = Type::line,
                .subject = heard.speaker,
                .other = count == 1 ? heard.player : RecordId{},
                .name = state.now.world.lines[heard.line].name,
                .detail = heard.text,
                .subject_name = heard.speaker_name});
  }
  for (const ChatLine& chat : frame.chat) {
    if (chat.channel != Channel::say && chat.channel != Channel::sector) continue;
    add(state, {.type = Type::chat,
                .subject = chat.speaker,
                .name = chat.channel == Channel::say ? "say" : "sector",
                .detail = chat.text});
  }
}

void Journal::read_strikes(const SectorState& state) {
  if (state.now.tick > strikes_until_) {
    strikes_.pass_over(state.events.struck.size());
    return;
  }
  for (const Struck& struck : state.events.struck) {
    add(state, {.type = Type::strike,
                .subject = struck.strike.attacker,
                .other = struck.strike.target,
                .name = state.now.world.cause_of(struck.strike.skill, struck.strike.status),
                .detail = outcome_of(struck.strike),
                .where = struck.where});
  }
}

}  // namespace yonder::inspect
