#include <chrono>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/chronicle.h"
#include "server/admin/inspect/wire.h"
#include "sim/far/incidents.h"
#include "sim/inspect/brains.h"
#include "sim/inspect/cells.h"

namespace yonder::admin::inspection {
namespace {

constexpr int max_cells_listed = 4096;

double in_us(Instant::duration time) {
  return std::chrono::duration<double, std::micro>(time).count();
}

v1::CellCause cause_of(inspect::CellCause cause) {
  switch (cause) {
    case inspect::CellCause::scenario: return v1::CELL_CAUSE_SCENARIO;
    case inspect::CellCause::fight: return v1::CELL_CAUSE_FIGHT;
    case inspect::CellCause::player: return v1::CELL_CAUSE_PLAYER;
    case inspect::CellCause::pin: return v1::CELL_CAUSE_PIN;
    case inspect::CellCause::lingering: break;
  }
  return v1::CELL_CAUSE_LINGERING;
}

void add_counts(v1::SectorCounts& out, const Sector& sector) {
  const SectorState& state = sector.state();
  const Census census = sector.census();
  const inspect::Headcount heads = inspect::count_heads(state);
  out.set_players(census.players);
  out.set_queued(census.queued);
  out.set_near_people(heads.near_people);
  out.set_far_people(heads.far_people);
  out.set_near_monsters(heads.near_monsters);
  out.set_far_monsters(heads.far_monsters);
  out.set_minions(heads.minions);
  out.set_containers(heads.containers);
  out.set_fighting(heads.fighting);
  out.set_near_cells(heads.near_cells);
  out.set_far_cells(heads.far_cells);
  out.set_waiting_changes(static_cast<std::int64_t>(sector.waiting_changes()));
  out.set_traced(static_cast<std::int32_t>(state.traces.size()));
}

void add_sense_work(v1::SenseCounts& out, const SenseWork& work) {
  out.set_looks(work.looks);
  out.set_weighed(work.weighed);
  out.set_sight_lines(work.sight_lines);
  out.set_noises(work.noises);
  out.set_noises_dropped(work.noises_dropped);
}

void add_timings(v1::InspectSectorResponse& out, const TickFigures& figures) {
  out.set_timed_ticks(figures.ticks);
  out.set_longest_tick_us(static_cast<std::int64_t>(in_us(figures.longest_tick)));
  out.set_commit_lag_us(static_cast<std::int64_t>(in_us(figures.commit_lag)));
  for (std::size_t at = 0; at < tick_phase_names.size(); ++at) {
    v1::PhaseTiming& phase = *out.add_phases();
    phase.set_name(std::string(tick_phase_names.at(at)));
    phase.set_mean_us(in_us(figures.mean.at(at)));
    phase.set_longest_us(in_us(figures.longest.at(at)));
  }
}

void add_cells(v1::InspectSectorResponse& out, const SectorState& state) {
  for (const inspect::CellReport& report : inspect::report_cells(state)) {
    if (out.cells_size() == max_cells_listed) return;
    v1::CellView& cell = *out.add_cells();
    cell.set_map(state.now.world.atlas.maps[report.cell.map].name);
    cell.set_x(report.cell.x);
    cell.set_z(report.cell.z);
    cell.set_near(report.near);
    cell.set_cause(cause_of(report.cause));
    cell.set_keeper_id(report.keeper.value);
    cell.set_keeper_name(std::string(far::name_if_here(state, report.keeper)));
    cell.set_bodies(report.bodies);
    cell.set_sleeps_at_tick(report.sleeps_at);
  }
}

}  // namespace

link::v1::ClockAnswer read_clock(Visit& visit, const link::v1::ClockQuestion&) {
  link::v1::ClockAnswer answer;
  answer.set_time_ms(visit.calendar_time().ms);
  return answer;
}

v1::InspectSectorResponse inspect_sector(Visit& visit, const v1::InspectSectorRequest& request) {
  const SectorState& state = visit.sector().state();
  v1::InspectSectorResponse out;
  out.set_sector(request.sector());
  out.set_epoch(visit.lease().epoch);
  out.set_tick(state.now.tick);
  out.set_time_ms(time_of(visit).ms);
  out.set_asleep(visit.lookout<Chronicle>().asleep);
  if (const std::optional<Hold>& hold = visit.debugging().hold()) {
    out.set_held(true);
    out.set_hold_reason(hold->reason);
  }
  out.set_tempo_percent(state.now.tempo.percent);
  out.set_thrifty(state.now.tempo.thrifty);
  add_counts(*out.mutable_counts(), visit.sector());
  add_sense_work(*out.mutable_senses(), state.teamwork.sense_work);
  add_timings(out, visit.figures());
  add_cells(out, state);
  fill(*out.mutable_blackboard(), inspect::shared_variables(state));
  return out;
}

}  // namespace yonder::admin::inspection
