#include <algorithm>
#include <tuple>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/wire.h"
#include "sim/inspect/directing.h"
#include "sim/verbs/director/pacing.h"

namespace yonder::admin::inspection {
namespace {

constexpr std::size_t max_directed_listed = 200;  // players, and as many companions

void add_pacing(v1::PacingView& out, const Pacing& pacing, const PacingDef& rules) {
  out.set_phase(verbs::pressure_names().at(static_cast<std::size_t>(pacing.phase)));
  out.set_since_tick(pacing.since);
  if (pacing.phase == Pressure::build_up) out.set_next_wave_tick(pacing.next_wave);
  out.set_stress(pacing.stress);
  out.set_peak_at(rules.peak_at);
  out.set_calm_below(rules.calm_below);
  out.set_most(rules.most);
}

void add_stresses(v1::ExplainDirectorResponse& out, const SectorState& state,
                  const PacingDef& rules) {
  Spaces spaces(state.now.world.atlas);
  std::vector<std::tuple<bool, float, BodyHandle>> players;
  for (const Body& body : state.bodies)
    if (body.is_player())
      players.emplace_back(verbs::is_paced(state.now, spaces, rules, body), body.stress,
                           body.handle);
  std::ranges::sort(players, std::greater());
  players.resize(std::min(players.size(), max_directed_listed));
  for (const auto& [paced, stress, who] : players) {
    v1::PlayerStress& player = *out.add_players();
    fill(*player.mutable_who(), state, who);
    player.set_stress(stress);
    player.set_paced(paced);
  }
}

void add_companion(v1::CompanionView& out, const SectorState& state, RecordId who) {
  const Companion& companion = state.teamwork.director.companions.at(who);
  fill(*out.mutable_who(), state, who);
  fill(*out.mutable_patron(), state, companion.patron);
  out.set_holds(companion.holds);
  for (const WaitingOrder& waiting : companion.orders) {
    v1::WaitingOrderView& order = *out.add_orders();
    order.set_text(inspect::order_in_words(state, waiting.order));
    order.set_tick(waiting.given_at);
  }
  if (companion.rescue_began != 0) fill(*out.mutable_rescuing(), state, companion.ward);
  out.set_rescue_began_tick(companion.rescue_began);
  out.set_summary(inspect::companion_in_words(state, who, companion));
}

void add_companions(v1::ExplainDirectorResponse& out, const SectorState& state) {
  std::vector<std::tuple<bool, bool, RecordId>> all;
  all.reserve(state.teamwork.director.companions.size());
  for (const auto& [who, companion] : state.teamwork.director.companions)
    all.emplace_back(companion.rescue_began == 0, companion.orders.empty(), who);
  std::ranges::sort(all);
  all.resize(std::min(all.size(), max_directed_listed));
  for (const auto& it : all) add_companion(*out.add_companions(), state, std::get<RecordId>(it));
}

// A sector that is asleep keeps news that has lapsed.
void add_bulletins(v1::ExplainDirectorResponse& out, const SectorState& state, GameTime time) {
  const World& world = state.now.world;
  for (const auto& [ref, arrives] : state.teamwork.director.news) {
    const BulletinDef& bulletin = world.director.bulletins[ref];
    const GameTime ends = arrives + bulletin.lasts;
    if (ends <= time) continue;
    v1::BulletinView& news = *out.add_news();
    news.set_name(bulletin.name);
    news.set_arrives_ms(arrives.ms);
    news.set_ends_ms(ends.ms);
    news.set_told(arrives <= time);
    for (const FactionRef side : bulletin.audience) news.add_audience(world.factions[side].name);
  }
}

}  // namespace

v1::ExplainDirectorResponse explain_director(Visit& visit,
                                             const v1::ExplainDirectorRequest& request) {
  const SectorState& state = visit.sector().state();
  const Director& director = state.teamwork.director;
  v1::ExplainDirectorResponse out;
  out.set_sector(request.sector());
  out.set_tick(state.now.tick);
  out.set_summary(inspect::pacing_in_words(state));
  if (const PacingDef* rules = verbs::pacing_of(state.now)) {
    add_pacing(*out.mutable_pacing(), director.pacing, *rules);
    add_stresses(out, state, *rules);
  }
  for (const BodyHandle who : director.pacing.brought)
    if (const Body* body = state.bodies.find(who); body && body->alive())
      fill(*out.add_brought(), state, who);
  add_companions(out, state);
  add_bulletins(out, state, time_of(visit));
  for (const Decision& decision : director.decisions) {
    v1::DirectorDecision& added = *out.add_decisions();
    added.set_tick(decision.tick);
    added.set_text(fit_to_send(decision.text));
  }
  return out;
}

}  // namespace yonder::admin::inspection
