#include "sim/society/knowledge/testimony.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "sim/society/knowledge/recall.h"
#include "sim/society/knowledge/rumours.h"
#include "sim/state/world.h"

namespace yonder::society {
namespace {

Telling tell_news(const Moment& now, const PersonRecord& person, Statement& statement) {
  const std::vector<const Rumour*> known = news_known_to(now, person);
  if (known.empty()) return Telling::no_news;
  const Rumour& news = **std::ranges::max_element(known, {}, [](const Rumour* it) {
    return std::pair(static_cast<bool>(it->culprit.id), it->at);
  });
  statement.time = spoken_time(news.at);
  statement.day = spoken_day(now.world, news.at);
  statement.place = spoken_name(news.place);
  statement.people = news.culprit.name;
  statement.victim = news.victim;
  if (!news.culprit.id) return Telling::knows_of_body;
  return news.retellings == 0 ? Telling::saw_killing : Telling::heard_of_killing;
}

// A liar knows no better than to name those whom they really saw there, at the nearest time.
Recollection made_up(const std::vector<Recollection>& trail, const std::string& place,
                     GameTime time) {
  const auto apart = [&](const Recollection& it) {
    return std::min(std::abs((it.first - time).ms), std::abs((it.last - time).ms));
  };
  const Recollection* nearest = nullptr;
  for (const Recollection& it : trail)
    if (it.place == place && !it.hiding && (!nearest || apart(it) < apart(*nearest))) nearest = &it;
  return nearest ? *nearest : Recollection{.place = place};
}

Telling tell_of(const Recollection& story, Inquiry about, Statement& statement) {
  statement.place = spoken_name(story.place.empty() ? story.map : story.place);
  if (!story.aware) return Telling::was_asleep;
  if (about == Inquiry::whereabouts)
    return story.place.empty() ? Telling::was_abroad : Telling::was_at;
  for (const Acquaintance& other : story.company)
    statement.people += (statement.people.empty() ? "" : ", ") + other.name;
  if (story.company.empty()) return Telling::saw_nobody;
  return story.crowded ? Telling::saw_many : Telling::saw;
}

Telling tell_past(const Moment& now, const RecordBook& records, const PersonRecord& person,
                  Inquiry about, GameTime time, Statement& statement) {
  const KnowledgeRules& rules = now.world.knowledge;
  const std::int64_t every = rules.every.ms;
  const GameTime round{std::min((time.ms + every / 2) / every, now.time.ms / every) * every};
  statement.time = spoken_time(round);
  statement.day = spoken_day(now.world, round);
  const std::vector<Recollection> trail = trail_of(now, records, person);
  const auto truth = std::ranges::find_if(
      trail, [&](const Recollection& it) { return it.first <= round && round <= it.last; });
  if (truth == trail.end() || round < now.time - rules.memory) return Telling::forgot;
  const std::string claimed = false_place(now.world, person, *truth, round);
  return tell_of(claimed.empty() ? *truth : made_up(trail, claimed, round), about, statement);
}

}  // namespace

Statement testify(const Moment& now, const RecordBook& records, const PersonRecord& person,
                  Inquiry about, GameTime time) {
  Statement statement{.speaker = {person.id, person.name}};
  const Telling telling = about == Inquiry::news
                              ? tell_news(now, person, statement)
                              : tell_past(now, records, person, about, time, statement);
  const LineRef line = now.world.knowledge.lines.at(static_cast<std::size_t>(telling));
  statement.line = now.world.lines[line].name;
  return statement;
}

LineParameters parameters_of(const Statement& statement) {
  return {{"time", statement.time},     {"day", statement.day},       {"place", statement.place},
          {"people", statement.people}, {"killer", statement.people}, {"victim", statement.victim}};
}

std::string spoken_time(GameTime time) {
  const std::int64_t minutes = since_midnight(time).ms / game_minute.ms;
  return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

std::string spoken_day(const World& world, GameTime time) {
  return world.dates.weekdays.at(world.dates.date_of(day_of(time)).weekday);
}

std::string spoken_name(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

}  // namespace yonder::society
