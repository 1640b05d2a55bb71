#include "sim/sector/sector.h"

#include <optional>
#include <utility>

#include "sim/brain/brain.h"
#include "sim/far/agenda.h"
#include "sim/far/containers.h"
#include "sim/far/events/events.h"
#include "sim/far/knowledge/corpses.h"
#include "sim/far/knowledge/inquest.h"
#include "sim/far/meetings.h"
#include "sim/far/presence.h"
#include "sim/far/quests/gazette.h"
#include "sim/far/spawns.h"
#include "sim/far/waking.h"
#include "sim/inspect/publisher.h"
#include "sim/scenario/command_runner.h"
#include "sim/scenario/runner.h"
#include "sim/sector/adoption/adoption.h"
#include "sim/sector/loading.h"
#include "sim/senses/senses.h"
#include "sim/society/flags.h"
#include "sim/society/news.h"
#include "sim/society/people.h"
#include "sim/verbs/admitting.h"
#include "sim/verbs/belongings.h"
#include "sim/verbs/commands.h"
#include "sim/verbs/delivery.h"
#include "sim/verbs/director/director.h"
#include "sim/verbs/engaging.h"
#include "sim/verbs/fighting.h"
#include "sim/verbs/moving.h"
#include "sim/verbs/players.h"
#include "sim/verbs/quests/upkeep.h"
#include "sim/verbs/serving.h"
#include "sim/verbs/speaking.h"

namespace yonder {

struct Sector::Parts {
  // An adoption puts another state in the same place, so that scenarios can keep their references.
  std::optional<SectorState> seat;
  SectorState& state = *seat;
  scenario::Runner scenarios{state};
  scenario::CommandRunner commands;
  inspect::Publisher publisher;

  void take_inputs(const Inputs& inputs);
  Outputs emit();
};

Outputs Sector::step(const Inputs& inputs, const PhaseEnded& ended) {
  SectorState& state = parts_->state;
  const auto end = [&](TickPhase phase) {
    if (ended) ended(phase);
  };
  parts_->take_inputs(inputs);
  end(TickPhase::inputs);
  far::wake_and_sleep(state);
  end(TickPhase::waking);
  far::run_due_events(state, inputs.time);
  end(TickPhase::far_events);
  state.neighbours.rebuild(state.now.world, state.bodies);
  senses::perceive(state.now, state.spaces, state.neighbours, state.bodies,
                   state.teamwork.sense_work);
  end(TickPhase::perception);
  brain::decide(state);
  end(TickPhase::decisions);
  verbs::move(state);
  end(TickPhase::movement);
  verbs::fight(state);
  verbs::settle_fights(state);
  end(TickPhase::fights);
  verbs::direct(state);
  verbs::look_after_questions(state);
  parts_->scenarios.run(inputs.answers);
  end(TickPhase::scenarios);
  far::stumble_on_corpses(state);
  verbs::look_after_quests(state);
  verbs::look_after_players(state);
  verbs::look_after_roles(state);
  verbs::look_after_dealings(state);
  end(TickPhase::upkeep);
  Outputs outputs = parts_->emit();
  end(TickPhase::frame);
  return outputs;
}

void Sector::Parts::take_inputs(const Inputs& inputs) {
  ++state.now.tick;
  state.now.tempo = inputs.tempo;
  state.admissions.full_sectors = inputs.full_sectors;
  state.events.clear();
  // No further than the next far event, which must not happen late.
  state.now.time = std::max(state.now.time, std::min(inputs.time, far::next_due(state)));
  far::spare_cells(state, inputs.were_near, inputs.time);
  for (const Pin& pin : inputs.pins) far::pin(state, pin);
  verbs::admit_waiters(state);
  verbs::deliver_mail(state, inputs.mail);
  verbs::take_commands(state, inputs.commands, [this](Body& body, const command::Custom& order) {
    return commands.perform(state, body, order);
  });
}

Outputs Sector::Parts::emit() {
  Outputs outputs{.frame = std::exchange(state.frame, {}),
                  .reports = std::exchange(state.reports, {}),
                  .awake = !state.near_cells.empty() || !state.commands.empty() ||
                           !state.admissions.queue.empty() ||
                           !state.teamwork.director.companions.empty() || scenarios.is_busy(),
                  .next_due = far::next_due(state)};
  for (const Mail& mail : state.inbox) outputs.next_due = std::min(outputs.next_due, mail.at);
  outputs.frame.sector = state.now.sector;
  outputs.frame.tick = state.now.tick;
  outputs.frame.time = state.now.time;
  outputs.frame.tempo_percent = state.now.tempo.percent;
  publisher.describe(state, outputs.frame);
  return outputs;
}

std::vector<Record> founding_records(const Moment& start) {
  std::vector<Record> records;
  if (!start.sector) return records;
  Spaces spaces(start.world.atlas);
  society::found(start, records);
  society::found_flags(start, records);
  society::found_news(start, records);
  far::found_events(start, records);
  far::found_gazette(start, records);
  far::found_inquest(start, records);
  far::found_monsters(start, spaces, records);
  far::found_containers(start, records);
  return records;
}

Sector::Sector(const Moment& start, std::vector<Record> records)
    : parts_(std::make_unique<Parts>(SectorState{.now = start})) {
  load(parts_->state, std::move(records));
}

Sector::Sector(Sector&&) noexcept = default;
Sector::~Sector() = default;

void Sector::adopt(const Moment& start, std::vector<Record> records) {
  require(waiting_changes() == 0, "a sector's changes are committed before it adopts content");
  SectorState old = std::move(parts_->state);
  SectorState& next = parts_->seat.emplace(SectorState{.now = start});
  next.now.tick = old.now.tick;
  adoption::take_over(old, next, std::move(records));
  parts_->scenarios.adopt(old.now.world);
  parts_->commands.forget_scripts();
  parts_->publisher = {};
}

Changes Sector::take_changes() {
  Changes changes = std::exchange(parts_->state.changes, {});
  changes.records = parts_->state.records.take_changed();
  changes.destroyed = parts_->state.records.take_destroyed();
  for (const Record& record : changes.records)
    if (const auto* player = std::get_if<PlayerRecord>(&record); player && player->logged_in())
      changes.confirmations.characters.push_back(*player);
  return changes;
}

std::size_t Sector::waiting_changes() const {
  return state().changes.size() + state().records.changed_count();
}

void Sector::save_bodies() {
  for (const Body& body : state().bodies)
    if (body.alive()) far::save(parts_->state, body);
}

void Sector::trace(RecordId who) {
  parts_->state.traces.try_emplace(who);
}

void Sector::untrace(RecordId who) {
  parts_->state.traces.erase(who);
  parts_->state.reasons.erase(who);
}

GameTime Sector::time() const {
  return state().now.time;
}

std::vector<CellKey> Sector::near_cells() const {
  std::vector<CellKey> cells;
  cells.reserve(state().near_cells.size());
  for (const auto& [cell, until] : state().near_cells) cells.push_back(cell);
  return cells;
}

std::vector<CellChanges> Sector::portray(std::span<const CellKey> cells) const {
  return parts_->publisher.portray(state(), cells);
}

const scenario::Runner& Sector::scenarios() const {
  return parts_->scenarios;
}

Census Sector::census() const {
  return inspect::take_census(state());
}

const SectorState& Sector::state() const {
  return parts_->state;
}

}  // namespace yonder
