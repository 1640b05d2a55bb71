#include "sim/far/tidings.h"

#include <algorithm>

#include "sim/far/rethinking.h"
#include "sim/society/news.h"

namespace yonder::far {

void tally_death(SectorState& state, const Death& death) {
  const NewsRecord* news = society::news_in(state.records);
  if (!news) return;
  const DeathEntry entry = entry_of(state.now.world, death);
  for (const TallyDef& tally : state.now.world.tallies) {
    if (!matches(tally.filter, entry)) continue;
    society::count_death(state.now, state.records.change<NewsRecord>(news->id), tally);
    place_news(state, news->id);
  }
}

void place_news(SectorState& state, RecordId id) {
  const auto& news = state.records.get<NewsRecord>(id);
  state.due.set(
      id, std::min(news.share_at, society::next_expiry({state.now.world, &news, state.now.time})));
}

void attend_to_news(SectorState& state, RecordId id) {
  const auto& news = state.records.get<NewsRecord>(id);
  if (news.share_at <= state.now.time)
    society::share_news(state.now, state.changes, state.records.change<NewsRecord>(id));
  // Only now, so that a massacre makes people think again once.
  if (!news.parts.empty()) notice_news(state);
  place_news(state, id);
}

void hear_news(SectorState& state, const DeathNews& news) {
  const NewsRecord* copy = society::news_in(state.records);
  if (!copy) return;
  society::receive(state.now, state.changes, state.records.change<NewsRecord>(copy->id), news);
  if (news.parts.empty()) return;
  notice_news(state);
  place_news(state, copy->id);
}

}  // namespace yonder::far
