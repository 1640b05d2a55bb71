#include "sim/society/news.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "sim/core/hash.h"
#include "sim/graph/language/expression.h"
#include "sim/society/mailing.h"
#include "sim/state/record_book.h"

namespace yonder::society {
namespace {

// However many die, a sector sends this much mail and no more.
constexpr Tick tell_after_ticks = ticks_per_second / 2;

TallyPart& part_for(NewsRecord& news, const std::string& tally, const std::string& sector) {
  const auto key_of = [](const TallyPart& part) { return std::tie(part.tally, part.sector); };
  const auto key = std::tie(tally, sector);
  const auto at = std::ranges::lower_bound(news.parts, key, {}, key_of);
  return at != news.parts.end() && key_of(*at) == key ? *at
                                                      : *news.parts.insert(at, {tally, sector});
}

std::span<const TallyPart> parts_of(const Hearsay& hearsay, Ref<TallyDef> tally) {
  if (!hearsay.news || !hearsay.world.tallies.has(tally)) return {};
  const auto found = std::ranges::equal_range(
      hearsay.news->parts, hearsay.world.tallies[tally].name, {}, &TallyPart::tally);
  return {found.begin(), found.end()};
}

}  // namespace

void found_news(const Moment& now, std::vector<Record>& records) {
  if (!now.sector || now.world.tallies.size() == 0) return;
  const std::string& keeper = now.world.atlas.sectors[now.sector].name;
  records.emplace_back(NewsRecord{.id = RecordId::from_hash(RecordType::news, hash_of(keeper)),
                                  .keeper = keeper,
                                  .share_at = now.time});
}

const NewsRecord* news_in(const RecordBook& records) {
  const std::span<const NewsRecord> copies = records.all<NewsRecord>();
  return copies.empty() ? nullptr : &copies.front();
}

void count_death(const Moment& now, NewsRecord& news, const TallyDef& tally) {
  TallyPart& part = part_for(news, tally.name, news.keeper);
  ++part.total;
  const GameTime oldest = tally.within == GameSpan{} ? never : now.time - tally.within;
  std::erase_if(part.recent, [&](GameTime at) { return at < oldest; });
  if (part.recent.size() == max_recent_deaths) part.recent.erase(part.recent.begin());
  part.recent.push_back(now.time);
  if (std::ranges::count(news.unshared, tally.name) == 0) news.unshared.push_back(tally.name);
  news.share_at =
      std::min(news.share_at, now.time + now.world.calendar.span_of_ticks(tell_after_ticks));
}

void share_news(const Moment& now, Changes& changes, NewsRecord& news) {
  DeathNews ours{.asker = news.is_new ? news.keeper : ""};
  ours.parts.reserve(news.unshared.size());
  for (const std::string& tally : news.unshared)
    ours.parts.push_back(part_for(news, tally, news.keeper));
  send_to_other_sectors(now, changes, ours);
  news.unshared.clear();
  news.is_new = false;
  news.share_at = never;
}

void receive(const Moment& now, Changes& changes, NewsRecord& news, const DeathNews& theirs) {
  for (const TallyPart& part : theirs.parts) {
    TallyPart& ours = part_for(news, part.tally, part.sector);
    if (part.total > ours.total) ours = part;
  }
  const Catalog<SectorDef>& sectors = now.world.atlas.sectors;
  const SectorRef asker = sectors.find(theirs.asker);
  if (!asker) return;
  // Every other sector answers for itself, unless content has dropped it.
  DeathNews known;
  std::ranges::copy_if(news.parts, std::back_inserter(known.parts), [&](const TallyPart& part) {
    return part.sector == news.keeper || !sectors.find(part.sector);
  });
  if (!known.parts.empty()) send_to_sector(now, changes, asker, std::move(known));
}

GameTime next_expiry(const Hearsay& hearsay) {
  GameTime next = never;
  for (const Ref<TallyDef> tally : hearsay.world.tallies.refs()) {
    const GameSpan within = hearsay.world.tallies[tally].within;
    if (within == GameSpan{}) continue;
    for (const TallyPart& part : parts_of(hearsay, tally)) {
      const auto oldest = std::ranges::upper_bound(part.recent, hearsay.time - within);
      if (oldest != part.recent.end()) next = std::min(next, *oldest + within);
    }
  }
  return next;
}

float deaths_under(const Hearsay& hearsay, Ref<TallyDef> tally) {
  std::int64_t count = 0;
  for (const TallyPart& part : parts_of(hearsay, tally)) {
    const GameSpan within = hearsay.world.tallies[tally].within;
    count += within == GameSpan{}
                 ? part.total
                 : part.recent.end() - std::ranges::upper_bound(part.recent, hearsay.time - within);
  }
  return static_cast<float>(count);
}

float days_since_death(const Hearsay& hearsay, Ref<TallyDef> tally) {
  float days = graph::max_magnitude;
  for (const TallyPart& part : parts_of(hearsay, tally)) {
    if (part.recent.empty()) continue;
    const GameSpan since = std::max(hearsay.time - part.recent.back(), GameSpan{});
    days = std::min(days, static_cast<float>(since.ms) / static_cast<float>(game_day.ms));
  }
  return days;
}

}  // namespace yonder::society
