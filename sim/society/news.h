// News of deaths. Conditions read only local facts, so each sector counts its own deaths under
// content's tallies, and mails its counts to the others. Copies agree once mail has settled, in
// whatever order it came and however often.
#pragma once

#include <span>
#include <vector>

#include "sim/graph/vocabulary.h"
#include "sim/state/changes.h"
#include "sim/state/moment.h"

namespace yonder {
class RecordBook;
}

namespace yonder::society {

void found_news(const Moment& now, std::vector<Record>& records);
// Null in a world that has never had a tally.
const NewsRecord* news_in(const RecordBook& records);

void count_death(const Moment& now, NewsRecord& news, const TallyDef& tally);
void share_news(const Moment& now, Changes& changes, NewsRecord& news);
void receive(const Moment& now, Changes& changes, NewsRecord& news, const DeathNews& theirs);

// What a sector knows at a time.
struct Hearsay {
  const World& world;
  const NewsRecord* news;
  GameTime time;
};
// When a death next drops out of a tally's `within`.
GameTime next_expiry(const Hearsay& hearsay);
float deaths_under(const Hearsay& hearsay, Ref<TallyDef> tally);
float days_since_death(const Hearsay& hearsay, Ref<TallyDef> tally);

template <auto HearsayOf, auto Read>
float read_tally(const graph::Agent& agent, std::span<const float> arguments) {
  return Read(HearsayOf(agent), {static_cast<std::uint32_t>(arguments[0])});
}

// The vocabulary needs the set of names "tally". Ages may be reckoned from another time than
// counts.
template <auto HearsayOf, auto HearsayForAges = HearsayOf>
void add_news_facts(graph::Vocabulary& vocabulary) {
  const graph::Parameter tally{.name = "tally", .type = graph::Type::name, .names = "tally"};
  vocabulary.facts.add(
      {.name = "deaths", .read = read_tally<HearsayOf, deaths_under>, .parameters = {tally}});
  vocabulary.facts.add({.name = "days_since_death",
                        .read = read_tally<HearsayForAges, days_since_death>,
                        .parameters = {tally}});
}

}  // namespace yonder::society
