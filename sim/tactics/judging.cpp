#include "sim/tactics/judging.h"

#include <algorithm>
#include <cmath>

#include "sim/graph/language/value.h"

namespace yonder::tactics {
namespace {

bool passes(Judge& mind, const Judging& judging, Prospect& prospect, bool searching) {
  mind.prospect = &prospect;
  for (std::size_t at = 0; at < judging.filters.size(); ++at) {
    const Criterion& filter = judging.filters[at];
    if ((filter.effort == Effort::search) != searching || value_for(mind, *filter.expression) != 0)
      continue;
    prospect.verdict = Verdict::filtered;
    prospect.filter = at;
    return false;
  }
  return true;
}

// Bounded, since a distance to nothing is huge, and a sum of those could not be ordered.
float term_of(const Judge& mind, const Criterion& score) {
  const float value = value_for(mind, *score.expression);
  return std::isnan(value) ? 0 : std::clamp(value, -graph::max_magnitude, graph::max_magnitude);
}

// Brings one to the front, by its share of the scores above zero. With none, all are alike.
void draw_first(std::span<std::size_t> order, std::span<const Prospect> prospects, Random& random) {
  const auto weight_of = [&](std::size_t at) { return std::max(prospects[at].score, 0.0F); };
  float total = 0;
  for (const std::size_t at : order) total += weight_of(at);
  std::size_t drawn = total > 0 ? 0 : random.below(order.size());
  if (total > 0) {
    float left = random.unit() * total;
    while (drawn + 1 < order.size() && left >= weight_of(order[drawn]))
      left -= weight_of(order[drawn++]);
  }
  std::swap(order.front(), order[drawn]);
}

}  // namespace

std::vector<std::size_t> judge(Judge& mind, const Judging& judging,
                               std::vector<Prospect>& prospects, Random& random) {
  std::vector<std::size_t> order;
  for (std::size_t at = 0; at < prospects.size(); ++at) {
    Prospect& prospect = prospects[at];
    ++mind.steps;
    if (prospect.verdict != Verdict::outscored || !passes(mind, judging, prospect, false)) continue;
    for (const Criterion& score : judging.scores) prospect.score += term_of(mind, score);
    order.push_back(at);
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t at) { return -prospects[at].score; });

  const bool searches = !judging.filters.empty() && judging.filters.back().effort == Effort::search;
  std::vector<std::size_t> chosen;
  for (std::size_t next = 0; next < order.size() && std::ssize(chosen) < judging.count; ++next) {
    if (judging.pick == Pick::weighted)
      draw_first(std::span(order).subspan(next), prospects, random);
    Prospect& prospect = prospects[order[next]];
    if (searches && next >= max_searches_per_choice) {
      prospect.verdict = Verdict::untried;
    } else if (passes(mind, judging, prospect, true)) {
      prospect.verdict = Verdict::chosen;
      chosen.push_back(order[next]);
    }
  }
  mind.prospect = nullptr;
  return chosen;
}

std::vector<Ranking::Entry> explain(Judge mind, const Judging& judging,
                                    std::span<const Prospect> prospects) {
  std::vector<Ranking::Entry> entries;
  entries.reserve(prospects.size());
  for (const Prospect& prospect : prospects) {
    Ranking::Entry& entry = entries.emplace_back(
        Ranking::Entry{prospect.other ? prospect.other->who : BodyHandle{}, prospect.point,
                       prospect.verdict, prospect.filter, prospect.score});
    const bool scored = prospect.verdict == Verdict::filtered
                            ? judging.filters[prospect.filter].effort == Effort::search
                            : prospect.verdict <= Verdict::untried;
    if (!scored) continue;
    mind.prospect = &prospect;
    for (const Criterion& score : judging.scores) entry.terms.push_back(term_of(mind, score));
  }
  return entries;
}

}  // namespace yonder::tactics
