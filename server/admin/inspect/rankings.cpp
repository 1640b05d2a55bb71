#include "sim/inspect/rankings.h"

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/brain.h"
#include "server/admin/inspect/wire.h"
#include "sim/inspect/choices.h"

namespace yonder::admin::inspection {
namespace {

static_assert(static_cast<int>(tactics::Verdict::no_cover) + 1 == v1::CHOICE_VERDICT_NO_COVER);

void add_ranking(v1::Ranking& out, const SectorState& state, const tactics::Ranking& unsorted) {
  const World& world = state.now.world;
  const tactics::Ranking ranking = inspect::best_first(unsorted);
  const Judging& judging = inspect::judging_of(world, ranking);
  out.set_tick(ranking.tick);
  out.set_name(inspect::name_of(world, ranking));
  out.set_of_points(static_cast<bool>(ranking.query));
  out.set_summary(fit_to_send(inspect::summary_of(state, ranking)));
  for (const Criterion& score : judging.scores) out.add_term_names(fit_to_send(score.name));
  for (const tactics::Ranking::Entry& entry : ranking.entries) {
    v1::RankedCandidate& candidate = *out.add_candidates();
    if (entry.who) fill(*candidate.mutable_who(), state, entry.who);
    fill(*candidate.mutable_point(), entry.point);
    candidate.set_verdict(static_cast<v1::ChoiceVerdict>(static_cast<int>(entry.verdict) + 1));
    candidate.set_reason(fit_to_send(inspect::reason_for(world, ranking, entry)));
    if (entry.verdict == tactics::Verdict::filtered)
      candidate.set_failed_filter(fit_to_send(judging.filters.at(entry.filter).name));
    candidate.set_score(entry.score);
    // Or a term such as `-point.danger` would be shown as "-0".
    for (const float term : entry.terms) candidate.add_terms(term == 0 ? 0 : term);
  }
}

}  // namespace

v1::ExplainChoicesResponse explain_choices(Visit& visit, const v1::ExplainChoicesRequest& request) {
  const SectorState& state = visit.sector().state();
  const Tactics& known = state.now.world.tactics;
  const SelectorRef selector = ref_if_given("selector", request.selector(), known.selectors);
  const PointQueryRef query =
      ref_if_given("point query", request.point_query(), known.point_queries);
  const Body& body = chooser(visit, request.entity_id());

  v1::ExplainChoicesResponse out;
  fill(*out.mutable_entity(), state, body.id);
  if (selector) add_ranking(*out.mutable_now(), state, inspect::rank_now(state, body, selector));
  if (query) add_ranking(*out.mutable_now(), state, inspect::rank_now(state, body, query));
  if (const combat::Reasons* kept = inspect::reasons_of(state, body.id)) {
    for (std::size_t left = kept->rankings.size(); left > 0; --left)
      add_ranking(*out.add_latest(), state, kept->rankings[left - 1]);
  }
  if (body.holds_reservation(state.now.tick)) {
    fill(*out.mutable_reservation()->mutable_point(), body.reservation.point);
    out.mutable_reservation()->set_radius_m(body.reservation.radius_m);
  }
  for (const SelectorDef& it : known.selectors) out.add_selectors(it.name);
  for (const PointQueryDef& it : known.point_queries) out.add_point_queries(it.name);
  return out;
}

}  // namespace yonder::admin::inspection
