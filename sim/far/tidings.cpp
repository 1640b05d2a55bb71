#include "sim/far/tidings.h"

#include "sim/far/rethinking.h"
#include "sim/society/news.h"

namespace yonder::far {

void tally_death(SectorState& state, const Death& death) {
  const NewsRecord* news = society::news_in(state.records);
  if (!news) return;
  const DeathEntry entry = entry_of(state.now.world, death);
  for (const TallyDef& tally : state.now.world.tallies)
    if (matches(tally.filter, entry))
      society::count_death(state.now, state.records.change<NewsRecord>(news->id), tally);
  place_news(state, news->id);
}

void place_news(SectorState& state, RecordId id) {
  state.due.set(id, state.records.get<NewsRecord>(id).share_at);
}

void attend_to_news(SectorState& state, RecordId id) {
  auto& news = state.records.change<NewsRecord>(id);
  const bool has_counted = !news.unshared.empty();
  society::share_news(state.now, state.changes, news);
  // Only now, so that a massacre makes people think again once.
  if (has_counted) notice_news(state);
}

void hear_news(SectorState& state, const DeathNews& news) {
  const NewsRecord* copy = society::news_in(state.records);
  if (!copy) return;
  society::receive(state.now, state.changes, state.records.change<NewsRecord>(copy->id), news);
  if (!news.parts.empty()) notice_news(state);
}

}  // namespace yonder::far
