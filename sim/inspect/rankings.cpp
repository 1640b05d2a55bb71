#include "sim/inspect/rankings.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "sim/inspect/body_words.h"
#include "sim/inspect/choices.h"
#include "sim/inspect/understudy.h"
#include "sim/tactics/points.h"
#include "sim/tactics/selecting.h"

namespace yonder::inspect {
namespace {

using tactics::Ranking;

bool is_chosen(const Ranking::Entry& entry) {
  return entry.verdict == tactics::Verdict::chosen;
}

std::string why_picked(const Judging& judging, const Ranking::Entry& entry) {
  if (judging.pick == Pick::weighted) return "drawn by lot, with the scores as weights";
  if (judging.scores.empty()) return "among the first to pass the filters, and nothing is scored";
  return fmt::format("{:.2f} is {} of those that pass the filters", entry.score,
                     judging.count > 1 ? fmt::format("among the {} best scores", judging.count)
                                       : "the best score");
}

std::string why_outscored(const Judging& judging, const Ranking& ranking,
                          const Ranking::Entry& entry) {
  if (judging.pick == Pick::weighted) return "not drawn";
  float needed = entry.score;
  for (const Ranking::Entry& other : ranking.entries) {
    if (!is_chosen(other)) break;
    needed = other.score;
  }
  return needed > entry.score ? fmt::format("{:.2f} is less than {:.2f}", entry.score, needed)
                              : "as good as the chosen, which came first";
}

// What ruled out the most, as a hint at what to loosen.
std::string commonest_reason(const World& world, const Ranking& ranking) {
  std::map<std::string, int> counts;
  for (const Ranking::Entry& entry : ranking.entries) ++counts[reason_for(world, ranking, entry)];
  const auto most = std::ranges::max_element(counts, {}, [](const auto& it) { return it.second; });
  return fmt::format("{} of {}: {}", most->second, ranking.entries.size(), most->first);
}

}  // namespace

Ranking rank_now(const SectorState& state, const Body& body, SelectorRef selector) {
  Understudy understudy(state, body);
  Ranking ranking;
  tactics::select(understudy.mind, state.now.world.tactics.selectors[selector], understudy.dice,
                  &ranking);
  return ranking;
}

Ranking rank_now(const SectorState& state, const Body& body, PointQueryRef query) {
  Understudy understudy(state, body);
  Ranking ranking;
  tactics::find_point(understudy.mind, query, understudy.dice, &ranking);
  return ranking;
}

const Ranking* latest_point_query(const SectorState& state, RecordId who) {
  const Ranking* latest = nullptr;
  if (const combat::Reasons* reasons = reasons_of(state, who)) {
    for (const Ranking& ranking : reasons->rankings)
      if (ranking.query) latest = &ranking;
  }
  return latest;
}

const std::string& name_of(const World& world, const Ranking& ranking) {
  return ranking.query ? world.tactics.point_queries[ranking.query].name
                       : world.tactics.selectors[ranking.selector].name;
}

const Judging& judging_of(const World& world, const Ranking& ranking) {
  return ranking.query ? world.tactics.point_queries[ranking.query].judging
                       : world.tactics.selectors[ranking.selector].judging;
}

Ranking best_first(Ranking ranking) {
  std::ranges::stable_sort(ranking.entries, {}, [](const Ranking::Entry& it) {
    return std::tuple(!is_chosen(it), it.terms.empty(), -it.score, it.verdict);
  });
  return ranking;
}

std::string summary_of(const SectorState& state, const Ranking& ranking) {
  constexpr std::size_t max_named = 4;
  const World& world = state.now.world;
  const char* const none = ranking.query ? "It finds no point" : "It picks nobody";
  if (!ranking.problem.empty()) return fmt::format("{}: {}.", none, ranking.problem);
  if (ranking.entries.empty())
    return fmt::format("{}: {}.", none,
                       ranking.query ? "its pattern lays none out" : "it remembers no enemy");
  const auto chosen = static_cast<std::size_t>(std::ranges::count_if(ranking.entries, is_chosen));
  if (chosen == 0) return fmt::format("{}. For {}.", none, commonest_reason(world, ranking));

  std::vector<std::string> names;
  for (const Ranking::Entry& entry : std::span(ranking.entries).first(std::min(chosen, max_named)))
    names.push_back(ranking.query ? point_in_words(entry.point) : name_of(state, entry.who));
  if (chosen > max_named) names.push_back(fmt::format("{} more", chosen - max_named));
  return fmt::format("It picks {}{}, out of {}: {}.",
                     ranking.query && chosen > 1 ? "by lot among " : "", fmt::join(names, " and "),
                     ranking.entries.size(), reason_for(world, ranking, ranking.entries.front()));
}

std::string reason_for(const World& world, const Ranking& ranking, const Ranking::Entry& entry) {
  using enum tactics::Verdict;
  const Judging& judging = judging_of(world, ranking);
  switch (entry.verdict) {
    case chosen: return why_picked(judging, entry);
    case outscored: return why_outscored(judging, ranking, entry);
    case filtered:
      return fmt::format("the filter '{}' is false", judging.filters.at(entry.filter).name);
    case untried:
      return fmt::format("the choice's {} searches were spent on others",
                         tactics::max_searches_per_choice);
    case wrong_sense: return "last known of by a sense that the selector does not go by";
    case no_ground: return "it could not stand there";
    case out_of_bounds: return "beyond the hard bound of its leash";
    case reserved: return "another has reserved it";
    case no_cover: break;
  }
  return "nothing close by hides it from the threat";
}

}  // namespace yonder::inspect
