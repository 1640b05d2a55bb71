#include "sim/verbs/director/bulletins.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/far/thinking.h"
#include "sim/society/mailing.h"

namespace yonder::verbs {
namespace {

bool is_about(const World& world, const BulletinDef& news, const Happening& happening) {
  if (happening.elsewhere) return false;
  if (news.topic) return happening.topic == news.topic;
  return happening.topic == topic::died &&
         std::ranges::count(happening.values, NamedDatum{"kind", world.kinds[news.death_of].name}) >
             0;
}

void break_news(SectorState& state, BulletinRef ref) {
  const World& world = state.now.world;
  const auto& known = state.teamwork.director.news;
  // What is still on its way is not sent again, so a massacre makes one piece of mail.
  if (const auto it = known.find(ref); it != known.end() && it->second >= state.now.time) return;
  const Bulletin bulletin{world.director.bulletins[ref].name, state.now.time};
  take_bulletin(state, bulletin);
  society::send_to_other_sectors(state.now, state.changes, bulletin);
}

}  // namespace

void gather_news(SectorState& state) {
  const Catalog<BulletinDef>& bulletins = state.now.world.director.bulletins;
  std::erase_if(state.teamwork.director.news, [&](const auto& it) {
    return it.second + bulletins[it.first].lasts <= state.now.time;
  });
  for (const Happening& happening : state.events.raised)
    for (BulletinRef ref{0}; bulletins.has(ref); ++ref.index)
      if (is_about(state.now.world, bulletins[ref], happening)) break_news(state, ref);
}

void take_bulletin(SectorState& state, const Bulletin& bulletin) {
  const Catalog<BulletinDef>& bulletins = state.now.world.director.bulletins;
  const BulletinRef ref = bulletins.find(bulletin.name);
  if (!ref) return;
  Director& director = state.teamwork.director;
  GameTime& arrives = director.news[ref];
  arrives = std::max(arrives, bulletin.broke_at + bulletins[ref].after);
  director.note(state.now.tick,
                fmt::format("The news '{}' broke on {}, and is told from {}.", bulletin.name,
                            to_string(bulletin.broke_at), to_string(arrives)));
}

bool has_heard(const Moment& now, const Director& director, const Body& body, BulletinRef news) {
  const auto found = director.news.find(news);
  if (found == director.news.end() || found->second > now.time) return false;
  const std::vector<FactionRef>& audience = now.world.director.bulletins[news].audience;
  return audience.empty() || std::ranges::count(audience, now.world.kinds[body.kind].faction) > 0;
}

void pass_on_news(SectorState& state, Body& body) {
  const GameTime told_at = body.told_news_at;
  for (const auto& [news, arrives] : state.teamwork.director.news)
    if (has_heard(state.now, state.teamwork.director, body, news))
      body.told_news_at = std::max(body.told_news_at, arrives);
  if (body.told_news_at != told_at) far::notify(state.now.world, body, MindEvent::news);
}

}  // namespace yonder::verbs
